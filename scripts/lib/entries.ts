/** The modules that follow from the tables of curves and protocols: the families, their curves and groups, and the root. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HASH } from '../../native/abi/frame.ts';
import { outlineOf } from '../../native/abi/outline.ts';
import { type Coordinate, type CurveRow, curves } from '../../native/generator/curves.ts';
import { codeOf, families, familyOf, operationTable, wasmModulesOf } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import { secretKeyBits } from '../../native/generator/forms/edwards-constants.ts';
import { groupModule } from './group-entries.ts';
import {
  bigints,
  CORE,
  constant,
  curvePath,
  declared,
  exportedBy,
  familyPath,
  importing,
  type ModuleText,
  slotOf,
  typesPath,
} from './module-text.ts';
import { fromRoot } from './paths.ts';
import { toRanks } from './wasm-text.ts';

/** Gives the folder that has a family's wasm. */
export type WasmFolder = (family: Family) => string;

/**
 * How a flavour's families get their wasm: from a .wasm file, named as workerd or Vercel wants it; or from the one copy as
 * text, by a browser's import, by Node's import, or by require.
 */
export type WasmSource = 'file' | 'module' | 'import' | 'node' | 'require';

const isForNode = (source: WasmSource): boolean => source === 'node' || source === 'require';

/** A module's constants, each with its expression, and the names that those take from the core. */
interface Definitions {
  readonly fromCore: readonly string[];
  readonly values: readonly (readonly [name: string, value: string])[];
}

/** In Node, the root defines its curves and families again, so the first definition of each must serve both modules. */
const shared = (key: string, value: string): string => `once('${key}', /* @__PURE__ */ ${value})`;

const PUBLIC_TYPES = [
  ...readFileSync(fromRoot('ts', 'types.ts'), 'utf8').matchAll(/^export (?:interface|type) (\w+)/gm),
].map(([, name]) => name);

const textPath = ({ module }: Family): string => `node/wasm/${module}.js`;

/** Gives the expression for a family's wasm, and what its module must import for that. */
function wasmOf(family: Family, source: WasmSource): [fromCore: string[], imports: string, value: string] {
  const text = textPath(family);
  switch (source) {
    case 'file':
      return [[], `import compiled from './${family.module}.wasm';\n`, 'compiled'];
    case 'module':
      return [[], `import compiled from '../../workerd/family/${family.module}.wasm?module';\n`, 'compiled'];
    case 'import':
    case 'node':
      return [['fromRanks'], `import { text } from '../../${text}';\n`, 'fromRanks(text)'];
    case 'require':
      return [['fromRanks', 'textAt'], '', `fromRanks(textAt('${text}', () => require('../../${text}')))`];
  }
}

/** Writes the family's `FamilyModule`, around the expression for its wasm. */
function familyValue(family: Family, source: WasmSource, wasm: string): string {
  const { name, size, scalarSize, coordinates, hashes } = family;
  const outlines = Object.entries(operationTable(family, family.sets)).map(([name, each], place) => [
    name,
    codeOf(family, name) === place ? outlineOf(each) : outlineOf(each, codeOf(family, name)),
  ]);
  const operations = JSON.stringify(Object.fromEntries(outlines));
  const shape = JSON.stringify({ size, scalarSize, coordinates, hash: HASH[hashes[0]] });
  const value = `new FamilyModule({ name: '${name}', shape: ${shape}, operations: ${operations}, wasm: () => ${wasm} })`;
  return isForNode(source) ? shared(familyPath(family), value) : value;
}

function familyModule(family: Family, source: WasmSource): ModuleText {
  const [fromCore, imports, wasm] = wasmOf(family, source);
  const names = ['FamilyModule', ...fromCore, ...(isForNode(source) ? ['once'] : [])];
  const core = importing(familyPath(family), names.join(', '), CORE);
  return { code: core + imports + constant('familyModule', familyValue(family, source, wasm)) };
}

/** Gives the wasm files by their paths under dist/. The flavours share them, since another copy would add more than a megabyte to the tarball. */
export const wasmFiles = (wasmFolder: WasmFolder): [path: string, contents: string | Buffer][] =>
  families.flatMap(wasmModulesOf).flatMap((family) => {
    const bytes = readFileSync(join(wasmFolder(familyOf(family.name)), `${family.module}.wasm`));
    return [
      [`workerd/family/${family.module}.wasm`, bytes],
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

/** Defines the curve, and the protocols that its entry point exports. `imported` is the name of its family's module. */
function curveDefinitions(row: CurveRow, source: WasmSource, imported: string): Definitions {
  const { id, status, form, p, r, h } = row;
  const family = familyOf(id);
  const [coefficients, base] = formOf(row);
  const traits = Object.entries({
    incomplete: row.form === 'edwards' && !row.complete,
    asMontgomery: row.form === 'edwards' && family.sets.includes('edwardsAsMontgomery'),
    prehashBytes: row.form === 'edwards' && row.eddsa?.prehash_bytes,
    secretKeyBits: row.form === 'montgomery' && secretKeyBits(row),
  }).flatMap(([name, value]) => (value ? `, ${name}: ${value}` : []));
  const description = `{ id: '${id}', status: '${status}', params: ${bigints({ p, r, h, ...coefficients })}${traits.join('')} }`;
  const slot = slotOf(id, imported);
  const coordinates = isQuadratic(row) ? ['QUADRATIC'] : [];
  const calls = [
    [id, form, description, bigints(base), slot, ...coordinates],
    ...exportedBy('curve', row).map(({ name, maker }) => [name, maker, id, slot]),
  ];
  const isShared = isForNode(source) && status === 'standard';
  return {
    fromCore: [...calls.map(([, maker]) => maker), ...coordinates, ...(isShared ? ['once'] : [])],
    values: calls.map(([name, maker, ...given]) => {
      const value = `${maker}(${given.join(', ')})`;
      return [name, isShared ? shared(name, value) : value];
    }),
  };
}

function curveModule(row: CurveRow, source: WasmSource): ModuleText {
  const path = curvePath(row);
  const { fromCore, values } = curveDefinitions(row, source, 'familyModule');
  const [, , type] = formOf(row);
  return {
    code:
      importing(path, fromCore.join(', '), CORE) +
      importing(path, 'familyModule', familyPath(familyOf(row.id))) +
      values.map(([name, value]) => constant(name, value)).join(''),
    types: [
      importing(path, `type ${type}`, 'types.js'),
      declared(row.id, type + (isQuadratic(row) ? '<[re: bigint, im: bigint]>' : '')),
      ...exportedBy('curve', row).map(
        (each) => importing(path, `type ${each.type}`, typesPath(each)) + declared(each.name, each.type),
      ),
    ].join(''),
  };
}

const STANDARD = curves.filter((row) => row.status === 'standard');
const STANDARD_FAMILIES = [...new Set(STANDARD.map(({ id }) => familyOf(id)))];
const protocolsInRoot = (row: CurveRow) => exportedBy('curve', row).filter(({ inRoot }) => inRoot);
const namesInRoot = (row: CurveRow): string[] => [row.id, ...protocolsInRoot(row).map(({ name }) => name)];

/**
 * The `imports` of Node's ES modules. A bundler must follow the root to its wasm, but Node need not parse that. Only Node
 * itself has the two inner conditions without `module`. It gets the core, which exports no texts, and then reads a
 * family's file if it needs it. The core is chosen because tools that copy a program's files find it in any case.
 */
export const NODE_IMPORTS = {
  '#texts': { module: './texts.js', 'node-addons': { 'module-sync': `./${CORE}` }, default: './texts.js' },
};

const textsModule = (): ModuleText => ({
  code: STANDARD_FAMILIES.map((each) => `export { text as ${each.name}_text } from '../${textPath(each)}';\n`).join(''),
});

/** Node takes longer to load a curve's three modules than to set the curve up, so there the root is one module. */
function rootForNode(source: WasmSource): string {
  const moduleOf = ({ name }: Family): string => `${name}_module`;
  const familyLines = STANDARD_FAMILIES.map((family) => {
    const path = textPath(family);
    const text =
      source === 'node'
        ? `texts.${family.name}_text ?? readText('${path}')`
        : `textAt('${path}', () => require('../${path}'))`;
    return `const ${moduleOf(family)} = /* @__PURE__ */ ${familyValue(family, source, `fromRanks(${text})`)};\n`;
  });
  const fromCore = new Set(['FamilyModule', 'fromRanks', source === 'node' ? 'readText' : 'textAt']);
  const curveLines = STANDARD.flatMap((row) => {
    const definitions = curveDefinitions(row, source, moduleOf(familyOf(row.id)));
    for (const name of definitions.fromCore) fromCore.add(name);
    return definitions.values.filter(([name]) => namesInRoot(row).includes(name)).map((each) => constant(...each));
  });
  return [
    importing('index.js', [...fromCore].join(', '), CORE),
    source === 'node' ? "import * as texts from '#texts';\n" : '',
    ...familyLines,
    ...curveLines,
  ].join('');
}

function rootModule(source: WasmSource): ModuleText {
  const standard = STANDARD.map(
    (row) => `export { ${namesInRoot(row).join(', ')} } from './${curvePath(row)}';\n`,
  ).join('');
  const protocolTypes = STANDARD.flatMap(protocolsInRoot).map(
    (each) => `export type { ${each.type} } from './${typesPath(each)}';\n`,
  );
  return {
    code: `export { CurveError } from './${CORE}';\n${isForNode(source) ? rootForNode(source) : standard}`,
    types: `export { CurveError, type CurveErrorCode } from './errors.js';\nexport type { ${PUBLIC_TYPES.join(', ')} } from './types.js';\n${protocolTypes.join('')}${standard}`,
  };
}

/** Gives a flavour's modules by their paths. Everything under curve/ is an entry point. */
export const modules = (source: WasmSource): Map<string, ModuleText> =>
  new Map([
    ...families.flatMap(wasmModulesOf).map((family) => [familyPath(family), familyModule(family, source)] as const),
    ...curves.flatMap((row) => [
      [curvePath(row), curveModule(row, source)] as const,
      ...exportedBy('group', row).map((protocol) => groupModule(row, protocol)),
    ]),
    ['index.js', rootModule(source)],
    ...(source === 'node' ? [['texts.js', textsModule()] as const] : []),
  ]);
