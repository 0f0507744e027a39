/** The package's modules apart from its core, made from the curve table: one for each family, and the entry points. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HASH } from '../../native/abi/frame.ts';
import { outlineOf } from '../../native/abi/outline.ts';
import { type Coordinate, type CurveRow, curves } from '../../native/generator/curves.ts';
import {
  codeOf,
  families,
  familyOf,
  operationTable,
  wasmModulesOf,
  weierstrassFamilies,
} from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import { secretKeyBits } from '../../native/generator/forms/edwards-constants.ts';
import { adapterModules } from './adapter-entries.ts';
import { groupModules } from './group-entries.ts';
import {
  bigints,
  CORE,
  constant,
  curvePath,
  declared,
  familyPath,
  importing,
  type ModuleText,
  slotOf,
} from './module-text.ts';
import { fromRoot } from './paths.ts';
import { toRanks } from './wasm-text.ts';

/** Where each family's module is. */
export type WasmFolder = (family: Family) => string;

/** How a flavour's families get their wasm: from a .wasm file, named as workerd or Vercel wants it; or by import or require from the one copy as text. */
export type WasmSource = 'file' | 'module' | 'import' | 'require';

const PUBLIC_TYPES = [
  ...readFileSync(fromRoot('ts', 'types.ts'), 'utf8').matchAll(/^export (?:interface|type) (\w+)/gm),
].map(([, name]) => name);

const textPath = ({ module }: Family): string => `node/wasm/${module}.js`;

/** What a family's module takes from the core for its wasm, what else it imports, and the expression. */
function wasmOf(family: Family, source: WasmSource): [fromCore: string[], imports: string, value: string] {
  const text = textPath(family);
  switch (source) {
    case 'file':
      return [[], `import compiled from './${family.module}.wasm';\n`, 'compiled'];
    case 'module':
      return [[], `import compiled from '../../workerd/family/${family.module}.wasm?module';\n`, 'compiled'];
    case 'import':
      return [['fromRanks'], `import { text } from '../../${text}';\n`, 'fromRanks(text)'];
    case 'require':
      return [['fromRanks', 'textAt'], '', `fromRanks(textAt('${text}', () => require('../../${text}')))`];
  }
}

function familyModule(family: Family, source: WasmSource): ModuleText {
  const { name, size, scalarSize, coordinates, hashes } = family;
  const outlines = Object.entries(operationTable(family, family.sets)).map(([name, each], place) => [
    name,
    codeOf(family, name) === place ? outlineOf(each) : outlineOf(each, codeOf(family, name)),
  ]);
  const operations = JSON.stringify(Object.fromEntries(outlines));
  const shape = JSON.stringify({ size, scalarSize, coordinates, hash: HASH[hashes[0]] });
  const [fromCore, imports, wasm] = wasmOf(family, source);
  const module = `{ name: '${name}', shape: ${shape}, operations: ${operations}, wasm: () => ${wasm} }`;
  const core = importing(familyPath(family), ['FamilyModule', ...fromCore].join(', '), CORE);
  return { code: core + imports + constant('familyModule', `new FamilyModule(${module})`) };
}

/** By path under dist/. Each further copy would add more than a megabyte to the tarball. */
export const wasmFiles = (wasmFolder: WasmFolder): [path: string, contents: string | Buffer][] =>
  families.flatMap(wasmModulesOf).flatMap((family) => {
    const bytes = readFileSync(join(wasmFolder(familyOf(family.name)), `${family.module}.wasm`));
    return [
      [`workerd/family/${family.module}.wasm`, bytes],
      [textPath(family), `export const text = ${JSON.stringify(toRanks(bytes))};\n`],
    ];
  });

/** The form's coefficients, its generator, and its type. */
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

const hasSchnorr = ({ id }: CurveRow): boolean => familyOf(id).sets.includes('schnorr');

function curveModule(row: CurveRow): ModuleText {
  const path = curvePath(row);
  const { id, status, form, p, r, h } = row;
  const family = familyOf(id);
  const [coefficients, base, type] = formOf(row);
  const traits = Object.entries({
    incomplete: row.form === 'edwards' && !row.complete,
    asMontgomery: row.form === 'edwards' && family.sets.includes('edwardsAsMontgomery'),
    prehashBytes: row.form === 'edwards' && row.eddsa?.prehash_bytes,
    secretKeyBits: row.form === 'montgomery' && secretKeyBits(row),
  }).flatMap(([name, value]) => (value ? `, ${name}: ${value}` : []));
  const description = `{ id: '${id}', status: '${status}', params: ${bigints({ p, r, h, ...coefficients })}${traits.join('')} }`;
  const slot = slotOf(id, 'familyModule');
  const schnorr = (text: string): string => (hasSchnorr(row) ? text : '');
  const sm2dsa = (text: string): string => (family.sets.includes('sm2dsa') ? text : '');
  const quadratic = (text: string): string => (row.form === 'edwards' && row.field_degree ? text : '');
  return {
    code:
      importing(path, form + schnorr(', bip340') + sm2dsa(', sm2Signatures') + quadratic(', QUADRATIC'), CORE) +
      importing(path, 'familyModule', familyPath(family)) +
      constant(id, `${form}(${description}, ${bigints(base)}, ${slot}${quadratic(', QUADRATIC')})`) +
      schnorr(constant('schnorr', `bip340(${id}, ${slot})`)) +
      sm2dsa(constant('sm2dsa', `sm2Signatures(${id}, ${slot})`)),
    types:
      importing(path, `type ${type}${schnorr(', type Schnorr')}`, 'types.js') +
      declared(id, type + quadratic('<[re: bigint, im: bigint]>')) +
      schnorr(declared('schnorr', 'Schnorr')) +
      sm2dsa(importing(path, 'type Sm2dsa', 'scheme/sm2dsa-types.js') + declared('sm2dsa', 'Sm2dsa')),
  };
}

function allModule(path: string): ModuleText {
  const sorted = curves.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const names = sorted.map(({ id, aliases, oid }) =>
    [id, ...aliases, ...(oid ? [oid] : [])].map((name) => name.toLowerCase()),
  );
  return {
    code:
      importing(path, 'finder', CORE) +
      sorted.map((row) => importing(path, row.id, curvePath(row))).join('') +
      constant('curves', `Object.freeze([${sorted.map(({ id }) => id).join(', ')}])`) +
      constant('getCurve', `finder(curves, ${JSON.stringify(names)})`),
    types:
      importing(path, 'type AnyCurve', 'types.js') +
      declared('curves', 'readonly AnyCurve[]') +
      declared('getCurve', '(idOrAliasOrOid: string) => AnyCurve'),
  };
}

function customModule(path: string): ModuleText {
  const generic = weierstrassFamilies.filter(({ field }) => typeof field === 'number');
  const slots = generic.map(({ name, curves: named }) => `{ familyModule: ${name}, curve: ${named.length} }`);
  return {
    code:
      importing(path, 'customCurves', CORE) +
      generic.map((family) => importing(path, `familyModule as ${family.name}`, familyPath(family))).join('') +
      constant('weierstrass', `customCurves([${slots.join(', ')}])`),
    types:
      importing(path, 'type CustomCurveParams, type WeierstrassCurve', 'types.js') +
      declared('weierstrass', '(params: CustomCurveParams) => WeierstrassCurve'),
  };
}

function rootModule(): ModuleText {
  const standard = curves
    .filter((row) => row.status === 'standard')
    .map((row) => `export { ${row.id}${hasSchnorr(row) ? ', schnorr' : ''} } from './${curvePath(row)}';\n`)
    .join('');
  return {
    code: `export { CurveError } from './${CORE}';\n${standard}`,
    types: `export { CurveError, type CurveErrorCode } from './errors.js';\nexport type { ${PUBLIC_TYPES.join(', ')} } from './types.js';\n${standard}`,
  };
}

/** By path. Everything under curve/ and noble/ is an entry point. */
export const modules = (source: WasmSource): Map<string, ModuleText> =>
  new Map([
    ...families.flatMap(wasmModulesOf).map((family) => [familyPath(family), familyModule(family, source)] as const),
    ...curves.map((row) => [curvePath(row), curveModule(row)] as const),
    ['curve/all.js', allModule('curve/all.js')],
    ['curve/custom.js', customModule('curve/custom.js')],
    ['index.js', rootModule()],
    ...groupModules(),
    ...adapterModules(),
  ]);
