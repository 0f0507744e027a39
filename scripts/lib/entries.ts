/** The modules that follow from the tables of curves and protocols: the families, their curves and groups, and the root. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HASH } from '../../native/abi/frame.ts';
import { outlineOf } from '../../native/abi/outline.ts';
import { type Coordinate, type CurveRow, curves } from '../../native/generator/curves.ts';
import { codeOf, families, familyOf, operationTable, wasmModulesOf } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import { secretKeyBits } from '../../native/generator/forms/edwards-constants.ts';
import { declareGroup, defineGroup, groupPath } from './group-entries.ts';
import {
  bigints,
  CORE,
  curvePath,
  exportedBy,
  familyPath,
  type ModuleText,
  slotOf,
  specifier,
  typesPath,
  type Written,
  written,
} from './module-text.ts';
import { fromRoot } from './paths.ts';
import { toRanks } from './wasm-text.ts';

/** Gives the folder that has a family's wasm. */
export type WasmFolder = (family: Family) => string;

/** Each is a folder of dist/ with the whole package, for one kind of runtime. */
export const FLAVOURS = ['browser', 'workerd', 'edge-light', 'node', 'commonjs'] as const;
export type Flavour = (typeof FLAVOURS)[number];

export const isForNode = (flavour: Flavour): boolean => flavour === 'node' || flavour === 'commonjs';
export const isAtTheEdge = (flavour: Flavour): boolean => flavour === 'workerd' || flavour === 'edge-light';

const ROOT = 'index.js';

/** In Node, several modules define a standard curve or a family, so the first definition must serve them all. */
const shared = (out: ModuleText, key: string, value: string): string =>
  `${out.use('once')}('${key}', /* @__PURE__ */ ${value})`;

const wasmPath = ({ module }: Family): string => `workerd/family/${module}.wasm`;
const textPath = ({ module }: Family): string => `node/wasm/${module}.js`;

/** Gives the expression for the one copy of a family's wasm as text. */
function textOf(out: ModuleText, family: Family, flavour: Flavour): string {
  const path = textPath(family);
  if (flavour === 'commonjs')
    return `${out.use('textAt')}('${path}', () => require('${specifier(out.path, `../${path}`)}'))`;
  if (out.path === ROOT) return `texts.${family.name}_text ?? ${out.use('readText')}('${path}')`;
  return out.use('text', `../${path}`);
}

/** An edge runtime compiles no bytes, so there it is a .wasm file, named as workerd or Vercel wants it. */
function wasmOf(out: ModuleText, family: Family, flavour: Flavour): string {
  const fromFile = isForNode(flavour) ? `${out.use('wasmAt')}('${wasmPath(family)}') ?? ` : '';
  if (!isAtTheEdge(flavour)) return `${fromFile}${out.use('fromRanks')}(${textOf(out, family, flavour)})`;
  const file = `${family.module}.wasm`;
  out.lines.push(
    `import compiled from '${flavour === 'workerd' ? `./${file}` : `../../workerd/family/${file}?module`}';`,
  );
  return 'compiled';
}

/** Gives the expression for the family's `FamilyModule`. */
function familyValue(out: ModuleText, family: Family, flavour: Flavour): string {
  const { name, size, scalarSize, coordinates, hashes } = family;
  const outlines = Object.entries(operationTable(family, family.sets)).map(([name, each], place) => [
    name,
    codeOf(family, name) === place ? outlineOf(each) : outlineOf(each, codeOf(family, name)),
  ]);
  const operations = JSON.stringify(Object.fromEntries(outlines));
  const shape = JSON.stringify({ size, scalarSize, coordinates, hash: HASH[hashes[0]] });
  const [maker, wasm] = [out.use('FamilyModule'), wasmOf(out, family, flavour)];
  const value = `new ${maker}({ name: '${name}', shape: ${shape}, operations: ${operations}, wasm: () => ${wasm} })`;
  return isForNode(flavour) ? shared(out, familyPath(family), value) : value;
}

/** Gives the wasm files by their paths under dist/. The flavours share them, since another copy would add more than a megabyte to the tarball. */
export const wasmFiles = (wasmFolder: WasmFolder): [path: string, contents: string | Buffer][] =>
  families.flatMap(wasmModulesOf).flatMap((family) => {
    const bytes = readFileSync(join(wasmFolder(familyOf(family.name)), `${family.module}.wasm`));
    return [
      [wasmPath(family), bytes],
      [textPath(family), `export const text = ${JSON.stringify(toRanks(bytes))};\n`],
    ];
  });

/** Gives what depends on the curve's form. */
function formOf(
  row: CurveRow,
): [coefficients: Record<string, Coordinate>, base: Record<string, Coordinate>, type: string] {
  switch (row.form) {
    case 'edwards':
      return [{ a: row.a, d: row.d }, row.generator, row.eddsa ? 'EdwardsCurve' : 'PlainEdwardsCurve'];
    case 'montgomery':
      return [{ A: row.A }, { u: row.generator.u }, 'MontgomeryCurve'];
    case 'weierstrass':
      return [{ a: row.a, b: row.b }, row.generator, 'WeierstrassCurve'];
  }
}

const isQuadratic = (row: CurveRow): boolean => row.form === 'edwards' && Boolean(row.field_degree);

/** Defines the curve, and those of its protocols that this module exports. */
function defineCurve(out: ModuleText, row: CurveRow, flavour: Flavour): void {
  const { id, status, form, p, r, h } = row;
  const [coefficients, base] = formOf(row);
  const traits = Object.entries({
    incomplete: row.form === 'edwards' && !row.complete,
    asMontgomery: row.form === 'edwards' && familyOf(id).sets.includes('edwardsAsMontgomery'),
    prehashBytes: row.form === 'edwards' && row.eddsa?.prehash_bytes,
    secretKeyBits: row.form === 'montgomery' && secretKeyBits(row),
  }).flatMap(([name, value]) => (value ? `, ${name}: ${value}` : []));
  const description = `{ id: '${id}', status: '${status}', params: ${bigints({ p, r, h, ...coefficients })}${traits.join('')} }`;
  const define = (name: string, maker: string, ...inputs: string[]): void => {
    const value = `${out.use(maker)}(${inputs.join(', ')})`;
    out.define(name, isForNode(flavour) && status === 'standard' ? shared(out, name, value) : value);
  };
  define(id, form, description, bigints(base), slotOf(out, id), ...(isQuadratic(row) ? [out.use('QUADRATIC')] : []));
  for (const { name, maker, inRoot } of exportedBy('curve', row))
    if (inRoot || out.path !== ROOT) define(name, maker, id, slotOf(out, id));
}

function defineFamilyInPlace(out: ModuleText, family: Family, flavour: Flavour): void {
  out.define(`${family.name}_module`, familyValue(out, family, flavour), 'const');
}

/** Node is slow to load one more module, so there a curve's own module defines its family again. */
function defineCurveModule(out: ModuleText, row: CurveRow, flavour: Flavour): void {
  if (isForNode(flavour)) defineFamilyInPlace(out, familyOf(row.id), flavour);
  defineCurve(out, row, flavour);
}

function declareCurve(out: ModuleText, row: CurveRow): void {
  const [, , type] = formOf(row);
  out.declare(row.id, out.use(type, 'types.js') + (isQuadratic(row) ? '<[re: bigint, im: bigint]>' : ''));
  for (const each of exportedBy('curve', row)) out.declare(each.name, out.use(each.type, typesPath(each)));
}

const STANDARD = curves.filter((row) => row.status === 'standard');
const STANDARD_FAMILIES = new Set(STANDARD.map(({ id }) => familyOf(id)));
const protocolsInRoot = (row: CurveRow) => exportedBy('curve', row).filter(({ inRoot }) => inRoot);

/**
 * Writes what `#texts` of package.json names. A bundler must follow the root to its wasm, but Node need not parse that.
 * Only Node itself has the two inner conditions there without `module`. It gets the core, which exports no texts, and
 * reads a family's file if it needs it. The core is chosen because tools that copy a program's files find it anyway.
 */
function passTexts(out: ModuleText): void {
  for (const family of STANDARD_FAMILIES) out.pass(`text as ${family.name}_text`, `../${textPath(family)}`);
}

function passStandardCurves(out: ModuleText): void {
  for (const row of STANDARD)
    out.pass([row.id, ...protocolsInRoot(row).map(({ name }) => name)].join(', '), curvePath(row));
}

/** Node takes longer to load a curve's modules than to set the curve up, so there the root is one module. */
function defineRoot(out: ModuleText, flavour: Flavour): void {
  out.pass('CurveError', CORE);
  if (isForNode(flavour)) {
    if (flavour === 'node') out.lines.push("import * as texts from '#texts';");
    for (const each of STANDARD_FAMILIES) defineFamilyInPlace(out, each, flavour);
    for (const row of STANDARD) defineCurve(out, row, flavour);
  } else {
    passStandardCurves(out);
  }
}

function declareRoot(out: ModuleText): void {
  const types = readFileSync(fromRoot('ts', 'types.ts'), 'utf8').match(/(?<=^export (?:interface|type) )\w+/gm);
  out.pass('CurveError, type CurveErrorCode', 'errors.js');
  out.lines.push(`export type { ${types?.join(', ')} } from './types.js';`);
  for (const each of STANDARD.flatMap(protocolsInRoot))
    out.lines.push(`export type { ${each.type} } from './${typesPath(each)}';`);
  passStandardCurves(out);
}

const GROUPS = curves.flatMap((row) => exportedBy('group', row).map((protocol) => [row, protocol] as const));

/** Gives a flavour's modules. Everything under curve/ is an entry point. */
export const modules = (flavour: Flavour): Written[] => [
  ...families
    .flatMap(wasmModulesOf)
    .map((each) => written(familyPath(each), (out) => out.define('familyModule', familyValue(out, each, flavour)))),
  ...curves.map((row) => written(curvePath(row), (out) => defineCurveModule(out, row, flavour))),
  ...GROUPS.map((group) => written(groupPath(...group), (out) => defineGroup(out, ...group))),
  written(ROOT, (out) => defineRoot(out, flavour)),
  ...(flavour === 'node' ? [written('texts.js', passTexts)] : []),
];

/** Gives the declarations of those that are entry points, which are the same in every flavour. */
export const declarations = (): Written[] => [
  ...curves.map((row) => written(curvePath(row), (out) => declareCurve(out, row))),
  ...GROUPS.map((group) => written(groupPath(...group), (out) => declareGroup(out, ...group))),
  written(ROOT, declareRoot),
];
