/** The entry points for key files, pools, streams, and other libraries' interfaces. */
import { readFileSync } from 'node:fs';
import { type CurveRow, curves } from '../../native/generator/curves.ts';
import { familyOf, wasmModulesOf } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import { hex } from '../../native/generator/integers.ts';
import { fingerprintOf } from '../../ts/key-files/fingerprint.ts';
import {
  constant,
  curvePath,
  declared,
  familyPath,
  importing,
  type ModuleText,
  slotOf,
  specifier,
} from './module-text.ts';
import { fromRoot } from './paths.ts';

const KEY_FILES = 'curvelanes-key-files.js';
const COMPAT = 'curvelanes-compat.js';
const POOL = 'curvelanes-pool.js';
const STREAM = 'curvelanes-stream.js';

/** What these entry points import, and its source. */
export const ADAPTER_BUNDLES = {
  [KEY_FILES]: 'ts/key-files/index.ts',
  [COMPAT]: 'ts/compat/index.ts',
  [POOL]: 'ts/pool/index.ts',
  [STREAM]: 'ts/stream/index.ts',
};

const [KEY_TYPES, TINY_TYPES, NOBLE_TYPES] = ['key-files/types', 'compat/tiny-types', 'compat/noble/types'];

/** Under ts/, and at the same paths in each flavour. */
export const ADAPTER_TYPES = [KEY_TYPES, TINY_TYPES, NOBLE_TYPES, 'pool/types', 'stream/types'];

/** The curves that each of noble's modules has, and an Edwards curve's variants. */
const NOBLE: Record<string, Record<string, string[]>> = {
  ed25519: { ed25519: ['', 'ctx', 'ph'], x25519: [] },
  ed448: { ed448: ['', 'ph'], x448: [] },
  nist: { p256: [], p384: [], p521: [] },
  secp256k1: { secp256k1: [] },
  misc: { brainpoolP256r1: [], brainpoolP384r1: [], brainpoolP512r1: [] },
};

const rowOf = (id: string): CurveRow => curves.find((row) => row.id === id) as CurveRow;

function methodsOf(type: string, types: string): string[] {
  const source = readFileSync(fromRoot('ts', `${types}.ts`), 'utf8');
  return Array.from(
    source.slice(source.indexOf(`interface ${type} `)).matchAll(/^ {2}(\w+)[<(]/gm),
    ([, name]) => name,
  );
}

/** Each method of the interface `type` becomes an export. */
function functionsOf(path: string, value: string, type: string, types: string, moreTypes = ''): ModuleText {
  const names = methodsOf(type, types);
  return {
    code: constant(`{ ${names.join(', ')} }`, value),
    types:
      importing(path, `type ${type}`, `${types}.js`) +
      (moreTypes && `export type { ${moreTypes} } from ${specifier(path, `${types}.js`)};\n`) +
      names.map((name) => declared(name, `${type}['${name}']`)).join(''),
  };
}

/** The same for functions that a bundle exports as they are. */
const passedOn = (path: string, bundle: string, type: string, types: string): ModuleText => ({
  ...functionsOf(path, '', type, types),
  code: `export { ${methodsOf(type, types).join(', ')} } from ${specifier(path, bundle)};\n`,
});

function keysModule(path: string): ModuleText {
  const rows = curves.flatMap((row) => {
    const fields = [
      row.oid && `oid: '${row.oid}'`,
      row.form === 'weierstrass' && `fingerprint: ${hex(fingerprintOf(row))}n`,
    ];
    return fields.some(Boolean) ? [`{ id: '${row.id}', ${fields.filter(Boolean).join(', ')} }`] : [];
  });
  const { code, types } = functionsOf(path, `keyFiles([${rows.join(', ')}])`, 'KeyFiles', KEY_TYPES, 'ImportedKey');
  return { code: importing(path, 'keyFiles', KEY_FILES) + code, types };
}

/** The curve as `<id>Curve`, with what else an adapter of its form needs. */
function importingCurve(path: string, id: string): string {
  const row = rowOf(id);
  const names = `${id} as ${id}Curve${id === 'secp256k1' ? ', schnorr as bip340' : ''}`;
  const modules = row.form === 'montgomery' ? [] : wasmModulesOf(familyOf(id));
  const imports = modules.map((each) => importing(path, `familyModule as ${moduleName(id, each)}`, familyPath(each)));
  return importing(path, names, curvePath(row)) + imports.join('');
}

const moduleName = (id: string, { module }: Family): string => `${id}_${module}`;

/** The curve's slot in its family's own module, and in the optional one for seeds. */
function slotsOf(id: string): { own: string; seeds: string } {
  const modules = wasmModulesOf(familyOf(id));
  const [own, seeds] = [modules[0], ...modules.filter(({ sets }) => sets.includes('seed'))].map((each) =>
    slotOf(id, moduleName(id, each)),
  );
  return { own, seeds };
}

const WITH_SCHNORR = 'secp256k1Curve, bip340';

function tinyModule(path: string): ModuleText {
  const moreTypes = 'RecoverableSignature, RecoveryIdType, TweakParity, XOnlyPointAddTweakResult';
  const value = `tinySecp256k1(${WITH_SCHNORR})`;
  const { code, types } = functionsOf(path, value, 'TinySecp256k1', TINY_TYPES, moreTypes);
  return { code: importing(path, 'tinySecp256k1', COMPAT) + importingCurve(path, 'secp256k1') + code, types };
}

type NobleObject = readonly [name: string, maker: string, inputs: string, type: string];

function nobleObjects(id: string, variants: readonly string[]): NobleObject[] {
  switch (rowOf(id).form) {
    case 'edwards':
      return variants.map((variant) => [
        id + variant,
        'nobleEddsa',
        `${id}Curve, ${slotsOf(id).own}, '${variant}'`,
        'EdDSA',
      ]);
    case 'montgomery':
      return [[id, 'nobleMontgomery', `${id}Curve`, 'MontgomeryECDH']];
    case 'weierstrass': {
      const { own, seeds } = slotsOf(id);
      const schnorr: NobleObject[] =
        id === 'secp256k1' ? [['schnorr', 'nobleSchnorr', `${WITH_SCHNORR}, ${own}, ${seeds}`, 'SecpSchnorr']] : [];
      return [[id, 'nobleEcdsa', `${id}Curve, ${own}, ${seeds}`, 'ECDSA'], ...schnorr];
    }
  }
}

function nobleModule(path: string, members: Record<string, string[]>): ModuleText {
  const objects = Object.entries(members).flatMap(([id, variants]) => nobleObjects(id, variants));
  const distinct = (names: string[]): string => [...new Set(names)].join(', ');
  return {
    code: [
      importing(path, distinct(objects.map(([, maker]) => maker)), COMPAT),
      ...Object.keys(members).map((id) => importingCurve(path, id)),
      ...objects.map(([name, maker, inputs]) => constant(name, `${maker}(${inputs})`)),
    ].join(''),
    types: [
      importing(path, distinct(objects.map(([, , , type]) => `type ${type}`)), `${NOBLE_TYPES}.js`),
      ...objects.map(([name, , , type]) => declared(name, type)),
    ].join(''),
  };
}

/** By path. noble's are apart from curve/, whose pattern would also export them without their .js. */
export const adapterModules = (): [string, ModuleText][] => [
  ['curve/pool.js', passedOn('curve/pool.js', POOL, 'Pools', 'pool/types')],
  ['curve/stream.js', passedOn('curve/stream.js', STREAM, 'Streams', 'stream/types')],
  ['curve/keys.js', keysModule('curve/keys.js')],
  ['curve/compat/tiny-secp256k1.js', tinyModule('curve/compat/tiny-secp256k1.js')],
  ...Object.entries(NOBLE).map(([name, members]): [string, ModuleText] => [
    `noble/${name}.js`,
    nobleModule(`noble/${name}.js`, members),
  ]),
];
