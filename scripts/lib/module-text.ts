/** Writes the package's generated modules, and says where each lies in a flavour's folder. */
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

export const entryOf = (row: CurveRow): string => (row.status === 'standard' ? row.id : `${row.status}/${row.id}`);

export const curvePath = (row: CurveRow): string => `curve/${entryOf(row)}.js`;
export const typesPath = ({ name }: Protocol): string => `scheme/${name}/types.js`;
export const familyPath = ({ module }: Pick<Family, 'module'>): string => `family/${module}.js`;

/** Gives what the module at `path` must import, to get the one at `from`. That may lie in another flavour. */
export const specifier = (path: string, from: string): string =>
  `./${posix.relative(posix.join('/flavour', path, '..'), posix.join('/flavour', from))}`;

/** One module, as it is written. It imports each name that it uses and has not defined. */
export class ModuleText {
  readonly lines: string[] = [];
  readonly #known = new Set<string>();

  constructor(readonly path: string) {}

  /** Gives `name`, by which this module then knows what `from` has `exported`. */
  use(name: string, from = CORE, exported = name): string {
    const binding = exported === name ? name : `${exported} as ${name}`;
    if (!this.#known.has(name)) this.lines.push(`import { ${binding} } from '${specifier(this.path, from)}';`);
    this.#known.add(name);
    return name;
  }

  /** Exports what another module does. */
  pass(names: string, from: string): void {
    this.lines.push(`export { ${names} } from '${specifier(this.path, from)}';`);
  }

  /** `call` has no effect but its value, so a bundler may drop it. */
  define(name: string, call: string, keywords = 'export const'): void {
    this.lines.push(`${keywords} ${name} = /* @__PURE__ */ ${call};`);
    this.#known.add(name);
  }

  declare(name: string, type: string): void {
    this.lines.push(`export declare const ${name}: ${type};`);
  }
}

export type Written = [path: string, text: string];

export function written(path: string, write: (out: ModuleText) => void): Written {
  const out = new ModuleText(path);
  write(out);
  return [path, `${out.lines.join('\n')}\n`];
}

export const useFamily = (out: ModuleText, module: string): string =>
  out.use(`${module}_module`, familyPath({ module }), 'familyModule');

/** Gives a curve's `CurveSlot` in its family's own module, or in that of an optional part. */
export function slotOf(out: ModuleText, id: string, part?: string): string {
  const { name, kind, curves } = familyOf(id);
  const curve = kind === 'edwards' ? '' : `, curve: ${curves.findIndex((each) => each.id === id)}`;
  return `{ familyModule: ${useFamily(out, part ? `${name}_${part}` : name)}${curve} }`;
}

const literal = (value: Coordinate): string =>
  typeof value === 'bigint' ? `${hex(value)}n` : `[${value.map(literal).join(', ')}]`;

export const bigints = (values: Record<string, Coordinate>): string =>
  `{ ${Object.entries(values)
    .map(([name, value]) => `${name}: ${literal(value)}`)
    .join(', ')} }`;
