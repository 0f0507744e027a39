/** Each row of the curve table, with what is known about it apart from the library. */
import { curves, type EdwardsRow, type MontgomeryRow } from '../../native/generator/curves.ts';
import { familyOf } from '../../native/generator/families.ts';
import { depthOf } from './depth.ts';
import { badEdwardsKeys, badMontgomeryKeys, badMontgomerySecrets } from './edge-cases.ts';
import { edwardsReference } from './reference/edwards.ts';
import { birationalGroupOf, groupOf } from './reference/group.ts';
import { montgomeryReference } from './reference/montgomery.ts';
import { samplesOf } from './samples.ts';
import { weierstrassFacts } from './weierstrass/facts.ts';

export const entryOf = ({ id, status }: (typeof curves)[number]): string =>
  status === 'standard' ? `curvelanes/${id}` : `curvelanes/${status}/${id}`;

function montgomeryFacts(row: MontgomeryRow) {
  const group = birationalGroupOf(row);
  const reference = montgomeryReference(row, group);
  return { group, reference, badKeys: badMontgomeryKeys(group), badSecrets: badMontgomerySecrets(row) };
}

function edwardsFacts(row: EdwardsRow) {
  const group = groupOf(row);
  const partner = curves.find((other) => other.form === 'montgomery' && other.partner.id === row.id);
  const reference = edwardsReference(row.id, group, partner);
  return { group, reference, badKeys: badEdwardsKeys(group), badSecrets: [] };
}

const FACTS = { montgomery: montgomeryFacts, edwards: edwardsFacts, weierstrass: weierstrassFacts };

export const table = curves.map((row) => {
  const facts = FACTS[row.form](row);
  return {
    id: row.id,
    form: row.form,
    entry: entryOf(row),
    /** Bytes in a secret key. A signature has twice `group.size`, which may be one more. */
    size: facts.reference.lengths.secretKey,
    row,
    family: familyOf(row.id),
    ...facts,
    ...depthOf(row.id),
    ...samplesOf(row.id, facts.reference, row.form),
  };
});
