/** The part of noble 2's interface that the adapters have. docs/migrating.md names the rest. */
import type { Oprf, Poprf, Voprf } from '../../scheme/oprf/types.ts';

/** A result, which is on an ArrayBuffer of its own. */
export type Bytes = ReturnType<typeof Uint8Array.of>;

/** On BigInt, in variable time. A name that ends in N does not reduce its result. */
export interface Arithmetic
  extends Record<'create' | 'neg' | 'sqr' | 'sqrN' | 'inv' | 'sqrt', (a: bigint) => bigint>,
    Record<'add' | 'sub' | 'mul' | 'div' | 'pow' | 'addN' | 'subN' | 'mulN', (a: bigint, b: bigint) => bigint> {
  readonly ZERO: bigint;
  readonly ONE: bigint;
  is0(a: bigint): boolean;
  isOdd(a: bigint): boolean;
  eql(a: bigint, b: bigint): boolean;
  invertBatch(list: bigint[]): bigint[];
  cmov(a: bigint, b: bigint, isSecond: boolean): bigint;
}

export interface Hash {
  readonly outputLen: number;
  readonly blockLen: number;
  update(data: Uint8Array): this;
  digest(): Bytes;
  digestInto(out: Uint8Array): void;
  destroy(): void;
  clone(): Hash;
}

export interface HashFunction extends Pick<Hash, 'outputLen' | 'blockLen'> {
  (data: Uint8Array): Bytes;
  create(): Hash;
}

export interface Field extends Arithmetic {
  readonly ORDER: bigint;
  readonly BITS: number;
  readonly BYTES: number;
  readonly isLE: boolean;
  isValid(value: bigint): boolean;
  isValidNot0(value: bigint): boolean;
  fromBytes(bytes: Uint8Array, skipValidation?: boolean): bigint;
  toBytes(value: bigint): Bytes;
}

export interface Affine {
  x: bigint;
  y: bigint;
}

export interface RistrettoPoint {
  add(other: this): this;
  subtract(other: this): this;
  double(): this;
  negate(): this;
  /** For 1 ≤ scalar < n. */
  multiply(scalar: bigint): this;
  /** For public scalars, zero too. */
  multiplyUnsafe(scalar: bigint): this;
  equals(other: this): boolean;
  is0(): boolean;
  isSmallOrder(): boolean;
  isTorsionFree(): boolean;
  clearCofactor(): this;
  assertValidity(): void;
  /** Changes nothing: the kernels choose their own tables. */
  precompute(windowSize?: number, isLazy?: boolean): this;
  toBytes(): Bytes;
  toHex(): string;
}

export interface EdwardsPoint extends RistrettoPoint {
  readonly x: bigint;
  readonly y: bigint;
  /** Projective coordinates, in which Z is 1 unless the point is a Weierstrass curve's ZERO. */
  readonly X: bigint;
  readonly Y: bigint;
  readonly Z: bigint;
  /** On Edwards curves. */
  readonly T?: bigint;
  toAffine(): Affine;
}

export interface WeierstrassPoint extends EdwardsPoint {
  hasEvenY(): boolean;
  /** a·this + b·other, for public scalars. */
  mulAddUnsafe(a: bigint, other: this, b: bigint): this;
  toBytes(isCompressed?: boolean): Bytes;
  toHex(isCompressed?: boolean): string;
}

interface PointClass<Point, Coefficient extends string> {
  readonly BASE: Point;
  readonly ZERO: Point;
  readonly Fp: Field;
  readonly Fn: Field;
  CURVE(): Readonly<Record<'p' | 'n' | 'h' | 'a' | 'Gx' | 'Gy' | Coefficient, bigint>>;
  fromAffine(affine: Affine): Point;
  fromBytes(bytes: Uint8Array): Point;
  fromHex(hex: string): Point;
  [Symbol.hasInstance](value: unknown): value is Point;
}

export type RistrettoPointCons = Omit<PointClass<RistrettoPoint, never>, 'CURVE' | 'fromAffine'>;

export type WeierstrassPointCons = PointClass<WeierstrassPoint, 'b'>;

export interface EdwardsPointCons extends PointClass<EdwardsPoint, 'd'> {
  fromBytes(bytes: Uint8Array, zip215?: boolean): EdwardsPoint;
  fromHex(hex: string, zip215?: boolean): EdwardsPoint;
}

export type ECDSASignatureFormat = 'compact' | 'recovered' | 'der';

export interface ECDSASignature {
  readonly r: bigint;
  readonly s: bigint;
  readonly recovery?: number;
  addRecoveryBit(recovery: number): ECDSASignature & { readonly recovery: number };
  hasHighS(): boolean;
  recoverPublicKey(messageHash: Uint8Array): WeierstrassPoint;
  toBytes(format?: ECDSASignatureFormat): Bytes;
  toHex(format?: ECDSASignatureFormat): string;
}

export interface ECDSASignatureCons {
  new (r: bigint, s: bigint, recovery?: number): ECDSASignature;
  fromBytes(bytes: Uint8Array, format?: ECDSASignatureFormat): ECDSASignature;
  fromHex(hex: string, format?: ECDSASignatureFormat): ECDSASignature;
}

export interface ECDSAOpts {
  prehash?: boolean;
  lowS?: boolean;
  format?: ECDSASignatureFormat;
  extraEntropy?: boolean | Uint8Array;
}

interface Keys<Lengths> {
  keygen(seed?: Uint8Array): { secretKey: Bytes; publicKey: Bytes };
  getPublicKey(secretKey: Uint8Array): Bytes;
  readonly lengths: Readonly<Record<'secretKey' | 'publicKey' | 'seed', number> & Lengths>;
}

interface Utils {
  randomSecretKey(seed?: Uint8Array): Bytes;
}

export interface ECDSA extends Keys<{ signature: number; publicKeyUncompressed: number; publicKeyHasPrefix: true }> {
  getPublicKey(secretKey: Uint8Array, isCompressed?: boolean): Bytes;
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array, isCompressed?: boolean): Bytes;
  sign(message: Uint8Array, secretKey: Uint8Array, options?: ECDSAOpts): Bytes;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array, options?: ECDSAOpts): boolean;
  recoverPublicKey(signature: Uint8Array, message: Uint8Array, options?: ECDSAOpts): Bytes;
  readonly utils: Utils & {
    isValidSecretKey(secretKey: Uint8Array): boolean;
    isValidPublicKey(publicKey: Uint8Array, isCompressed?: boolean): boolean;
  };
  readonly Point: WeierstrassPointCons;
  readonly Signature: ECDSASignatureCons;
  readonly hash: HashFunction;
}

export interface SecpSchnorr extends Keys<{ signature: number; publicKeyHasPrefix: false }> {
  sign(message: Uint8Array, secretKey: Uint8Array, auxRand?: Uint8Array): Bytes;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
  readonly utils: Utils & {
    taggedHash(tag: string, ...messages: Uint8Array[]): Bytes;
    lift_x(x: bigint): WeierstrassPoint;
    pointToBytes(point: WeierstrassPoint): Bytes;
  };
  readonly Point: WeierstrassPointCons;
}

export interface EdDSA extends Keys<{ signature: number }> {
  sign(message: Uint8Array, secretKey: Uint8Array, options?: { context?: Uint8Array }): Bytes;
  verify(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
    options?: { context?: Uint8Array; zip215?: boolean },
  ): boolean;
  readonly utils: Utils & {
    isValidSecretKey(secretKey: Uint8Array): boolean;
    isValidPublicKey(publicKey: Uint8Array, zip215?: boolean): boolean;
    getExtendedPublicKey(
      secretKey: Uint8Array,
    ): Record<'head' | 'prefix' | 'pointBytes', Bytes> & { scalar: bigint; point: EdwardsPoint };
    toMontgomery(publicKey: Uint8Array): Bytes;
    toMontgomerySecret(secretKey: Uint8Array): Bytes;
  };
  readonly Point: EdwardsPointCons;
}

export interface MontgomeryECDH extends Keys<unknown> {
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Bytes;
  scalarMult(scalar: Uint8Array, u: Uint8Array): Bytes;
  scalarMultBase(scalar: Uint8Array): Bytes;
  readonly GuBytes: Bytes;
  readonly utils: Utils;
}

type HashCall<Result> = (message: Uint8Array, options?: { DST?: string | Uint8Array }) => Result;

export interface H2CHasher<Class> {
  readonly Point: Class;
  hashToCurve: HashCall<Class extends { BASE: infer Point } ? Point : unknown>;
  encodeToCurve: this['hashToCurve'];
  hashToScalar: HashCall<bigint>;
}

export type WeierstrassHasher = H2CHasher<WeierstrassPointCons>;
export type EdwardsHasher = H2CHasher<EdwardsPointCons>;

export interface RistrettoHasher extends Omit<H2CHasher<RistrettoPointCons>, 'encodeToCurve'> {
  deriveToCurve(bytes: Uint8Array): RistrettoPoint;
}

export interface Ristretto {
  readonly Point: RistrettoPointCons;
}

export interface OPRF {
  readonly name: string;
  readonly oprf: Oprf;
  readonly voprf: Voprf;
  poprf(info: Uint8Array): Poprf;
}
