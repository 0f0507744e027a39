/** Each row of the curve table, with what is known about it apart from the library. */
import { curves, families } from '../../native/generator/curves.ts';
import { badEdwardsKeys, badMontgomeryKeys } from './edge-cases.ts';
import { edwardsReference } from './reference/edwards.ts';
import { groupOf } from './reference/group.ts';
import { montgomeryReference } from './reference/montgomery.ts';
import { samplesOf } from './samples.ts';

export const entryOf = ({ id, status }: (typeof curves)[number]): string =>
  status === 'standard' ? `curvelanes/${id}` : `curvelanes/${status}/${id}`;

export const table = families.flatMap((family) => {
  const group = groupOf(family);
  const montgomery = montgomeryReference(family.montgomery, group);
  const forms = [
    { row: family.montgomery, reference: montgomery, badKeys: badMontgomeryKeys(group) },
    { row: family.edwards, reference: edwardsReference(group, montgomery), badKeys: badEdwardsKeys(group) },
  ];
  return forms.map(({ row, reference, badKeys }) => ({
    id: row.id,
    form: row.form,
    entry: entryOf(row),
    size: family.size,
    row,
    family,
    group,
    reference,
    badKeys,
    ...samplesOf(row.id, family, reference, row.form === 'montgomery'),
  }));
});

const untested = curves.filter((row) => !table.some(({ id }) => id === row.id));
if (untested.length > 0) throw new Error(`there is no reference for ${untested.map(({ id }) => id).join(', ')}`);
