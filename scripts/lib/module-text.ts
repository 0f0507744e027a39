/** Lines of the package's generated modules, and where those are. */
import { posix } from 'node:path';
import { type Protocol, protocolsOf } from '../../native/abi/protocols.ts';
import type { Coordinate, CurveRow } from '../../native/generator/curves.ts';
import { familyOf } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import { hex } from '../../native/generator/integers.ts';

/** ts/runtime/backend/installed.ts knows this name: under any other, it has been bundled. */
export const CORE = 'curvelanes-core.js';
export const GROUPS_BUNDLE = 'curvelanes-groups.js';

/** A protocol with an entry point apart from its curve's is bundled apart too, so that a curve loads without it. */
export const bundleOf = ({ entry }: Protocol): string => (entry === 'group' || entry === 'own' ? GROUPS_BUNDLE : CORE);

export type Exported = Protocol & NonNullable<Protocol['exports']>;

/** Gives the curve's protocols that have this kind of entry point. */
export const exportedBy = (entry: Protocol['entry'], { id, form }: CurveRow): Exported[] =>
  protocolsOf(id, form).flatMap((each) => (each.exports && each.entry === entry ? { ...each, ...each.exports } : []));

export interface ModuleText {
  readonly code: string;
  readonly types?: string;
}

export const entryOf = (row: CurveRow): string => (row.status === 'standard' ? row.id : `${row.status}/${row.id}`);

export const curvePath = (row: CurveRow): string => `curve/${entryOf(row)}.js`;
export const typesPath = ({ name }: Protocol): string => `scheme/${name}/types.js`;
export const familyPath = ({ module }: Pick<Family, 'module'>): string => `family/${module}.js`;

export const specifier = (path: string, from: string): string => `./${posix.relative(posix.dirname(path), from)}`;

/** Gives a line of the module at `path`. */
export const importing = (path: string, names: string, from: string): string =>
  `import { ${names} } from '${specifier(path, from)}';\n`;

export const constant = (name: string, value: string): string => `export const ${name} = /* @__PURE__ */ ${value};\n`;
export const declared = (name: string, type: string): string => `export declare const ${name}: ${type};\n`;

/** Writes a curve's `CurveSlot`, given the name under which its family's module is imported. */
export function slotOf(id: string, imported: string): string {
  const family = familyOf(id);
  const curve = family.kind === 'edwards' ? '' : `, curve: ${family.curves.findIndex((each) => each.id === id)}`;
  return `{ familyModule: ${imported}${curve} }`;
}

const literal = (value: Coordinate): string =>
  typeof value === 'bigint' ? `${hex(value)}n` : `[${value.map(literal).join(', ')}]`;

export const bigints = (values: Record<string, Coordinate>): string =>
  `{ ${Object.entries(values)
    .map(([name, value]) => `${name}: ${literal(value)}`)
    .join(', ')} }`;

/** Writes a curve's slots in some of its family's modules, and the lines that import those. A part of '' is the family's own. */
export function slotsIn(path: string, id: string, parts: readonly string[]): { imports: string; slots: string[] } {
  const { name } = familyOf(id);
  const modules = parts.map((part) => (part ? `${name}_${part}` : name));
  return {
    imports: modules
      .map((module) => importing(path, `familyModule as ${id}_${module}`, familyPath({ module })))
      .join(''),
    slots: modules.map((module) => slotOf(id, `${id}_${module}`)),
  };
}
