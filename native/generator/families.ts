/** The curve table, grouped into families, each with its operations. */
import { GENERIC_BITS, genericBitsFor } from '../abi/descriptor.ts';
import type { Operations } from '../abi/frame.ts';
import * as everySet from '../abi/operations/index.ts';
import { COMMON_SETS, type Protocol, protocolsOf, type SetName } from '../abi/protocols.ts';
import { isPseudoMersenne } from './arithmetic.ts';
import { curves, type EdwardsRow, type WeierstrassRow } from './curves.ts';
import type { Target } from './engines.ts';
import type { EdwardsFamily, Family, Method, OptionalPart, WeierstrassFamily } from './family.ts';
import { bitLength } from './integers.ts';

const SETS = { ...everySet };
const EVERY_METHOD = [
  'fixed_base',
  'multiply',
  'root',
  'wnaf_vartime',
  'buckets_vartime',
  'key_comb',
  'key_comb_vartime',
] as const;
/** In wasm, wide tables are not worth their memory. */
const WIDE_TABLES = ['key_windows_table', 'key_windows', 'key_windows_vartime'] as const;

/** These have a curve that noble's interface has too. */
const SEEDED = ['p256', 'p384', 'p521', 'secp256k1', 'generic256', 'generic384', 'generic512'];

const SEEDS: OptionalPart = { name: 'seed', sets: ['seed'], methods: [] };

/** These are the sets that the protocols put in a family's own module. */
const ownSets = (protocols: readonly Protocol[]): SetName[] =>
  protocols.flatMap(({ part, operations }) => (part ? [] : operations));

const partsOf = (protocols: readonly Protocol[]): OptionalPart[] =>
  protocols.flatMap(({ part, operations }) => (part ? { ...part, sets: operations } : []));

const withParts = (sets: readonly SetName[], optional: readonly OptionalPart[]) => ({
  sets,
  optional,
  allSets: [...new Set([...sets, ...optional.flatMap((part) => part.sets)])],
});

function edwardsFamily(edwards: EdwardsRow): EdwardsFamily {
  const { p, eddsa, field_degree: degree } = edwards;
  const partner = curves.find((row) => row.id === edwards.partner?.id);
  const montgomery = partner?.form === 'montgomery' ? partner : undefined;
  if (edwards.partner && !montgomery) throw new Error(`${edwards.id} has no Montgomery partner in the table`);
  const size = (degree ?? 1) * Math.ceil(bitLength(p) / 8);
  const name = (montgomery ?? edwards).id;
  const protocols = protocolsOf('edwards', edwards.id);
  const sets: SetName[] = [
    ...COMMON_SETS,
    'edwardsKey',
    eddsa ? 'edwardsAsMontgomery' : 'edwardsEcdh',
    ...ownSets(protocols),
  ];
  if (montgomery) sets.push('montgomeryKey', ...ownSets(protocolsOf('montgomery', montgomery.id)));
  // The Edwards form adds points without an engine.
  const parts = partsOf(protocols).map((part) => ({ ...part, methods: part.methods.filter((each) => each !== 'add') }));
  return {
    kind: 'edwards',
    name,
    module: name,
    curves: montgomery ? [montgomery, edwards] : [edwards],
    montgomery,
    edwards,
    field: degree ? { quadratic: p } : p,
    size,
    scalarSize: size + Number(bitLength(p) % 8 === 0),
    coordinates: 4,
    hashes: [eddsa?.hash ?? 'shake256'],
    methods: montgomery ? ['ladder', ...EVERY_METHOD] : EVERY_METHOD,
    ...withParts(sets, parts),
  };
}

function weierstrassFamily(name: string, rows: WeierstrassRow[], field: bigint | number): WeierstrassFamily {
  const row = typeof field === 'bigint' ? rows[0] : undefined;
  const schemeBits = row ? 64 * Math.ceil(bitLength(row.p | row.r) / 64) : Number(field);
  const size = 8 * Math.ceil(schemeBits / 64);
  const protocols = protocolsOf('weierstrass', ...rows.map(({ id }) => id));
  return {
    kind: 'weierstrass',
    name,
    module: name,
    curves: rows,
    field,
    shape: row?.a === 0n ? 'zero' : row && row.a === row.p - 3n ? 'minusThree' : 'general',
    schemeBits,
    size,
    scalarSize: size,
    coordinates: 3,
    hashes: ['sha256', 'sha1', 'sha224', 'sha384', 'sha512', ...protocols.flatMap(({ hashes = [] }) => hashes)],
    methods: [...EVERY_METHOD, 'add', 'key_table'],
    ...withParts(
      [...COMMON_SETS, 'weierstrassKey', ...ownSets(protocols)],
      [...(SEEDED.includes(name) ? [SEEDS] : []), ...partsOf(protocols)],
    ),
  };
}

/** A field of its own pays where the prime has a shape or the curve an endomorphism; not on a curve that is withdrawn. */
const isTuned = ({ p, glv, status }: WeierstrassRow): boolean =>
  glv !== undefined || (status !== 'legacy' && (isPseudoMersenne(p) || (p + 1n) % 2n ** 32n === 0n));

const weierstrassRows = curves.filter((row) => row.form === 'weierstrass');

export const edwardsFamilies: readonly EdwardsFamily[] = curves
  .filter((row) => row.form === 'edwards')
  .map(edwardsFamily);

export const weierstrassFamilies: readonly WeierstrassFamily[] = [
  ...weierstrassRows.filter(isTuned).map((row) => weierstrassFamily(row.id, [row], row.p)),
  ...GENERIC_BITS.map((bits) => {
    const rows = weierstrassRows.filter((row) => !isTuned(row) && genericBitsFor(row) === bits);
    return weierstrassFamily(`generic${bits}`, rows, bits);
  }),
];

export const families: readonly Family[] = [...edwardsFamilies, ...weierstrassFamilies];

/** The addon has every set and method of a family, and a wasm module only its own. */
export const setsOn = ({ sets, allSets }: Family, target: Target): readonly SetName[] =>
  target === 'wasm' ? sets : allSets;

export const methodsOn = ({ methods, optional }: Family, target: Target): readonly Method[] =>
  target === 'wasm' ? methods : [...new Set([...methods, ...WIDE_TABLES, ...optional.flatMap((part) => part.methods)])];

export const operationTable = (family: Family, sets = family.allSets): Operations =>
  Object.assign({}, ...sets.map((set) => SETS[`${set}Operations`](family)));

export const codeOf = (family: Family, operation: string): number =>
  Object.keys(operationTable(family)).indexOf(operation);

/** The family itself, and then each optional part as a family with nothing else. */
export const wasmModulesOf = (family: Family): Family[] => [
  family,
  ...family.optional.map(({ name, sets, methods }) => ({ ...family, module: `${family.name}_${name}`, methods, sets })),
];

export function familyOf(id: string): Family {
  const family = families.find((each) => each.name === id || each.curves.some((row) => row.id === id));
  if (!family) throw new Error(`no curve is called ${id}; the table has ${curves.map((row) => row.id).join(', ')}`);
  return family;
}
