/** The entry points for key files, pools, streams, OPRFs, `explain`, and other libraries' interfaces. */
import { readFileSync } from 'node:fs';
import { type CurveRow, curves } from '../../native/generator/curves.ts';
import { familyOf } from '../../native/generator/families.ts';
import { hex } from '../../native/generator/integers.ts';
import { SUITES } from '../../native/generator/suites.ts';
import { fingerprintOf } from '../../ts/key-files/fingerprint.ts';
import { groupPath, PROTOCOL_TYPES, PROTOCOLS } from './group-entries.ts';
import {
  bigints,
  constant,
  curvePath,
  declared,
  importing,
  type ModuleText,
  slotsIn,
  specifier,
} from './module-text.ts';
import { fromRoot } from './paths.ts';

const KEY_FILES = 'curvelanes-key-files.js';
const COMPAT = 'curvelanes-compat.js';
const POOL = 'curvelanes-pool.js';
const STREAM = 'curvelanes-stream.js';
const EXPLAIN = 'curvelanes-explain.js';

/** What these entry points import, and its source. */
export const ADAPTER_BUNDLES = {
  [KEY_FILES]: 'ts/key-files/index.ts',
  [COMPAT]: 'ts/compat/index.ts',
  [POOL]: 'ts/pool/index.ts',
  [STREAM]: 'ts/stream/index.ts',
  [EXPLAIN]: 'ts/explain/index.ts',
  [PROTOCOLS]: 'ts/scheme/index.ts',
};

const [KEY_TYPES, TINY_TYPES, NOBLE_TYPES] = ['key-files/types', 'compat/tiny-types', 'compat/noble/types'];

/** Under ts/, and at the same paths in each flavour. */
export const ADAPTER_TYPES = [
  KEY_TYPES,
  TINY_TYPES,
  NOBLE_TYPES,
  'pool/types',
  'stream/types',
  'explain/types',
  PROTOCOL_TYPES,
  'scheme/sm2dsa/types',
];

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

function explainModule(path: string): ModuleText {
  const library = '{ importKey, pairs: [[secp256k1, schnorr], [sm2, sm2dsa]] }';
  const { code, types } = functionsOf(path, `explainer(${library})`, 'Explanations', 'explain/types');
  const imports = [
    importing(path, 'explainer', EXPLAIN),
    importing(path, 'importKey', 'curve/keys.js'),
    importing(path, 'schnorr, secp256k1', curvePath(rowOf('secp256k1'))),
    importing(path, 'sm2, sm2dsa', curvePath(rowOf('sm2'))),
  ];
  return { code: imports.join('') + code, types };
}

/** The curve's slot in its family's own module, and on a Weierstrass curve in the one for seeds. */
const slotsOf = (id: string, path = '') => slotsIn(path, id, rowOf(id).form === 'weierstrass' ? ['', 'seed'] : ['']);

/** The curve as `<id>Curve`, with what else an adapter of its form needs. */
function importingCurve(path: string, id: string): string {
  const row = rowOf(id);
  const names = `${id} as ${id}Curve${id === 'secp256k1' ? ', schnorr as bip340' : ''}`;
  return importing(path, names, curvePath(row)) + (row.form === 'montgomery' ? '' : slotsOf(id, path).imports);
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
        `${id}Curve, ${slotsOf(id).slots[0]}, '${variant}'`,
        'EdDSA',
      ]);
    case 'montgomery':
      return [[id, 'nobleMontgomery', `${id}Curve`, 'MontgomeryECDH']];
    case 'weierstrass': {
      const [own, seeds] = slotsOf(id).slots;
      const schnorr: NobleObject[] =
        id === 'secp256k1' ? [['schnorr', 'nobleSchnorr', `${WITH_SCHNORR}, ${own}, ${seeds}`, 'SecpSchnorr']] : [];
      return [[id, 'nobleEcdsa', `${id}Curve, ${own}, ${seeds}`, 'ECDSA'], ...schnorr];
    }
  }
}

/** How the identifiers of RFC 9380's suites begin. */
const SUITE_NAMES: Readonly<Record<string, string>> = {
  p256: 'P256_XMD:SHA-256_SSWU_',
  p384: 'P384_XMD:SHA-384_SSWU_',
  p521: 'P521_XMD:SHA-512_SSWU_',
  secp256k1: 'secp256k1_XMD:SHA-256_SSWU_',
  ed25519: 'edwards25519_XMD:SHA-512_ELL2_',
  ed448: 'edwards448_XOF:SHAKE256_ELL2_',
  ristretto255: 'ristretto255_XMD:SHA-512_R255MAP_',
  decaf448: 'decaf448_XOF:SHAKE256_D448MAP_',
};

/** A curve's hasher, and its group of prime order with that group's OPRF. Each group is imported as `<id>Group`. */
function nobleProtocols(id: string): { groups: string[]; objects: NobleObject[] } {
  if (!(id in SUITE_NAMES)) return { groups: [], objects: [] };
  const { form, p, r } = rowOf(id);
  const { ristretto, oprf } = SUITES[familyOf(id).name];
  const prime = ristretto ?? id;
  const Class = form === 'edwards' ? 'EdwardsPointCons' : 'WeierstrassPointCons';
  const objects: NobleObject[] = [
    [`${id}_hasher`, 'nobleHasher', `${id}Group, '${SUITE_NAMES[id]}'`, `H2CHasher<${Class}>`],
  ];
  if (oprf) objects.push([`${prime}_oprf`, 'nobleOprf', `${prime}Group, '${oprf}', { oprf, voprf, poprf }`, 'OPRF']);
  if (ristretto) {
    const inputs = `${prime}Group, ${bigints({ p, r })}`;
    objects.push(
      [prime, 'nobleRistretto', inputs, 'Ristretto'],
      [`${prime}_hasher`, 'nobleRistrettoHasher', `${inputs}, '${SUITE_NAMES[prime]}'`, 'RistrettoHasher'],
    );
  }
  return { groups: [...new Set([id, prime])], objects };
}

function nobleModule(path: string, members: Record<string, string[]>): ModuleText {
  const protocols = Object.keys(members).map(nobleProtocols);
  const objects = [
    ...Object.entries(members).flatMap(([id, variants]) => nobleObjects(id, variants)),
    ...protocols.flatMap((each) => each.objects),
  ];
  const makers = [...new Set(objects.map(([, maker]) => maker))];
  const types = new Set(objects.flatMap(([, , , type]) => type.match(/\w+/g) ?? []));
  return {
    code: [
      importing(path, makers.join(', '), COMPAT),
      makers.includes('nobleOprf') ? importing(path, 'oprf, poprf, voprf', PROTOCOLS) : '',
      ...Object.keys(members).map((id) => importingCurve(path, id)),
      ...protocols.flatMap(({ groups }) => groups.map((id) => importing(path, `${id} as ${id}Group`, groupPath(id)))),
      ...objects.map(([name, maker, inputs]) => constant(name, `${maker}(${inputs})`)),
    ].join(''),
    types: [
      importing(path, Array.from(types, (type) => `type ${type}`).join(', '), `${NOBLE_TYPES}.js`),
      ...objects.map(([name, , , type]) => declared(name, type)),
    ].join(''),
  };
}

/** By path. noble's are apart from curve/, whose pattern would also export them without their .js. */
export const adapterModules = (): [string, ModuleText][] => [
  ['curve/pool.js', passedOn('curve/pool.js', POOL, 'Pools', 'pool/types')],
  ['curve/stream.js', passedOn('curve/stream.js', STREAM, 'Streams', 'stream/types')],
  ['curve/oprf.js', passedOn('curve/oprf.js', PROTOCOLS, 'Oprfs', PROTOCOL_TYPES)],
  ['curve/keys.js', keysModule('curve/keys.js')],
  ['curve/explain.js', explainModule('curve/explain.js')],
  ['curve/compat/tiny-secp256k1.js', tinyModule('curve/compat/tiny-secp256k1.js')],
  ...Object.entries(NOBLE).map(([name, members]): [string, ModuleText] => [
    `noble/${name}.js`,
    nobleModule(`noble/${name}.js`, members),
  ]),
];
