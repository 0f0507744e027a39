/** The modules `generated/<name>`, which the fixed entry points import. ts/entries/generated.d.ts describes each. */
import { type CurveRow, curves } from '../../native/generator/curves.ts';
import { familyOf, weierstrassFamilies } from '../../native/generator/families.ts';
import { hex } from '../../native/generator/integers.ts';
import { fingerprintOf } from '../../ts/key-files/fingerprint.ts';
import { groupOf } from './group-entries.ts';
import { bigints, curvePath, exportedBy, familyPath, importing, slotsIn, specifier } from './module-text.ts';

/** A table is written as if it were a module at the top of its flavour. */
const TOP = 'table.js';

const list = (name: string, items: string[]): string => `export const ${name} = [${items.join(', ')}];\n`;
const passing = (names: string, from: string): string => `export { ${names} } from '${specifier(TOP, from)}';\n`;

function partsOf(row: CurveRow): string {
  const { id, p, r } = row;
  const hasSeeds = familyOf(id).optional.some(({ name }) => name === 'seed');
  const { imports, slots } = slotsIn(TOP, id, hasSeeds ? ['', 'seed'] : ['']);
  return [
    imports,
    `export const slot = ${slots[0]}, seeds = ${slots[1]}, params = ${bigints({ p, r })};\n`,
    passing(`${id} as curve`, curvePath(row)),
    ...exportedBy('curve', row).map(({ name }) => passing(name, curvePath(row))),
    ...exportedBy('group', row).map((protocol) => {
      const group = groupOf(row, protocol);
      return passing(`${group.id} as ${protocol.name}`, group.path);
    }),
  ].join('');
}

function catalogue(): string {
  const sorted = curves.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const ids = sorted.map(({ id }) => id);
  const names = sorted.map(({ id, aliases, oid }) =>
    JSON.stringify([id, ...aliases, ...(oid ? [oid] : [])]).toLowerCase(),
  );
  const imports = sorted.map((row) => importing(TOP, row.id, curvePath(row)));
  return imports.join('') + list('CURVES', ids) + list('NAMES', names);
}

function genericSlots(): string {
  const generic = weierstrassFamilies.filter(({ field }) => typeof field === 'number');
  const slots = generic.map(({ name, curves: named }) => `{ familyModule: ${name}, curve: ${named.length} }`);
  const imports = generic.map((family) => importing(TOP, `familyModule as ${family.name}`, familyPath(family)));
  return imports.join('') + list('SLOTS', slots);
}

function keyNames(): string {
  const rows = curves.flatMap((row) => {
    const oid = row.oid ? `, oid: '${row.oid}'` : '';
    const fingerprint = row.form === 'weierstrass' ? `, fingerprint: ${hex(fingerprintOf(row))}n` : '';
    return oid || fingerprint ? [`{ id: '${row.id}'${oid}${fingerprint} }`] : [];
  });
  return list('NAMES', rows);
}

function pairs(): string {
  const found = curves.flatMap((row) => exportedBy('curve', row).map((protocol) => ({ row, ...protocol })));
  const items = found.map(({ row, name, title }) => `[${row.id}, ${name}, '${title}']`);
  const imports = found.map(({ row, name }) => importing(TOP, `${row.id}, ${name}`, curvePath(row)));
  return imports.join('') + list('pairs', items);
}

export const TABLES = new Map([
  ['generated/catalogue', catalogue()],
  ['generated/generic-slots', genericSlots()],
  ['generated/key-names', keyNames()],
  ['generated/pairs', pairs()],
  ...curves.map((row) => [`generated/${row.form}/${row.id}`, partsOf(row)] as const),
]);
