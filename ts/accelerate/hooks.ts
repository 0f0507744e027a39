/**
 * What noble's spliced source calls. Each hook gives the answer that noble's own code would, or nothing: then that code
 * runs. They use only the public API, and throw nothing of their own.
 *
 * noble's code is far slower, so a clock shows whether a hook answered. A hook on secrets therefore answers for every
 * valid scalar and point, however small. It declines only what is invalid, or for a public reason.
 */
import { bigintToBytes, bytesToBigint, fromBigEndian, toBigEndian } from '../bytes.ts';
import { reasonOf } from '../errors.ts';
import type { Schnorr } from '../scheme/schnorr/types.ts';
import type { EdwardsCurve, EdwardsPoint, HashName, MontgomeryCurve, WeierstrassCurve } from '../types.ts';
import { type Group, isLargeScalar, isScalar, lift, type Tell, wiping } from './attempt.ts';
import type { Affine } from './group-hooks.ts';

/** Its projective coordinates have other names before 1.9.3. */
type NoblePoint = { toAffine(): Affine } & Partial<
  Record<'X' | 'Y' | 'Z' | 'T' | 'px' | 'py' | 'pz' | 'ex' | 'ey' | 'ez' | 'et', bigint>
>;

interface NobleClass {
  new (...coordinates: never[]): NoblePoint;
  readonly BASE: NoblePoint;
  readonly ZERO: NoblePoint;
  fromAffine(affine: Affine): NoblePoint;
}

interface Signing {
  readonly key: bigint;
  readonly digest: bigint;
  readonly lowS: unknown;
  readonly callersBits2int: unknown;
  bits2int(bytes: Uint8Array): bigint;
}

type Constants = Partial<Record<'n' | 'h' | 'a' | 'b' | 'd', bigint>>;
type Hmac = (key: Uint8Array, message: Uint8Array) => Uint8Array;
type Clamp = (scalar: Uint8Array) => Uint8Array;
/** A field's curves, in the order of fields.ts. */
type Curves = readonly [Group, (Schnorr | MontgomeryCurve)?];

/** By prime. */
export const suppliers = /* @__PURE__ */ new Map<bigint, () => Curves>();

/** For a bundle, which then has a field's curves only if it keeps noble's constant `p`. */
export function supply(p: bigint, curves: Curves): bigint {
  suppliers.set(p, () => curves);
  return p;
}

const SECP256K1_PRIME = 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2fn;
const ENTROPY_BYTES = 32;

/** RFC 4231's first case, and how each hash's answer to it begins. */
const HMAC_CASE = { key: 0x0b, keyBytes: 20, text: 'Hi There' };
const HMAC_ANSWERS: readonly [HashName, bytes: number, start: bigint][] = [
  ['sha256', 32, 0xb0344c61d8db3853n],
  ['sha384', 48, 0xafd03944d8489562n],
  ['sha512', 64, 0x87aa7cdea5ef619dn],
];

function hashOf(hmac: Hmac): (typeof HMAC_ANSWERS)[number] | undefined {
  const answer = hmac(new Uint8Array(HMAC_CASE.keyBytes).fill(HMAC_CASE.key), new TextEncoder().encode(HMAC_CASE.text));
  const start = fromBigEndian(answer.subarray(0, 8));
  return HMAC_ANSWERS.find(([, bytes, known]) => bytes === answer.length && known === start);
}

function isSameCurve(curve: Group, { n, h, a, b, d }: Constants, base: Affine): boolean {
  const { p, r, ...ours } = curve.params as Group['params'] & Constants;
  const { x, y } = curve.Point.BASE.toAffine();
  // Early releases write Ed25519's a as −1.
  const isSameA = a === ours.a || a === ours.a - p;
  return n === r && h === ours.h && isSameA && b === ours.b && d === ours.d && base.x === x && base.y === y;
}

/** It is true while `withoutAdd` runs. Each of noble's modules has its own hooks, so they share it here. */
let isAddPaused = false;

/** Gives the hooks for one copy of noble. */
export function hooksFor(tell: Tell = () => {}) {
  const classes = new WeakMap<NobleClass, { p: bigint; parameters: Constants; isOurs?: boolean; base?: NoblePoint }>();
  const hashes = new WeakMap<Hmac, ReturnType<typeof hashOf>>();
  const clamps = new WeakMap<Clamp, boolean>();
  const opened = new Map<bigint, Curves | undefined>();

  function open(p: bigint): Curves | undefined {
    try {
      const curves = suppliers.get(p)?.();
      if (!curves) tell(`no curve is accelerated on the field of 0x${p.toString(16)}`);
      curves?.[0].backend();
      return curves;
    } catch (error) {
      tell(reasonOf(error), true);
      return undefined;
    }
  }

  function onField<T>(p: bigint, compute: (curves: Curves) => T): T | undefined {
    try {
      if (!opened.has(p)) opened.set(p, open(p));
      const curves = opened.get(p);
      return curves && compute(curves);
    } catch {
      return undefined;
    }
  }

  function onCurve<T>(Point: NobleClass, compute: (curve: Group) => T): T | undefined {
    const known = classes.get(Point);
    if (!known || known.isOurs === false) return undefined;
    return onField(known.p, ([curve]) => {
      if (known.isOurs === undefined) {
        known.base = Point.BASE;
        known.isOurs = isSameCurve(curve, known.parameters, known.base.toAffine());
      }
      if (known.isOurs) return compute(curve);
      tell(`a curve on the field of ${curve.id} has other parameters`);
      return undefined;
    });
  }

  /** It throws unless the point is on the curve. It also throws for an order of 2, 4 or 8, which no secret point has. */
  function ourPoint({ Point: Ours, params }: Group, Point: NobleClass, point: NoblePoint): EdwardsPoint {
    const { X = point.ex ?? point.px, Y = point.ey ?? point.py, Z = point.ez ?? point.pz, T = point.et } = point;
    const isSound = T === undefined || ((X as bigint) * (Y as bigint) - (Z as bigint) * T) % params.p === 0n;
    if (!(point instanceof Point) || !isSound) throw new TypeError();
    if (point === classes.get(Point)?.base) return Ours.BASE;
    if (X === 0n && (Y as bigint) % params.p !== 0n && Z === (T === undefined ? 0n : Y)) return Ours.ZERO;
    const { x, y } = point.toAffine();
    // Before 1.8.2, noble's additions go wrong on Edwards points of order 2, 4 and 8, which have one of these factors zero.
    if (T !== undefined && (x * y * (x * x + y * y)) % params.p === 0n) throw new RangeError();
    return Ours.fromAffine({ x, y });
  }

  const theirPoint = (Point: NobleClass, point: EdwardsPoint): NoblePoint =>
    point.is0() ? Point.ZERO : Point.fromAffine(point.toAffine());

  return {
    adopt(Point: NobleClass, parameters: Constants, p: bigint): void {
      classes.set(Point, { p, parameters: { ...parameters } });
    },

    multiply: (Point: NobleClass, point: NoblePoint, k: unknown) =>
      onCurve(Point, (curve) => isScalar(curve, k) && theirPoint(Point, ourPoint(curve, Point, point).multiply(k))),

    /** For public scalars. */
    sum: (Point: NobleClass, points: NoblePoint[], scalars: unknown[]) =>
      onCurve(Point, (curve) => {
        if (!scalars.every((k) => isLargeScalar(curve, k))) return undefined;
        const { BASE, msm } = curve.Point as EdwardsCurve['Point'];
        const ours = points.map((point) => ourPoint(curve, Point, point));
        const sum = ours.length === 1 && ours[0] === BASE ? BASE.multiply(scalars[0]) : msm(ours, scalars);
        // Releases differ in what they give for the identity here, so that is left to them.
        return sum.is0() ? undefined : theirPoint(Point, sum);
      }),

    /** It takes points that need no inversion: the affine ones, and the identity. */
    add: (Point: NobleClass, left: NoblePoint, right: NoblePoint) =>
      !isAddPaused &&
      [left, right].every((point) => [0n, 1n].includes((point?.Z ?? point?.pz) as bigint)) &&
      onCurve(Point, (curve) => theirPoint(Point, ourPoint(curve, Point, left).add(ourPoint(curve, Point, right)))),

    /** Calls noble's `sumUp` again, and leaves all of its additions to noble, whatever the terms. */
    withoutAdd(sumUp: (...values: unknown[]) => NoblePoint, values: Iterable<unknown>): NoblePoint | undefined {
      if (isAddPaused) return undefined;
      isAddPaused = true;
      try {
        return sumUp(...values);
      } finally {
        isAddPaused = false;
      }
    },

    /** `digest` is below n. */
    recover: (Point: NobleClass, r: bigint, s: bigint, id: number, digest: bigint, size: number) =>
      onCurve(Point, (group) => {
        const curve = group as WeierstrassCurve;
        if (size !== curve.lengths.secretKey || size > 64 || ![r, s, digest].every((k) => isLargeScalar(curve, k)))
          return undefined;
        const signature = Uint8Array.of(id, ...toBigEndian(r, size), ...toBigEndian(s, size));
        const key = curve.recoverPublicKey(signature, toBigEndian(digest, size), { prehash: false });
        return Point.fromAffine(curve.Point.fromBytes(key).toAffine());
      }),

    invert: (Point: NobleClass, k: unknown) =>
      onCurve(Point, (curve) => {
        const { invert, length } = curve.Scalar;
        return isLargeScalar(curve, k) ? fromBigEndian(invert(toBigEndian(k, length))) : undefined;
      }),

    otherCoordinate: (Point: NobleClass, x: bigint) => onCurve(Point, (curve) => lift(curve, x)),
    edwardsRoot: (Point: NobleClass, y: bigint) =>
      onCurve(Point, (curve) => ({ isValid: true, value: lift(curve, y) })),
    bip340Root: (x: bigint) => onField(SECP256K1_PRIME, ([curve]) => lift(curve, x)),

    bip340Verifies: (signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array) =>
      onField(SECP256K1_PRIME, ([, schnorr]) => schnorr?.verify(signature, message, publicKey)),

    /** `seed` is RFC 6979's: the key, the digest mod n, and any entropy. Gives r, s and the recovery id. */
    sign: (Point: NobleClass, seed: Uint8Array, inputs: Signing, hashBytes: number, drawBytes: number, hmac: Hmac) =>
      onCurve(Point, (group) => {
        const curve = group as WeierstrassCurve;
        const size = curve.lengths.secretKey;
        const [key, digest, entropy] = [0, 1, 2].map((i) =>
          seed.subarray(i * size, i < 2 ? (i + 1) * size : undefined),
        );
        if (!hashes.has(hmac)) hashes.set(hmac, hashOf(hmac));
        const [hash, bytes] = hashes.get(hmac) ?? [];
        const widest = inputs.callersBits2int ? 0n : inputs.bits2int(new Uint8Array(size).fill(0xff));
        const isUsual =
          bytes === hashBytes &&
          drawBytes === size &&
          widest >= curve.params.r &&
          widest < 2n * curve.params.r &&
          fromBigEndian(key) === inputs.key &&
          fromBigEndian(digest) === inputs.digest;
        // P-521's longest digest is two bytes shorter than its scalars.
        const start = Math.max(0, size - 64);
        if (!isUsual || ![0, ENTROPY_BYTES].includes(entropy.length) || digest.subarray(0, start).some(Boolean))
          return void tell('a signature with an unusual hash, digest or entropy draws its nonce in noble');
        const extraEntropy = entropy.length > 0 && entropy;
        const options = {
          prehash: false,
          format: 'recovered',
          hash,
          lowS: Boolean(inputs.lowS),
          extraEntropy,
        } as const;
        const signature = curve.sign(digest.subarray(start), key, options);
        return [...[1, 1 + size].map((at) => fromBigEndian(signature.subarray(at, at + size))), signature[0]];
      }),

    /** `clamp` made `k`, and noble has checked the ranges of `u` and `k`. */
    ladder: (p: bigint, a24: bigint, bits: number, clamp: Clamp, u: bigint, k: bigint) =>
      onField(p, ([, partner]) => {
        const curve = partner as MontgomeryCurve;
        const { A, h } = curve.params;
        const size = curve.lengths.secretKey;
        if (4n * a24 + 2n !== A || p >> BigInt(bits - 1) !== 1n) return undefined;
        const isClamped = (scalar: bigint): boolean => scalar % h === 0n && scalar >> BigInt(bits - 1) === 1n;
        const clampsAll = (byte: number): boolean => isClamped(bytesToBigint(clamp(new Uint8Array(size).fill(byte))));
        // The kernel clamps its scalar. If a caller's curve does not, noble gets every key, even one that looks clamped.
        if (!clamps.has(clamp)) clamps.set(clamp, clampsAll(0) && clampsAll(0xff));
        if (!clamps.get(clamp) || !isClamped(k)) return undefined;
        const isBase = u === curve.Point.BASE.toAffine().u;
        return wiping(bigintToBytes(k, size), (key) =>
          bytesToBigint(isBase ? curve.getPublicKey(key) : curve.deriveSecret(key, bigintToBytes(u, size))),
        );
      }),
  };
}
