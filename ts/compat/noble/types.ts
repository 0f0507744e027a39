/** The part of noble 2's interface that the adapters have. docs/migrating.md names the rest. */

/** A field's constants, checks and conversions. It has no arithmetic. */
export interface Field {
  readonly ORDER: bigint;
  readonly BITS: number;
  readonly BYTES: number;
  readonly isLE: boolean;
  isValid(value: bigint): boolean;
  isValidNot0(value: bigint): boolean;
  fromBytes(bytes: Uint8Array): bigint;
  toBytes(value: bigint): Uint8Array;
}

export interface Affine {
  x: bigint;
  y: bigint;
}

export interface EdwardsPoint {
  readonly x: bigint;
  readonly y: bigint;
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
  toAffine(): Affine;
  toBytes(): Uint8Array;
  toHex(): string;
}

export interface WeierstrassPoint extends EdwardsPoint {
  hasEvenY(): boolean;
  /** a·this + b·other, for public scalars. */
  mulAddUnsafe(a: bigint, other: this, b: bigint): this;
  toBytes(isCompressed?: boolean): Uint8Array;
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
  toBytes(format?: ECDSASignatureFormat): Uint8Array;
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
  keygen(seed?: Uint8Array): { secretKey: Uint8Array; publicKey: Uint8Array };
  getPublicKey(secretKey: Uint8Array): Uint8Array;
  readonly lengths: Readonly<Record<'secretKey' | 'publicKey' | 'seed', number> & Lengths>;
}

interface Utils {
  randomSecretKey(seed?: Uint8Array): Uint8Array;
}

export interface ECDSA extends Keys<{ signature: number; publicKeyUncompressed: number; publicKeyHasPrefix: true }> {
  getPublicKey(secretKey: Uint8Array, isCompressed?: boolean): Uint8Array;
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array, isCompressed?: boolean): Uint8Array;
  sign(message: Uint8Array, secretKey: Uint8Array, options?: ECDSAOpts): Uint8Array;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array, options?: ECDSAOpts): boolean;
  recoverPublicKey(signature: Uint8Array, message: Uint8Array, options?: ECDSAOpts): Uint8Array;
  readonly utils: Utils & {
    isValidSecretKey(secretKey: Uint8Array): boolean;
    isValidPublicKey(publicKey: Uint8Array, isCompressed?: boolean): boolean;
  };
  readonly Point: WeierstrassPointCons;
  readonly Signature: ECDSASignatureCons;
}

export interface SecpSchnorr extends Keys<{ signature: number; publicKeyHasPrefix: false }> {
  sign(message: Uint8Array, secretKey: Uint8Array, auxRand?: Uint8Array): Uint8Array;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
  readonly utils: Utils & {
    lift_x(x: bigint): WeierstrassPoint;
    pointToBytes(point: WeierstrassPoint): Uint8Array;
  };
  readonly Point: WeierstrassPointCons;
}

export interface EdDSA extends Keys<{ signature: number }> {
  sign(message: Uint8Array, secretKey: Uint8Array, options?: { context?: Uint8Array }): Uint8Array;
  verify(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Uint8Array,
    options?: { context?: Uint8Array; zip215?: boolean },
  ): boolean;
  readonly utils: Utils & {
    isValidSecretKey(secretKey: Uint8Array): boolean;
    isValidPublicKey(publicKey: Uint8Array, zip215?: boolean): boolean;
    toMontgomery(publicKey: Uint8Array): Uint8Array;
    toMontgomerySecret(secretKey: Uint8Array): Uint8Array;
  };
  readonly Point: EdwardsPointCons;
}

export interface MontgomeryECDH extends Keys<unknown> {
  getSharedSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array;
  scalarMult(scalar: Uint8Array, u: Uint8Array): Uint8Array;
  scalarMultBase(scalar: Uint8Array): Uint8Array;
  readonly GuBytes: Uint8Array;
  readonly utils: Utils;
}
