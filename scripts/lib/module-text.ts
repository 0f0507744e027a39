/** Lines of the package's generated modules, and where those are. */
import { posix } from 'node:path';
import type { CurveRow } from '../../native/generator/curves.ts';
import { familyOf } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';

/** ts/runtime/backend/installed.ts knows this name: under any other, it has been bundled. */
export const CORE = 'curvelanes-core.js';

export interface ModuleText {
  readonly code: string;
  readonly types?: string;
}

export const entryOf = (row: CurveRow): string => (row.status === 'standard' ? row.id : `${row.status}/${row.id}`);

export const curvePath = (row: CurveRow): string => `curve/${entryOf(row)}.js`;
export const familyPath = ({ module }: Family): string => `family/${module}.js`;

export const specifier = (path: string, from: string): string => `'./${posix.relative(posix.dirname(path), from)}'`;

/** A line of the module at `path`. */
export const importing = (path: string, names: string, from: string): string =>
  `import { ${names} } from ${specifier(path, from)};\n`;

export const constant = (name: string, value: string): string => `export const ${name} = /* @__PURE__ */ ${value};\n`;
export const declared = (name: string, type: string): string => `export declare const ${name}: ${type};\n`;

/** A curve's `CurveSlot`, given the name under which its family's module is imported. */
export function slotOf(id: string, imported: string): string {
  const family = familyOf(id);
  const curve = family.kind === 'edwards' ? '' : `, curve: ${family.curves.findIndex((each) => each.id === id)}`;
  return `{ familyModule: ${imported}${curve} }`;
}
