/** `Point`, `Scalar` and hashing to points, on every group that a peer has. */
import { secp256k1 as libauth } from '@bitauth/libauth';
import { pippenger } from '@noble/curves/abstract/curve.js';
import * as tiny from 'tiny-secp256k1';
import type { Affine, H2CHasher, RistrettoHasher, WeierstrassPointCons } from '../../ts/compat/noble/types.ts';
import type { CurveGroup } from '../../ts/scheme/hashing/types.ts';
import type { RistrettoGroup } from '../../ts/scheme/ristretto/types.ts';
import type { Curve, WeierstrassCurve } from '../../ts/types.ts';
import { DST } from '../inputs.ts';
import { nobleCurves } from '../peers/noble.ts';
import { noble, referee, secp256k1Addon, sodium, sodiumNative, written } from './libraries.ts';
import { type Calls, drawn, LARGE, longMessage, remembered, type Side, type Subject, side } from './subject.ts';

/** A group has those of these members that its form allows. */
type Group = CurveGroup<WeierstrassCurve> & Pick<RistrettoGroup, 'Point'>;

/** Two scalars, two encoded points, and bytes to hash or reduce. */
export type GroupInput = Record<'a' | 'b' | 'first' | 'second' | 'message' | 'wide', Uint8Array>;

export const groupInputs = (entry: string, id: string): ((index: number) => GroupInput) =>
  remembered(() => {
    const { Point, Scalar } = referee<Curve>(entry, id);
    const [first, second] = [0, 1].map(() => Point.BASE.multiply(Scalar.random()).toBytes());
    const [message, wide] = [32, 2 * Scalar.length].map(drawn);
    return { a: Scalar.random(), b: Scalar.random(), first, second, message, wide };
  });

interface Point {
  add(other: this): this;
  subtract(other: this): this;
  double(): this;
  negate(): this;
  equals(other: this): boolean;
  is0(): boolean;
  clearCofactor(): this;
  isTorsionFree(): boolean;
  multiply(k: never): this;
  multiplyUnsafe(k: never): this;
  toAffine(): object;
  toBytes(compressed?: boolean): Uint8Array;
}

interface PointClass<P> {
  readonly BASE: P;
  fromBytes(bytes: Uint8Array): P;
  fromAffine(affine: Affine): P;
}

/** `k` is the scalar in the form that the library takes. */
export function pointOperands<P extends Point>(Point: PointClass<P>, input: GroupInput, k: unknown) {
  const [p, q] = [input.first, input.second].map((bytes) => Point.fromBytes(bytes));
  return { ...input, Point, p, q, k: k as never, affine: ('fromAffine' in Point && p.toAffine()) as Affine };
}

/** What we, our adapter and noble spell alike. A sum is projective in each, so some rows finish a fresh one. */
export const POINT_CALLS: Calls<ReturnType<typeof pointOperands<Point>>> = {
  'Point.fromBytes': ({ Point, first }) => Point.fromBytes(first),
  'Point.fromAffine': ({ Point, affine }) => Point.fromAffine(affine),
  'Point#toBytes': ({ p }) => p.toBytes(),
  'Point#toBytes, of a sum': ({ p, q }) => p.add(q).toBytes(),
  'Point#toAffine': ({ p }) => p.toAffine(),
  'Point#equals': ({ p, q }) => p.equals(q),
  'Point#is0': ({ p }) => p.is0(),
  'Point#add': ({ p, q }) => p.add(q),
  'Point#subtract': ({ p, q }) => p.subtract(q),
  'Point#double': ({ p }) => p.double(),
  'Point#negate': ({ p }) => p.negate(),
  'Point#clearCofactor': ({ p }) => p.clearCofactor(),
  'Point#isTorsionFree': ({ p }) => p.isTorsionFree(),
  'Point#multiply': ({ p, k }) => p.multiply(k),
  'Point#multiply, of the base': ({ Point, k }) => Point.BASE.multiply(k),
  'Point#multiplyUnsafe': ({ p, k }) => p.multiplyUnsafe(k),
  'Point#multiplyUnsafe, by 1000': ({ p }) => p.multiplyUnsafe(1000n as never),
};

/** noble's sums of many terms take too long to time on every curve. */
const WITH_SUMS = ['ed25519', 'secp256k1', 'ristretto255'];

const manyOf = <T>(one: T, other: T): T[] => Array.from({ length: LARGE.items }, (_, i) => (i % 2 ? one : other));

/** Distinct terms: the multiples of `p`, and the powers of `k`. */
function termsOf<P extends Point, K>(p: P, k: K, times: (a: K, b: K) => K): [points: P[], scalars: K[]] {
  const [points, scalars] = [manyOf(p, p), manyOf(k, k)];
  for (let i = 1; i < LARGE.items; i++) [points[i], scalars[i]] = [points[i - 1].add(p), times(scalars[i - 1], k)];
  return [points, scalars];
}

function ourSide(group: Group, inputs: (index: number) => GroupInput): Side {
  const { Point, Scalar } = group;
  const points = (i: number) => pointOperands(Point as WeierstrassCurve['Point'], inputs(i), inputs(i).a);
  const options = { dst: DST };
  return {
    ...side(points, POINT_CALLS),
    ...side((i) => termsOf(points(i).p, inputs(i).a, Scalar.multiply), {
      'Point.msm, 2 terms': ([[p, q], [a, b]]) => Point.msm([p, q], [a, b]),
      'Point.msm, 64 terms': (terms) => Point.msm(...terms),
    }),
    ...side(inputs, {
      'Scalar.random': () => Scalar.random(),
      'Scalar.reduce': ({ wide }) => Scalar.reduce(wide),
      'Scalar.add': ({ a, b }) => Scalar.add(a, b),
      'Scalar.subtract': ({ a, b }) => Scalar.subtract(a, b),
      'Scalar.multiply': ({ a, b }) => Scalar.multiply(a, b),
      'Scalar.negate': ({ a }) => Scalar.negate(a),
      'Scalar.invert': ({ a }) => Scalar.invert(a),
      'Scalar.equals': ({ a, b }) => Scalar.equals(a, b),
      'Scalar.isZero': ({ a }) => Scalar.isZero(a),
      'Scalar.isValid': ({ a }) => Scalar.isValid(a),
      hashToCurve: ({ message }) => group.hashToCurve(message, options),
      'hashToCurve, 64 kB': () => group.hashToCurve(longMessage, options),
      encodeToCurve: ({ message }) => group.encodeToCurve(message, options),
      hashToScalar: ({ message }) => group.hashToScalar(message, options),
      'Point.fromUniformBytes': ({ wide }) => Point.fromUniformBytes(wide),
      // libsodium and libsecp256k1 take and give encodings, so in these rows we do too.
      'Point.fromUniformBytes, encoded': ({ wide }) => Point.fromUniformBytes(wide).toBytes(),
      'Point#add, encoded': ({ first, second }) => Point.fromBytes(first).add(Point.fromBytes(second)).toBytes(),
      'Point#subtract, encoded': ({ first, second }) =>
        Point.fromBytes(first).subtract(Point.fromBytes(second)).toBytes(),
      'Point#negate, encoded': ({ first }) => Point.fromBytes(first).negate().toBytes(),
      'Point#multiply, encoded': ({ first, a }) => Point.fromBytes(first).multiply(a).toBytes(),
      'Point#multiply, of the base, encoded': ({ a }) => Point.BASE.multiply(a).toBytes(),
      'Point#isTorsionFree, encoded': ({ first }) => Point.fromBytes(first).isTorsionFree(),
    }),
  };
}

/** noble gets its scalars as bigints, already read. */
function nobleSide(id: string, inputs: (index: number) => GroupInput): Side {
  const { Point } = noble[id] as { Point: WeierstrassPointCons };
  const { Fn } = Point;
  const hasher = noble[`${id}_hasher`] as H2CHasher<WeierstrassPointCons> & RistrettoHasher;
  const numberOf = (bytes: Uint8Array): bigint =>
    BigInt(`0x${(Fn.isLE ? Buffer.from(bytes).reverse() : Buffer.from(bytes)).toString('hex')}`);
  const numbers = (i: number) => {
    const { a, b, wide, message } = inputs(i);
    return { a: numberOf(a), b: numberOf(b), number: numberOf(wide), wide, message };
  };
  const points = (i: number) => pointOperands(Point, inputs(i), numbers(i).a);
  const asBytes = (answer: unknown): unknown => (typeof answer === 'bigint' ? Fn.toBytes(answer) : answer);
  const sum = pippenger as unknown as (group: object, points: Point[], scalars: bigint[]) => Point;
  const options = { DST };
  const scalarCalls: Calls<ReturnType<typeof numbers>> = {
    'Scalar.reduce': ({ number }) => Fn.create(number),
    'Scalar.add': ({ a, b }) => Fn.add(a, b),
    'Scalar.subtract': ({ a, b }) => Fn.sub(a, b),
    'Scalar.multiply': ({ a, b }) => Fn.mul(a, b),
    'Scalar.negate': ({ a }) => Fn.neg(a),
    'Scalar.invert': ({ a }) => Fn.inv(a),
    'Scalar.equals': ({ a, b }) => Fn.eql(a, b),
    'Scalar.isZero': ({ a }) => Fn.is0(a),
    'Scalar.isValid': ({ a }) => Fn.isValid(a),
    hashToCurve: ({ message }) => hasher.hashToCurve(message, options),
    'hashToCurve, 64 kB': () => hasher.hashToCurve(longMessage, options),
    encodeToCurve: ({ message }) => hasher.encodeToCurve(message, options),
    hashToScalar: ({ message }) => hasher.hashToScalar(message, options),
    'Point.fromUniformBytes': ({ wide }) => hasher.deriveToCurve(wide),
  };
  const { Signature, utils } = noble[id] as { Signature?: object; utils: { randomSecretKey(): Uint8Array } };
  return {
    ...side(points, POINT_CALLS),
    ...side(numbers, scalarCalls, asBytes),
    ...(Signature && side(inputs, { 'Scalar.random': () => utils.randomSecretKey() })),
    ...(WITH_SUMS.includes(id) &&
      side((i) => termsOf(points(i).p, numbers(i).a, (a, b) => Fn.mul(a, b)), {
        'Point.msm, 2 terms': ([[p, q], [a, b]]) =>
          Signature ? p.mulAddUnsafe(a, q, b) : p.multiplyUnsafe(a).add(q.multiplyUnsafe(b)),
        'Point.msm, 64 terms': (terms) => sum(Point, ...terms),
      })),
  };
}

/** Each row's function in libsodium, after `crypto_`, and the operands that it takes. */
const SODIUM: Readonly<Record<string, readonly [name: string, ...operands: (keyof GroupInput)[]]>> = {
  'Scalar.random': ['core_*_scalar_random'],
  'Scalar.reduce': ['core_*_scalar_reduce', 'wide'],
  'Scalar.add': ['core_*_scalar_add', 'a', 'b'],
  'Scalar.subtract': ['core_*_scalar_sub', 'a', 'b'],
  'Scalar.multiply': ['core_*_scalar_mul', 'a', 'b'],
  'Scalar.negate': ['core_*_scalar_negate', 'a'],
  'Scalar.invert': ['core_*_scalar_invert', 'a'],
  'Point.fromUniformBytes, encoded': ['core_*_from_hash', 'wide'],
  'Point#add, encoded': ['core_*_add', 'first', 'second'],
  'Point#subtract, encoded': ['core_*_sub', 'first', 'second'],
  'Point#isTorsionFree, encoded': ['core_*_is_valid_point', 'first'],
  'Point#multiply, encoded': ['scalarmult_*!', 'a', 'first'],
  'Point#multiply, of the base, encoded': ['scalarmult_*_base!', 'a'],
};

/** sodium-native has no ristretto255, but that group's scalars are Ed25519's. */
function sodiumSides(id: string, inputs: (index: number) => GroupInput): Record<string, Side> {
  const [portable, native]: Record<string, Side[string]>[] = [{}, {}];
  for (const [row, [pattern, ...names]] of Object.entries(SODIUM)) {
    const nameOn = (group: string): string =>
      `crypto_${pattern.replace('*', group).replace('!', group === 'ed25519' ? '_noclamp' : '')}`;
    const call = Reflect.get(sodium, nameOn(id)) as (...bytes: Uint8Array[]) => unknown;
    const operands = (i: number): Uint8Array[] => names.map((name) => Buffer.from(inputs(i)[name]));
    Object.assign(portable, side(operands, { [row]: (bytes) => call(...bytes) }));
    const [name, out] = [nameOn(row.startsWith('Scalar') ? 'ed25519' : id), Buffer.alloc(32)];
    const run = (bytes: Uint8Array[]): unknown =>
      name.endsWith('valid_point') ? sodiumNative[name](...bytes) : written(name, out, ...bytes);
    if (name in sodiumNative) Object.assign(native, side(operands, { [row]: run }));
  }
  return { 'libsodium.js': portable, 'sodium-native': native };
}

/** The addon changes a secret key in place, so it gets a copy. */
const secp256k1Sides = (inputs: (index: number) => GroupInput): Record<string, Side> => ({
  secp256k1: side(inputs, {
    'Scalar.add': ({ a, b }) => secp256k1Addon.privateKeyTweakAdd(a.slice(), b),
    'Scalar.multiply': ({ a, b }) => secp256k1Addon.privateKeyTweakMul(a.slice(), b),
    'Point#add, encoded': ({ first, second }) => secp256k1Addon.publicKeyCombine([first, second]),
    'Point#negate, encoded': ({ first }) => secp256k1Addon.publicKeyNegate(first),
    'Point#multiply, encoded': ({ first, a }) => secp256k1Addon.publicKeyTweakMul(first, a),
    'Point#multiply, of the base, encoded': ({ a }) => secp256k1Addon.publicKeyCreate(a),
  }),
  libauth: side(inputs, {
    'Point#multiply, encoded': ({ first, a }) => libauth.mulTweakPublicKeyCompressed(first, a),
    'Point#multiply, of the base, encoded': ({ a }) => libauth.derivePublicKeyCompressed(a),
  }),
  'tiny-secp256k1': side(inputs, { 'Point#add, encoded': ({ first, second }) => tiny.pointAdd(first, second) }),
});

function groupSubject(id: string): Subject {
  const entry = `${id}_hasher` in noble ? `group/${id}` : id;
  const inputs = groupInputs(entry, id);
  const others =
    id === 'secp256k1' ? secp256k1Sides(inputs) : id.endsWith('255') || id === 'ed25519' ? sodiumSides(id, inputs) : {};
  return {
    name: id,
    entry,
    member: id,
    ours: (group: Group) => ourSide(group, inputs),
    peers: { noble: nobleSide(id, inputs), ...others },
    judges: { 'Scalar.random': (k: Uint8Array) => referee<Curve>(entry, id).Scalar.isValid(k) },
  };
}

/** The peers multiply only by a clamped key, so we get the same number mod r. None of them checks the order of u. */
function montgomerySubject(id: 'x25519' | 'x448'): Subject {
  const inputs = remembered(() => {
    const { keygen, Scalar } = referee<Curve>(id, id);
    const { secretKey } = keygen();
    secretKey[0] &= id === 'x25519' ? 0xf8 : 0xfc;
    secretKey[secretKey.length - 1] = id === 'x25519' ? 0x40 | (secretKey[31] & 0x3f) : 0x80 | secretKey[55];
    return { key: Buffer.from(secretKey), k: Scalar.reduce(secretKey), u: Buffer.from(keygen().publicKey) };
  });
  type Multiply = (key: Uint8Array, u: Uint8Array) => Uint8Array;
  const peer = (multiply: Multiply, ofBase: (key: Uint8Array) => Uint8Array): Side =>
    side(inputs, {
      'Point#multiply': ({ key, u }) => multiply(key, u),
      'Point#multiply, of the base': ({ key }) => ofBase(key),
    });
  const theirs = noble[id] as { scalarMult: Multiply; scalarMultBase(key: Uint8Array): Uint8Array };
  const out = Buffer.alloc(32);
  const sodiums = {
    'libsodium.js': peer(sodium.crypto_scalarmult, sodium.crypto_scalarmult_base),
    'sodium-native': peer(
      (key, u) => written('crypto_scalarmult', out, key, u),
      (key) => written('crypto_scalarmult_base', out, key),
    ),
  };
  return {
    name: id,
    entry: id,
    member: id,
    ours: ({ Point }: Curve) =>
      side((i) => ({ k: inputs(i).k, p: Point.fromBytes(inputs(i).u) }), {
        'Point#multiply': ({ p, k }) => p.multiply(k).toBytes(),
        'Point#multiply, of the base': ({ k }) => Point.BASE.multiply(k).toBytes(),
      }),
    peers: { noble: peer(theirs.scalarMult, theirs.scalarMultBase), ...(id === 'x25519' && sodiums) },
  };
}

export const groupSubjects: readonly Subject[] = [
  ...[...Object.keys(nobleCurves), 'ristretto255', 'decaf448'].map(groupSubject),
  ...(['x25519', 'x448'] as const).map(montgomerySubject),
];
