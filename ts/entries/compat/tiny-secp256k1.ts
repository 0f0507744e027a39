/**
 * `curvelanes/compat/tiny-secp256k1`: the functions of tiny-secp256k1 2. A result that would be the identity, or a key of
 * zero, is null. Its clients match its errors by their text, so those are the same, in the same order.
 */
import { curve, schnorr, slot } from 'generated/weierstrass/secp256k1';
import { typeError } from '../../compat/errors.ts';
import {
  CurveError,
  decodeSec1,
  giving,
  isBytes,
  lengthOf,
  readNumber,
  sameBytes,
  weierstrassContext,
} from '../../core.ts';
import type { CurveErrorCode } from '../../errors.ts';
import type { RequestOptions } from '../../runtime/records.ts';
import type { Bytes, WeierstrassPoint } from '../../types.ts';

export type TweakParity = 1 | 0;
export type RecoveryIdType = 0 | 1 | 2 | 3;

export interface XOnlyPointAddTweakResult {
  parity: TweakParity;
  xOnlyPubkey: Bytes;
}

export interface RecoverableSignature {
  signature: Bytes;
  recoveryId: RecoveryIdType;
}

const [SIZE, COMPRESSED, UNCOMPRESSED] = [32, 33, 65];
const [EVEN_PREFIX, UNCOMPRESSED_PREFIX, HYBRID_PREFIX] = [2, 4, 6];
const ZERO = /* @__PURE__ */ new Uint8Array(SIZE);

const ERRORS = {
  secret: ['INVALID_SECRET_KEY', 'Expected Private'],
  point: ['INVALID_PUBLIC_KEY', 'Expected Point'],
  tweak: ['INVALID_ARGUMENT', 'Expected Tweak'],
  hash: ['INVALID_ARGUMENT', 'Expected Hash'],
  signature: ['INVALID_SIGNATURE', 'Expected Signature'],
  extraData: ['INVALID_ARGUMENT', 'Expected Extra Data (32 bytes)'],
  parity: ['INVALID_ARGUMENT', 'Expected Parity (1 | 0)'],
  recoveryId: ['INVALID_SIGNATURE', 'Bad Recovery Id'],
} as const satisfies Record<string, readonly [CurveErrorCode, string]>;

function demand(holds: boolean, what: keyof typeof ERRORS): asserts holds {
  if (!holds) throw typeError(ERRORS[what][0], ERRORS[what][1]);
}

const hasLength = (value: unknown, length: number): value is Uint8Array => isBytes(value) && lengthOf(value) === length;

/** Gives null where the call throws that code. */
function nullOn<T>(code: CurveErrorCode, call: () => T): T | null {
  try {
    return call();
  } catch (error) {
    if (error instanceof CurveError && error.code === code) return null;
    throw error;
  }
}

function prefixed(prefix: number, rest: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(1 + lengthOf(rest)).fill(prefix);
  bytes.set(rest, 1);
  return bytes;
}

/** libsecp256k1 also reads the hybrid form, whose prefix repeats the parity of y. */
const withoutHybrid = (p: Uint8Array): Uint8Array =>
  lengthOf(p) === UNCOMPRESSED && p[0] === HYBRID_PREFIX + (p[UNCOMPRESSED - 1] & 1)
    ? prefixed(UNCOMPRESSED_PREFIX, p.subarray(1))
    : p;

/** An x-only point passes here, as in the original, and is refused when it is decoded. */
const checkPoint = (p: unknown): void =>
  demand(isBytes(p) && [SIZE, COMPRESSED, UNCOMPRESSED].includes(lengthOf(p)), 'point');
const checkXOnly = (p: unknown): void => demand(hasLength(p, SIZE), 'point');
const checkHash = (h: unknown): void => demand(hasLength(h, SIZE), 'hash');

/** Unless it is given, a result has the form of the point that it came from. */
const isCompressed = (compressed: unknown, p?: Uint8Array): boolean =>
  compressed === undefined ? p?.length !== UNCOMPRESSED : Boolean(compressed);

const encode = (point: WeierstrassPoint, compressed: boolean): Bytes | null =>
  point.is0() ? null : point.toBytes(compressed);

const { Point, Scalar, params, utils } = curve;

const checkSecret = (d: Uint8Array): void => demand(utils.isValidSecretKey(d), 'secret');
const checkTweak = (tweak: Uint8Array): void => demand(Scalar.isValid(tweak), 'tweak');

function halvesOf(signature: unknown): bigint[] {
  demand(hasLength(signature, 2 * SIZE), 'signature');
  const [r, s] = [SIZE, 2 * SIZE].map((end) => readNumber(signature, end - 1, SIZE, -1));
  demand(r < params.r && s < params.r, 'signature');
  return [r, s];
}

function checkSigning(h: Uint8Array, d: Uint8Array, e: unknown): void {
  checkHash(h);
  checkSecret(d);
  demand(e === undefined || hasLength(e, SIZE), 'extraData');
}

function decode(p: Uint8Array): WeierstrassPoint {
  const point = nullOn('INVALID_PUBLIC_KEY', () => Point.fromBytes(withoutHybrid(p)));
  demand(point !== null, 'point');
  return point;
}

const context = /* @__PURE__ */ weierstrassContext(curve, slot);
const AS_X = /* @__PURE__ */ giving(context, 'xOnly');
const AS_COMPRESSED = /* @__PURE__ */ giving(context, 'compressed');
const AS_UNCOMPRESSED = /* @__PURE__ */ giving(context, 'uncompressed');

/** Checks a point and encodes it again, in one call to the kernel. */
function recode(p: Uint8Array, options: RequestOptions): Bytes {
  const result = isBytes(p) && decodeSec1(context, withoutHybrid(p), options);
  demand(isBytes(result), 'point');
  return result as Bytes;
}

export const isPoint = (p: Uint8Array): boolean => isBytes(p) && utils.isValidPublicKey(withoutHybrid(p));
export const isXOnlyPoint = (p: Uint8Array): boolean => schnorr.utils.isValidPublicKey(p);

/** The kernel checks both ranges as it combines, so only a refusal needs another call, to say which is wrong. */
function tweakSecret(d: Uint8Array, tweak: Uint8Array, combine: typeof Scalar.add): Bytes | null {
  demand(hasLength(d, SIZE) && !sameBytes(ZERO, d), 'secret');
  try {
    const result = combine(d, tweak);
    return sameBytes(ZERO, result) ? null : result;
  } catch (error) {
    checkSecret(d);
    checkTweak(tweak);
    throw error;
  }
}

export function xOnlyPointAddTweak(p: Uint8Array, tweak: Uint8Array): XOnlyPointAddTweakResult | null {
  checkXOnly(p);
  checkTweak(tweak);
  const sum = encode(decode(prefixed(EVEN_PREFIX, p)).add(Point.BASE.multiply(tweak)), true);
  return sum && { parity: (sum[0] & 1) as TweakParity, xOnlyPubkey: sum.slice(1) };
}

// The original draws new blinding here. These kernels keep no such state.
export function __initializeContext(): void {}

export const isPointCompressed = (p: Uint8Array): boolean => hasLength(p, COMPRESSED) && isPoint(p);
export const isPrivate = (d: Uint8Array): boolean => utils.isValidSecretKey(d);

export function pointAdd(pA: Uint8Array, pB: Uint8Array, compressed?: boolean): Bytes | null {
  checkPoint(pA);
  checkPoint(pB);
  return encode(decode(pA).add(decode(pB)), isCompressed(compressed, pA));
}

export function pointAddScalar(p: Uint8Array, tweak: Uint8Array, compressed?: boolean): Bytes | null {
  checkPoint(p);
  checkTweak(tweak);
  return encode(decode(p).add(Point.BASE.multiply(tweak)), isCompressed(compressed, p));
}

export const pointCompress = (p: Uint8Array, compressed?: boolean): Bytes =>
  recode(p, isCompressed(compressed, p) ? AS_COMPRESSED : AS_UNCOMPRESSED);

export function pointFromScalar(d: Uint8Array, compressed?: boolean): Bytes | null {
  checkSecret(d);
  return curve.getPublicKey(d, isCompressed(compressed));
}

export function pointMultiply(p: Uint8Array, tweak: Uint8Array, compressed?: boolean): Bytes | null {
  checkPoint(p);
  checkTweak(tweak);
  return encode(decode(p).multiply(tweak), isCompressed(compressed, p));
}

export function xOnlyPointFromScalar(d: Uint8Array): Bytes {
  checkSecret(d);
  return schnorr.getPublicKey(d);
}

export const xOnlyPointFromPoint = (p: Uint8Array): Bytes => recode(p, AS_X);

export function xOnlyPointAddTweakCheck(
  p: Uint8Array,
  tweak: Uint8Array,
  result: Uint8Array,
  parity?: TweakParity,
): boolean {
  checkXOnly(p);
  checkXOnly(result);
  checkTweak(tweak);
  demand(parity === undefined || parity === 0 || parity === 1, 'parity');
  demand(parity === undefined || isXOnlyPoint(result), 'point');
  const sum = xOnlyPointAddTweak(p, tweak);
  return sum !== null && sameBytes(sum.xOnlyPubkey, result) && (parity === undefined || parity === sum.parity);
}

export const privateAdd = (d: Uint8Array, tweak: Uint8Array): Bytes | null => tweakSecret(d, tweak, Scalar.add);
export const privateSub = (d: Uint8Array, tweak: Uint8Array): Bytes | null => tweakSecret(d, tweak, Scalar.subtract);
export const privateNegate = (d: Uint8Array): Bytes => tweakSecret(d, ZERO, Scalar.negate) as Bytes;

export function sign(h: Uint8Array, d: Uint8Array, e?: Uint8Array): Bytes {
  checkSigning(h, d, e);
  return curve.sign(h, d, { prehash: false, extraEntropy: e });
}

export function signRecoverable(h: Uint8Array, d: Uint8Array, e?: Uint8Array): RecoverableSignature {
  checkSigning(h, d, e);
  const signature = curve.sign(h, d, { prehash: false, extraEntropy: e, format: 'recovered' });
  return { signature: signature.slice(1), recoveryId: signature[0] as RecoveryIdType };
}

export function signSchnorr(h: Uint8Array, d: Uint8Array, e?: Uint8Array): Bytes {
  checkSigning(h, d, e);
  return schnorr.sign(h, d, e ?? ZERO);
}

// Only a failure can be the key's fault, so only then is it decoded by itself.
export function verify(h: Uint8Array, Q: Uint8Array, signature: Uint8Array, strict?: boolean): boolean {
  checkHash(h);
  checkPoint(Q);
  halvesOf(signature);
  const isValid = curve.verify(signature, h, withoutHybrid(Q), { prehash: false, lowS: strict === true });
  demand(isValid || isPoint(Q), 'point');
  return isValid;
}

export function verifySchnorr(h: Uint8Array, Q: Uint8Array, signature: Uint8Array): boolean {
  checkHash(h);
  checkXOnly(Q);
  halvesOf(signature);
  const isValid = schnorr.verify(signature, h, Q);
  demand(isValid || isXOnlyPoint(Q), 'point');
  return isValid;
}

export function recover(
  h: Uint8Array,
  signature: Uint8Array,
  recoveryId: RecoveryIdType,
  compressed?: boolean,
): Bytes | null {
  checkHash(h);
  const [r, s] = halvesOf(signature);
  demand([0, 1, 2, 3].includes(recoveryId), 'recoveryId');
  demand(r !== 0n && s !== 0n, 'signature');
  demand(recoveryId < 2 || r + params.r < params.p, 'recoveryId');
  const options = { prehash: false, compressed: Boolean(compressed) };
  const recovered = prefixed(recoveryId, signature);
  const key = nullOn('INVALID_SIGNATURE', () => curve.recoverPublicKey(recovered, h, options));
  // The original demands that r is an x whatever the id. With an id below 2, a key proves that it is.
  demand((key !== null && recoveryId < 2) || isXOnlyPoint(signature.subarray(0, SIZE)), 'signature');
  return key;
}
