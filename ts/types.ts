/** The public types. docs/api.md says what each call does. */

/** A secret key with the work that does not depend on the message already done. Redacted in logs and JSON. */
export interface SecretKey {
  readonly publicKey: Uint8Array;
  exportBytes(): Uint8Array;
  /** Wipes the key. Using it afterwards throws `KEY_DESTROYED`. */
  destroy(): void;
}

/** A public key that has been validated and decoded once. */
export interface PublicKey {
  toBytes(): Uint8Array;
}

export type Secret = Uint8Array | SecretKey;
export type Public = Uint8Array | PublicKey;

export interface Backend {
  kind: 'native' | 'wasm';
  kernel: string;
  /** Why the addon was not used, where one might have been. */
  fallbackReason?: string;
}

export type NoOptions = Record<string, never>;

/** What the asynchronous twin of a batch call takes, beside that call's options. */
export interface AsyncOptions {
  /** Once it is aborted, no more work starts, and the call rejects with its reason. */
  signal?: AbortSignal;
  /** From `curvelanes/pool`. The addon has its own threads, and ignores it. */
  pool?: { readonly size: number; close(): void };
  onProgress?(done: number, total: number): void;
}

/** What an asynchronous call on one item takes, beside that call's options. */
type Waiting = Omit<AsyncOptions, 'onProgress'>;

export interface CurveUtils {
  randomSecretKey(): Uint8Array;
  isValidSecretKey(bytes: Uint8Array): boolean;
  isValidPublicKey(bytes: Uint8Array): boolean;
}

/** An immutable point. */
export interface Point<Affine = object> {
  toBytes(): Uint8Array;
  toAffine(): Affine;
  equals(other: this): boolean;
  is0(): boolean;
  /** Constant time for 0 ≤ k < r given as bytes. Converting a bigint is not constant time. */
  multiply(k: Uint8Array | bigint): this;
}

export interface PointClass<P extends Point = Point> {
  readonly BASE: P;
  readonly ZERO: P;
  fromBytes(bytes: Uint8Array): P;
  fromAffine(affine: ReturnType<P['toAffine']>): P;
  /** Each point times its own scalar, in lanes. As constant time as `multiply`. A bad item throws, with its index. */
  multiplyEach(points: readonly P[], scalars: readonly (Uint8Array | bigint)[]): P[];
  multiplyEachAsync(
    points: readonly P[],
    scalars: readonly (Uint8Array | bigint)[],
    options?: AsyncOptions,
  ): Promise<P[]>;
  [Symbol.hasInstance](value: unknown): value is P;
}

export type MontgomeryPoint = Point<{ u: bigint }>;

/** A coordinate is a bigint, or `[re, im]` on ted127. */
export interface EdwardsPoint<Coordinate = bigint> extends Point<{ x: Coordinate; y: Coordinate }> {
  add(other: this): this;
  subtract(other: this): this;
  double(): this;
  negate(): this;
  clearCofactor(): this;
  isTorsionFree(): boolean;
  /** For public scalars only. */
  multiplyUnsafe(k: Uint8Array | bigint): this;
}

export interface EdwardsPointClass<Coordinate = bigint> extends PointClass<EdwardsPoint<Coordinate>> {
  /** The sum of each point times its scalar, for public scalars only. */
  msm(points: readonly EdwardsPoint<Coordinate>[], scalars: readonly (Uint8Array | bigint)[]): EdwardsPoint<Coordinate>;
}

/** What every curve has. */
export interface Curve {
  readonly id: string;
  readonly form: 'weierstrass' | 'edwards' | 'montgomery';
  readonly status: 'standard' | 'research' | 'legacy' | 'custom';
  readonly params: { readonly p: bigint; readonly r: bigint; readonly h: bigint };
  readonly lengths: {
    readonly secretKey: number;
    readonly publicKey: number;
    readonly signature: number;
    readonly sharedSecret: number;
  };

  keygen(): { secretKey: Uint8Array; publicKey: Uint8Array };
  getPublicKey(secretKey: Secret): Uint8Array;
  deriveSecret(secretKey: Secret, publicKey: Public): Uint8Array;
  sign(message: Uint8Array, secretKey: Secret): Uint8Array;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Public): boolean;

  /** Each settles as its synchronous call returns or throws. Calls that wait together run together, in lanes. */
  deriveSecretAsync(secretKey: Secret, publicKey: Public, options?: Waiting): Promise<Uint8Array>;
  signAsync(message: Uint8Array, secretKey: Secret, options?: Waiting): Promise<Uint8Array>;
  verifyAsync(signature: Uint8Array, message: Uint8Array, publicKey: Public, options?: Waiting): Promise<boolean>;

  prepareSecretKey(bytes: Uint8Array): SecretKey;
  preparePublicKey(bytes: Uint8Array, options?: { precompute?: boolean }): PublicKey;

  getPublicKeyEach(secretKeys: readonly Secret[], options?: { compressed?: boolean }): (Uint8Array | null)[];
  getPublicKeyEachAsync(
    secretKeys: readonly Secret[],
    options?: { compressed?: boolean } & AsyncOptions,
  ): Promise<(Uint8Array | null)[]>;
  deriveSecretEach(
    items: readonly { secretKey: Secret; publicKey: Public }[],
    options?: NoOptions,
  ): (Uint8Array | null)[];
  deriveSecretEachAsync(
    items: readonly { secretKey: Secret; publicKey: Public }[],
    options?: AsyncOptions,
  ): Promise<(Uint8Array | null)[]>;
  signEach(items: readonly SignItem[]): (Uint8Array | null)[];
  signEachAsync(items: readonly SignItem[], options?: AsyncOptions): Promise<(Uint8Array | null)[]>;
  verifyEach(items: readonly VerifyItem[]): boolean[];
  verifyEachAsync(items: readonly VerifyItem[], options?: AsyncOptions): Promise<boolean[]>;

  readonly utils: CurveUtils;
  readonly Point: PointClass;
  /** Arithmetic mod r, in constant time, on the bytes that `Point.multiply` takes. Zero is a scalar. */
  readonly Scalar: {
    readonly length: number;
    /** Uniform, from 1 to r - 1. */
    random(): Uint8Array;
    /** Up to `2 * length + 32` bytes, in the curve's byte order, mod r. */
    reduce(bytes: Uint8Array): Uint8Array;
    add(a: Uint8Array, b: Uint8Array): Uint8Array;
    subtract(a: Uint8Array, b: Uint8Array): Uint8Array;
    multiply(a: Uint8Array, b: Uint8Array): Uint8Array;
    negate(a: Uint8Array): Uint8Array;
    /** Throws on zero. */
    invert(a: Uint8Array): Uint8Array;
    equals(a: Uint8Array, b: Uint8Array): boolean;
    isZero(a: Uint8Array): boolean;
    /** Whether they have the right length and are below r. It never throws. */
    isValid(bytes: Uint8Array): boolean;
  };
  backend(): Backend;
}

export interface SignItem {
  message: Uint8Array;
  secretKey: Secret;
}

export interface VerifyItem {
  signature: Uint8Array;
  message: Uint8Array;
  publicKey: Public;
}

export interface EdwardsSignOptions {
  /** Sign the message's hash (Ed25519ph, Ed448ph). The library hashes it. */
  ph?: boolean;
  /** With `ph`, `false` says that the message is that hash already: 64 bytes on ed25519 and ed448. */
  prehash?: boolean;
  /** At most 255 bytes. */
  context?: Uint8Array;
}

export interface EdwardsVerifyOptions extends EdwardsSignOptions {
  /** On ed25519 only: accept what ZIP 215 accepts: non-canonical points and small-order keys. */
  zip215?: boolean;
}

/** What every Edwards curve has. */
export interface PlainEdwardsCurve<Coordinate = bigint> extends Curve {
  readonly form: 'edwards';
  readonly params: Curve['params'] & { readonly a: Readonly<Coordinate>; readonly d: Readonly<Coordinate> };
  sign(message: Uint8Array, secretKey: Secret, options?: EdwardsSignOptions): Uint8Array;
  signAsync(message: Uint8Array, secretKey: Secret, options?: EdwardsSignOptions & Waiting): Promise<Uint8Array>;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Public, options?: EdwardsSignOptions): boolean;
  verifyAsync(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Public,
    options?: EdwardsSignOptions & Waiting,
  ): Promise<boolean>;
  signEach(items: readonly SignItem[], options?: EdwardsSignOptions): (Uint8Array | null)[];
  signEachAsync(
    items: readonly SignItem[],
    options?: EdwardsSignOptions & AsyncOptions,
  ): Promise<(Uint8Array | null)[]>;
  verifyEach(items: readonly VerifyItem[], options?: EdwardsSignOptions): boolean[];
  verifyEachAsync(items: readonly VerifyItem[], options?: EdwardsSignOptions & AsyncOptions): Promise<boolean[]>;
  readonly Point: EdwardsPointClass<Coordinate>;
}

/** ed25519 and ed448, whose keys have a Montgomery form. */
export interface EdwardsCurve extends PlainEdwardsCurve {
  prepareSecretKey(bytes: Uint8Array): SecretKey;
  /** On ed25519 only, `expanded` takes a 64-byte scalar‖prefix, as Tor and Cardano keep it. Such a key only signs. */
  prepareSecretKey(bytes: Uint8Array, options: { expanded?: boolean } | number | undefined): SecretKey;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Public, options?: EdwardsVerifyOptions): boolean;
  verifyAsync(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Public,
    options?: EdwardsVerifyOptions & Waiting,
  ): Promise<boolean>;
  verifyEach(items: readonly VerifyItem[], options?: EdwardsVerifyOptions): boolean[];
  verifyEachAsync(items: readonly VerifyItem[], options?: EdwardsVerifyOptions & AsyncOptions): Promise<boolean[]>;
  readonly utils: CurveUtils & {
    toMontgomery(publicKey: Public): Uint8Array;
    toMontgomerySecret(secretKey: Secret): Uint8Array;
  };
}

export interface MontgomerySignOptions {
  /** 64 bytes in place of fresh randomness, for tests. */
  random?: Uint8Array;
}

export interface MontgomeryCurve extends Curve {
  readonly form: 'montgomery';
  readonly params: Curve['params'] & { readonly A: bigint };
  /** The same as `deriveSecret`. */
  getSharedSecret(secretKey: Secret, publicKey: Public): Uint8Array;
  sign(message: Uint8Array, secretKey: Secret, options?: MontgomerySignOptions): Uint8Array;
  signAsync(message: Uint8Array, secretKey: Secret, options?: MontgomerySignOptions & Waiting): Promise<Uint8Array>;
  signEach(items: readonly (SignItem & MontgomerySignOptions)[], options?: NoOptions): (Uint8Array | null)[];
  signEachAsync(
    items: readonly (SignItem & MontgomerySignOptions)[],
    options?: AsyncOptions,
  ): Promise<(Uint8Array | null)[]>;
  readonly Point: PointClass<MontgomeryPoint>;
}

export type HashName = 'sha224' | 'sha256' | 'sha384' | 'sha512';

/** A hash by our name or by WebCrypto's. Any other letter case works too, at run time. */
type Sha<Bits extends number> = `${'sha' | 'SHA'}${'' | '-'}${Bits}`;
type SigningHash = Sha<224 | 256 | 384 | 512>;

/** r‖s; strict DER; the recovery id, then r‖s; or Ethereum's r‖s‖v. */
export type SignatureFormat = 'compact' | 'der' | 'recovered' | 'rsv';

export interface EcdsaVerifyOptions {
  /** With `false`, the message is a digest of 20, 28, 32, 48 or 64 bytes. */
  prehash?: boolean;
  /** By default the shortest of SHA-256, -384 and -512 that is as long as r. */
  hash?: SigningHash | Sha<1>;
  format?: SignatureFormat;
  /** By default true when signing, and when verifying on secp256k1. */
  lowS?: boolean;
}

export interface EcdsaSignOptions extends EcdsaVerifyOptions {
  hash?: SigningHash;
  /** Mixes 32 bytes into the nonce: these, or with `true` fresh ones. */
  extraEntropy?: boolean | Uint8Array;
}

export interface EcdsaRecoverOptions extends EcdsaVerifyOptions {
  format?: 'recovered' | 'rsv';
  /** With `false`, the key is uncompressed, as an Ethereum address needs it. */
  compressed?: boolean;
}

export interface WeierstrassPoint extends EdwardsPoint {
  toBytes(compressed?: boolean): Uint8Array;
}

export interface WeierstrassPointClass extends PointClass<WeierstrassPoint> {
  /** The sum of each point times its scalar, for public scalars only. */
  msm(points: readonly WeierstrassPoint[], scalars: readonly (Uint8Array | bigint)[]): WeierstrassPoint;
}

export interface WeierstrassCurve extends Curve {
  readonly form: 'weierstrass';
  readonly params: Curve['params'] & { readonly a: bigint; readonly b: bigint };
  getPublicKey(secretKey: Secret): Uint8Array;
  getPublicKey(secretKey: Secret, compressed: boolean | undefined): Uint8Array;
  /** The shared point, encoded. `deriveSecret` gives its x alone. */
  getSharedSecret(secretKey: Secret, publicKey: Public, compressed?: boolean): Uint8Array;
  sign(message: Uint8Array, secretKey: Secret, options?: EcdsaSignOptions): Uint8Array;
  signAsync(message: Uint8Array, secretKey: Secret, options?: EcdsaSignOptions & Waiting): Promise<Uint8Array>;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Public, options?: EcdsaVerifyOptions): boolean;
  verifyAsync(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Public,
    options?: EcdsaVerifyOptions & Waiting,
  ): Promise<boolean>;
  signEach(
    items: readonly (SignItem & Pick<EcdsaSignOptions, 'extraEntropy'>)[],
    options?: EcdsaSignOptions,
  ): (Uint8Array | null)[];
  signEachAsync(
    items: readonly (SignItem & Pick<EcdsaSignOptions, 'extraEntropy'>)[],
    options?: EcdsaSignOptions & AsyncOptions,
  ): Promise<(Uint8Array | null)[]>;
  verifyEach(items: readonly VerifyItem[], options?: EcdsaVerifyOptions): boolean[];
  verifyEachAsync(items: readonly VerifyItem[], options?: EcdsaVerifyOptions & AsyncOptions): Promise<boolean[]>;
  /** The signer's public key, compressed unless the options say otherwise. */
  recoverPublicKey(signature: Uint8Array, message: Uint8Array, options?: EcdsaRecoverOptions): Uint8Array;
  recoverPublicKeyAsync(
    signature: Uint8Array,
    message: Uint8Array,
    options?: EcdsaRecoverOptions & Waiting,
  ): Promise<Uint8Array>;
  recoverEach(items: readonly Omit<VerifyItem, 'publicKey'>[], options?: EcdsaRecoverOptions): (Uint8Array | null)[];
  recoverEachAsync(
    items: readonly Omit<VerifyItem, 'publicKey'>[],
    options?: EcdsaRecoverOptions & AsyncOptions,
  ): Promise<(Uint8Array | null)[]>;
  /** With `message` and `publicKey`, it checks the signature and finds its recovery id. `lowS` is the default for `rsv`. */
  convertSignature(
    signature: Uint8Array,
    options: { from: SignatureFormat; to: SignatureFormat; message?: Uint8Array; publicKey?: Public } & Omit<
      EcdsaVerifyOptions,
      'format'
    >,
  ): Uint8Array;
  readonly Point: WeierstrassPointClass;
}

/** BIP 340, with x-only public keys. */
export interface Schnorr
  extends Pick<
    Curve,
    | 'id'
    | 'keygen'
    | 'getPublicKey'
    | 'getPublicKeyEach'
    | 'getPublicKeyEachAsync'
    | 'prepareSecretKey'
    | 'preparePublicKey'
    | 'verify'
    | 'verifyAsync'
    | 'utils'
    | 'backend'
  > {
  readonly lengths: Omit<Curve['lengths'], 'sharedSecret'>;
  /** `auxRand` is 32 bytes, and fresh by default. */
  sign(message: Uint8Array, secretKey: Secret, auxRand?: Uint8Array): Uint8Array;
  signAsync(message: Uint8Array, secretKey: Secret, options?: { auxRand?: Uint8Array } & Waiting): Promise<Uint8Array>;
  signEach(items: readonly (SignItem & { auxRand?: Uint8Array })[], options?: NoOptions): (Uint8Array | null)[];
  signEachAsync(
    items: readonly (SignItem & { auxRand?: Uint8Array })[],
    options?: AsyncOptions,
  ): Promise<(Uint8Array | null)[]>;
  verifyEach(items: readonly VerifyItem[], options?: NoOptions): boolean[];
  verifyEachAsync(items: readonly VerifyItem[], options?: AsyncOptions): Promise<boolean[]>;
  /** secp256k1's. */
  readonly Point: WeierstrassPointClass;
}

/** y² = x³ + ax + b mod p, with h·r points and a generator (Gx, Gy) of order r. */
export interface CustomCurveParams {
  p: bigint;
  a: bigint;
  b: bigint;
  r: bigint;
  h: bigint;
  Gx: bigint;
  Gy: bigint;
  /** ECDSA's default. */
  hash?: SigningHash;
}

/** Its `form` tells which. */
export type AnyCurve =
  WeierstrassCurve | MontgomeryCurve | EdwardsCurve | PlainEdwardsCurve | PlainEdwardsCurve<[re: bigint, im: bigint]>;
