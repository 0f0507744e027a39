/** The modules `generated/<name>`, which the fixed entry points import. ts/entries/generated.d.ts describes each. */
import { type CurveRow, curves } from '../../native/generator/curves.ts';
import { weierstrassFamilies } from '../../native/generator/families.ts';
import { hex } from '../../native/generator/integers.ts';
import { fingerprintOf } from '../../ts/key-files/fingerprint.ts';
import { groupId, groupPath } from './group-entries.ts';
import { bigints, curvePath, exportedBy, type ModuleText, slotOf, useFamily, written } from './module-text.ts';

/** A part that the curve lacks does no harm, since a bundle drops every import that it does not use. */
function writeParts(out: ModuleText, row: CurveRow): void {
  const { id, p, r } = row;
  const [slot, seeds] = [slotOf(out, id), slotOf(out, id, 'seed')];
  out.lines.push(`export const slot = ${slot}, seeds = ${seeds}, params = ${bigints({ p, r })};`);
  out.pass(`${id} as curve`, curvePath(row));
  for (const { name } of exportedBy('curve', row)) out.pass(name, curvePath(row));
  for (const each of exportedBy('group', row)) out.pass(`${groupId(row, each)} as ${each.name}`, groupPath(row, each));
}

const aliasesOf = ({ id, aliases, oid }: CurveRow): string =>
  JSON.stringify([id, ...aliases, ...(oid ? [oid] : [])]).toLowerCase();

function keyNamesOf(row: CurveRow): string[] {
  const oid = row.oid ? `, oid: '${row.oid}'` : '';
  const fingerprint = row.form === 'weierstrass' ? `, fingerprint: ${hex(fingerprintOf(row))}n` : '';
  return oid || fingerprint ? [`{ id: '${row.id}'${oid}${fingerprint} }`] : [];
}

const pairsOf = (out: ModuleText, row: CurveRow): string[] =>
  exportedBy('curve', row).map(({ name, title, verifyOptions = [] }) => {
    const [curve, scheme] = [row.id, name].map((each) => out.use(each, curvePath(row)));
    return `{ curve: ${curve}, scheme: ${scheme}, title: '${title}', options: ${JSON.stringify(verifyOptions)} }`;
  });

function writeTables(out: ModuleText): void {
  const sorted = curves.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const generic = weierstrassFamilies.filter(({ field }) => typeof field === 'number');
  const tables = {
    CURVES: sorted.map((row) => out.use(row.id, curvePath(row))),
    ALIASES: sorted.map(aliasesOf),
    CUSTOM_SLOTS: generic.map((each) => `{ familyModule: ${useFamily(out, each.name)}, curve: ${each.curves.length} }`),
    KEY_NAMES: curves.flatMap(keyNamesOf),
    PAIRS: curves.flatMap((row) => pairsOf(out, row)),
  };
  for (const [name, items] of Object.entries(tables)) out.lines.push(`export const ${name} = [${items.join(', ')}];`);
}

/** Gives the text of `generated/tables` or `generated/<form>/<id>`, as if it lay at the top of its flavour. */
export function tableText(name: string): string {
  const row = curves.find(({ form, id }) => name === `generated/${form}/${id}`);
  const [, text] = written('table.js', (out) => (row ? writeParts(out, row) : writeTables(out)));
  return text;
}
