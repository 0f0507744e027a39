/**
 * The protocols. The generator reads here what to compile into each family, and the build what to export. A protocol's
 * calls and types are in ts/scheme/<name>/. docs/architecture.md says how to add one.
 */
import type { HASH } from './frame.ts';
import type * as sets from './operations/index.ts';

export type SetName = keyof typeof sets extends `${infer Name}Operations` ? Name : never;

/** Every family has these sets, whatever its protocols. */
export const COMMON_SETS = ['scalar', 'point', 'hash'] as const;

type PartMethod = 'add' | 'fixed_base' | 'multiply' | 'inverse_root' | 'wnaf_vartime' | 'buckets_vartime';

export interface Protocol {
  /** The name of its folder. */
  readonly name: string;
  /** What messages and the manual call it. */
  readonly title: string;
  /** The ids of its curves. The name of a form stands for every curve of that form. */
  readonly curves: readonly string[];
  readonly operations: readonly SetName[];
  /** The hash functions that it needs beside those of a Weierstrass family. */
  readonly hashes?: readonly (keyof typeof HASH)[];
  /** With an optional part, its operations and these methods of the engines are a wasm module of their own. */
  readonly part?: { readonly name: string; readonly methods: readonly PartMethod[] };
  /**
   * Where a program finds it:
   * - `member`: its calls are members of the curve's object, which ts/curve/ puts together;
   * - `curve`: the curve's entry point exports it under its name;
   * - `group`: `curvelanes/group/` has an entry point for each of its curves;
   * - `own`: ts/entries/<name>.ts is its entry point.
   */
  readonly entry: 'member' | 'curve' | 'group' | 'own';
  /** A `curve` or `group` entry exports what `maker` of calls.ts gives, which has the `type` of types.ts. */
  readonly exports?: { readonly maker: string; readonly type: string; readonly inRoot?: true };
  /** A `curve` entry is a scheme of signatures. `explain` tries these options of its `verify`. */
  readonly verifyOptions?: readonly string[];
}

/** The order of the rows gives the operations their codes. */
export const PROTOCOLS: readonly Protocol[] = [
  // Its operations are in each form's set for keys.
  { name: 'ecdh', title: 'ECDH', curves: ['weierstrass', 'edwards', 'montgomery'], operations: [], entry: 'member' },
  { name: 'ecdsa', title: 'ECDSA', curves: ['weierstrass'], operations: ['ecdsa'], entry: 'member' },
  { name: 'eddsa', title: 'EdDSA', curves: ['edwards'], operations: ['eddsa'], entry: 'member' },
  { name: 'xeddsa', title: 'XEdDSA', curves: ['montgomery'], operations: ['xeddsa'], entry: 'member' },
  {
    name: 'schnorr',
    title: 'BIP 340',
    curves: ['secp256k1'],
    operations: ['schnorr'],
    entry: 'curve',
    exports: { maker: 'bip340', type: 'Schnorr', inRoot: true },
  },
  {
    name: 'sm2dsa',
    title: 'SM2',
    curves: ['sm2'],
    operations: ['sm2dsa'],
    hashes: ['sm3'],
    entry: 'curve',
    exports: { maker: 'sm2Signatures', type: 'Sm2dsa' },
    verifyOptions: ['format', 'id'],
  },
  {
    name: 'hashing',
    title: 'RFC 9380',
    curves: ['p256', 'p384', 'p521', 'secp256k1', 'x25519', 'ed25519', 'x448', 'ed448'],
    operations: ['expand', 'map'],
    part: { name: 'map', methods: ['inverse_root', 'add'] },
    entry: 'group',
    exports: { maker: 'curveGroup', type: 'CurveGroup' },
  },
  {
    name: 'ristretto',
    title: 'RFC 9496',
    curves: ['ed25519', 'ed448'],
    // The part has all that ristretto255 or decaf448 needs, so that its bundle has nothing of the curves.
    operations: [...COMMON_SETS, 'seed', 'expand', 'ristretto'],
    part: { name: 'ristretto', methods: ['fixed_base', 'multiply', 'inverse_root', 'wnaf_vartime', 'buckets_vartime'] },
    entry: 'group',
    exports: { maker: 'ristrettoGroup', type: 'RistrettoGroup' },
  },
  // It runs on the group that its caller passes.
  { name: 'oprf', title: 'RFC 9497', curves: [], operations: [], entry: 'own' },
];

/** Gives the protocols of any of these curves and forms, in the table's order. */
export const protocolsOf = (...idsAndForms: string[]): Protocol[] =>
  PROTOCOLS.filter(({ curves }) => curves.some((each) => idsAndForms.includes(each)));
