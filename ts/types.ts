/** The public types. Their comments are what editors show, and what docs/reference/ is made from. */

/**
 * A result: a `Uint8Array` on an `ArrayBuffer`, as WebCrypto, `Blob` and `Response` demand. TypeScript before 5.7 cannot
 * read `Uint8Array<ArrayBuffer>`, but reads this.
 */
type Bytes = ReturnType<typeof Uint8Array.of>;

// The root entry point exports the types that are exported where they are declared, so it leaves these out.
export type { Bytes, KeyCall, Waiting };

/** A secret key with the work that does not depend on the message already done. Redacted in logs and JSON. */
export interface SecretKey {
  readonly publicKey: Bytes;
  /** A copy of the bytes that it was prepared from. */
  exportBytes(): Bytes;
  /** Wipes the key. Using it afterwards throws `KEY_DESTROYED`. */
  destroy(): void;
}

/** A public key that has been validated and decoded once. */
export interface PublicKey {
  /** The encoded key. */
  toBytes(): Bytes;
}

export type Secret = Uint8Array | SecretKey;
export type Public = Uint8Array | PublicKey;

/** Which code runs a curve's calls. */
export interface Backend {
  /** `native` is the Node addon. */
  kind: 'native' | 'wasm';
  /** `wasm`, or the newest CPU instructions that the addon may use, such as `avx2`. */
  kernel: string;
  /** Why the addon, or one of its engines, is not used where it might have been. */
  fallbackReason?: string;
}

export type NoOptions = Record<string, never>;

/** What the asynchronous twin of a batch call takes, beside that call's options. */
export interface AsyncOptions {
  /** Once it is aborted, no more work starts, and the call rejects with its reason. */
  signal?: AbortSignal;
  /** From `curvelanes/pool`. The addon runs on its own threads instead, but closing the pool still rejects the call. */
  pool?: { readonly size: number; close(): void };
  /** Called as items are finished. If it throws, or returns a promise that rejects, the call rejects. */
  onProgress?(done: number, total: number): void;
}

/** What an asynchronous call on one item takes, beside that call's options. */
type Waiting = Omit<AsyncOptions, 'onProgress'>;

/** The members that a signature scheme with keys of its own has in common with a curve. */
type KeyCall = 'keygen' | `getPublicKey${'' | 'Each' | 'EachAsync'}` | `prepare${'Secret' | 'Public'}Key`;

/** Calls on raw keys. */
export interface CurveUtils {
  /** A fresh secret key, from `crypto.getRandomValues`. */
  randomSecretKey(): Bytes;
  /** Whether the bytes are a secret key of this curve. It takes any argument, and never throws on one. */
  isValidSecretKey(bytes: Uint8Array): boolean;
  /** Whether the bytes are a public key of this curve. It takes any argument, and never throws on one. */
  isValidPublicKey(bytes: Uint8Array): boolean;
}

/** An immutable point. */
export interface Point<Affine = object> {
  /** The encoding. The identity has one only on Edwards curves, and throws on the others. */
  toBytes(): Bytes;
  /** The coordinates, as bigints. That takes variable time. */
  toAffine(): Affine;
  /** Whether the two are the same point. */
  equals(other: this): boolean;
  /** Whether it is the identity. */
  is0(): boolean;
  /**
   * The point times k, for 0 ≤ k < r. It is constant time if k is given as bytes, but not as a bigint.
   * @example
   * import { p256 } from 'curvelanes';
   * const k = p256.Scalar.random();
   * p256.Point.BASE.multiply(k).toBytes().join() === p256.getPublicKey(k).join(); // true
   */
  multiply(k: Uint8Array | bigint): this;
}

/** A curve's class of points. It has no public constructor. */
export interface PointClass<P extends Point = Point> {
  /** The generator. */
  readonly BASE: P;
  /** The identity. */
  readonly ZERO: P;
  /** Throws `INVALID_PUBLIC_KEY` unless the bytes are the canonical encoding of a point. */
  fromBytes(bytes: Uint8Array): P;
  /** The point with these coordinates. It throws `INVALID_PUBLIC_KEY` if there is none. */
  fromAffine(affine: ReturnType<P['toAffine']>): P;
  /** Each point times its own scalar, in lanes. As constant time as `multiply`. A bad item throws, with its index. */
  multiplyEach(points: readonly P[], scalars: readonly (Uint8Array | bigint)[]): P[];
  /** `multiplyEach`, off the main thread. */
  multiplyEachAsync(
    points: readonly P[],
    scalars: readonly (Uint8Array | bigint)[],
    options?: AsyncOptions,
  ): Promise<P[]>;
  /** Makes `instanceof` work. */
  [Symbol.hasInstance](value: unknown): value is P;
}

export type MontgomeryPoint = Point<{ u: bigint }>;

/** A coordinate is a bigint, or `[re, im]` on ted127. */
export interface EdwardsPoint<Coordinate = bigint> extends Point<{ x: Coordinate; y: Coordinate }> {
  /** The sum. */
  add(other: this): this;
  /** The difference. */
  subtract(other: this): this;
  /** The point added to itself. */
  double(): this;
  /** The point whose sum with this one is the identity. */
  negate(): this;
  /** The point times the cofactor h, which is in the subgroup of order r. */
  clearCofactor(): this;
  /** Whether it is in the subgroup of order r. */
  isTorsionFree(): boolean;
  /** As `multiply`, and faster, but its time depends on k and the point. Use it for public values only. */
  multiplyUnsafe(k: Uint8Array | bigint): this;
}

/** An Edwards curve's class of points. */
export interface EdwardsPointClass<Coordinate = bigint> extends PointClass<EdwardsPoint<Coordinate>> {
  /** The sum of each point times its scalar, for public scalars only. */
  msm(points: readonly EdwardsPoint<Coordinate>[], scalars: readonly (Uint8Array | bigint)[]): EdwardsPoint<Coordinate>;
}

/** What every curve has. */
export interface Curve {
  readonly id: string;
  readonly form: 'weierstrass' | 'edwards' | 'montgomery';
  readonly status: 'standard' | 'research' | 'legacy' | 'custom';
  /** The prime p, the order r of the subgroup that keys come from, and the cofactor h. */
  readonly params: { readonly p: bigint; readonly r: bigint; readonly h: bigint };
  /** In bytes. */
  readonly lengths: {
    readonly secretKey: number;
    readonly publicKey: number;
    readonly signature: number;
    readonly sharedSecret: number;
  };

  /**
   * A fresh pair of keys.
   * @example
   * import { ed25519 } from 'curvelanes';
   * const { secretKey, publicKey } = ed25519.keygen();
   */
  keygen(): { secretKey: Bytes; publicKey: Bytes };
  /** The public key of a secret key. */
  getPublicKey(secretKey: Secret): Bytes;
  /**
   * The secret that you share with the owner of `publicKey` (ECDH). Pass it through a key derivation function before
   * use. A bad public key throws `INVALID_PUBLIC_KEY`.
   * @example
   * import { x25519 } from 'curvelanes';
   * const [alice, bob] = [x25519.keygen(), x25519.keygen()];
   * const secret = x25519.deriveSecret(alice.secretKey, bob.publicKey);
   */
  deriveSecret(secretKey: Secret, publicKey: Public): Bytes;
  /**
   * A signature of the message, which this call hashes.
   * @example
   * import { ed25519 } from 'curvelanes';
   * const { secretKey, publicKey } = ed25519.keygen();
   * const signature = ed25519.sign(new TextEncoder().encode('hello'), secretKey);
   */
  sign(message: Uint8Array, secretKey: Secret): Bytes;
  /**
   * Whether the signature is that key's, on that message. Wrong bytes of any length give `false`.
   * @example
   * import { ed25519 } from 'curvelanes';
   * const { secretKey, publicKey } = ed25519.keygen();
   * const message = new TextEncoder().encode('hello');
   * ed25519.verify(ed25519.sign(message, secretKey), message, publicKey); // true
   */
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Public): boolean;

  /** `deriveSecret`, off the main thread. Calls that wait at the same time run as one batch. */
  deriveSecretAsync(secretKey: Secret, publicKey: Public, options?: Waiting): Promise<Bytes>;
  /** `sign`, off the main thread. Calls that wait at the same time run as one batch. */
  signAsync(message: Uint8Array, secretKey: Secret, options?: Waiting): Promise<Bytes>;
  /**
   * `verify`, off the main thread. Calls that wait at the same time run as one batch.
   * @example
   * import { ed25519 } from 'curvelanes';
   * const { secretKey, publicKey } = ed25519.keygen();
   * const message = new TextEncoder().encode('hello');
   * await ed25519.verifyAsync(ed25519.sign(message, secretKey), message, publicKey); // true
   */
  verifyAsync(signature: Uint8Array, message: Uint8Array, publicKey: Public, options?: Waiting): Promise<boolean>;

  /**
   * Does the work that depends only on the key. Every call takes the result in place of the bytes.
   * @example
   * import { ed25519 } from 'curvelanes';
   * const { secretKey, publicKey } = ed25519.keygen();
   * const key = ed25519.prepareSecretKey(secretKey);
   * ed25519.sign(new TextEncoder().encode('hello'), key);
   * key.destroy();
   */
  prepareSecretKey(bytes: Uint8Array): SecretKey;
  /**
   * Checks and decodes a key once. The key earns a table by being used, which speeds up `verify` and `deriveSecret`.
   * With `precompute: true` it starts with one, and with `false` it never has one.
   */
  preparePublicKey(bytes: Uint8Array, options?: { precompute?: boolean }): PublicKey;

  /** `getPublicKey` of each key, or `null` where that would throw on its bytes. */
  getPublicKeyEach(secretKeys: readonly Secret[], options?: { compressed?: boolean }): (Bytes | null)[];
  /** `getPublicKeyEach`, off the main thread. */
  getPublicKeyEachAsync(
    secretKeys: readonly Secret[],
    options?: { compressed?: boolean } & AsyncOptions,
  ): Promise<(Bytes | null)[]>;
  /** `deriveSecret` of each item, or `null` where that would throw on its bytes. */
  deriveSecretEach(items: readonly { secretKey: Secret; publicKey: Public }[], options?: NoOptions): (Bytes | null)[];
  /** `deriveSecretEach`, off the main thread. */
  deriveSecretEachAsync(
    items: readonly { secretKey: Secret; publicKey: Public }[],
    options?: AsyncOptions,
  ): Promise<(Bytes | null)[]>;
  /** `sign` of each item, or `null` where that would throw on its bytes. */
  signEach(items: readonly SignItem[]): (Bytes | null)[];
  /** `signEach`, off the main thread. */
  signEachAsync(items: readonly SignItem[], options?: AsyncOptions): Promise<(Bytes | null)[]>;
  /**
   * The verdict of `verify` on each item, faster than a loop. A bad item changes no other verdict.
   * @example
   * import { ed25519 } from 'curvelanes';
   * const { secretKey, publicKey } = ed25519.keygen();
   * const message = new TextEncoder().encode('hello');
   * ed25519.verifyEach([{ signature: ed25519.sign(message, secretKey), message, publicKey }]); // [true]
   */
  verifyEach(items: readonly VerifyItem[]): boolean[];
  /** `verifyEach`, off the main thread. */
  verifyEachAsync(items: readonly VerifyItem[], options?: AsyncOptions): Promise<boolean[]>;

  readonly utils: CurveUtils;
  readonly Point: PointClass;
  /** Arithmetic mod r, in constant time, on the bytes that `Point.multiply` takes. Zero is a scalar. */
  readonly Scalar: {
    readonly length: number;
    /** Uniform, from 1 to r - 1. */
    random(): Bytes;
    /** Up to `2 * length + 32` bytes, in the curve's byte order, mod r. */
    reduce(bytes: Uint8Array): Bytes;
    /** a + b, mod r. */
    add(a: Uint8Array, b: Uint8Array): Bytes;
    /** a − b, mod r. */
    subtract(a: Uint8Array, b: Uint8Array): Bytes;
    /** a · b, mod r. */
    multiply(a: Uint8Array, b: Uint8Array): Bytes;
    /** −a, mod r. */
    negate(a: Uint8Array): Bytes;
    /** 1/a, mod r. It throws on zero. */
    invert(a: Uint8Array): Bytes;
    /** Whether the two are equal. */
    equals(a: Uint8Array, b: Uint8Array): boolean;
    /** Whether it is zero. */
    isZero(a: Uint8Array): boolean;
    /** Whether they have the right length and are below r. It never throws. */
    isValid(bytes: Uint8Array): boolean;
  };
  /** Whether the addon or wasm runs this curve, and why if the addon could not. */
  backend(): Backend;
}

/** An item of `signEach`. */
export interface SignItem {
  message: Uint8Array;
  secretKey: Secret;
}

/** An item of `verifyEach`. */
export interface VerifyItem {
  signature: Uint8Array;
  message: Uint8Array;
  publicKey: Public;
}

/** The options of EdDSA. The signer and the verifier must use the same. */
export interface EdwardsSignOptions {
  /** Sign the message's hash (Ed25519ph, Ed448ph). The library hashes it. */
  ph?: boolean;
  /** With `ph`, `false` says that the message is that hash already: 64 bytes on ed25519 and ed448. */
  prehash?: boolean;
  /** At most 255 bytes. */
  context?: Uint8Array;
}

/** The options of `verify` on ed25519 and ed448. */
export interface EdwardsVerifyOptions extends EdwardsSignOptions {
  /** On ed25519 only: accept what ZIP 215 accepts: non-canonical points and small-order keys. */
  zip215?: boolean;
  /** On ed25519 only: `false` gives the verdicts of libsodium and Solana, which refuse more. It cannot go with `zip215`. */
  cofactored?: boolean;
}

/** What every Edwards curve has. */
export interface PlainEdwardsCurve<Coordinate = bigint> extends Curve {
  readonly form: 'edwards';
  readonly params: Curve['params'] & { readonly a: Readonly<Coordinate>; readonly d: Readonly<Coordinate> };
  sign(message: Uint8Array, secretKey: Secret, options?: EdwardsSignOptions): Bytes;
  signAsync(message: Uint8Array, secretKey: Secret, options?: EdwardsSignOptions & Waiting): Promise<Bytes>;
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Public, options?: EdwardsSignOptions): boolean;
  verifyAsync(
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Public,
    options?: EdwardsSignOptions & Waiting,
  ): Promise<boolean>;
  signEach(items: readonly SignItem[], options?: EdwardsSignOptions): (Bytes | null)[];
  signEachAsync(items: readonly SignItem[], options?: EdwardsSignOptions & AsyncOptions): Promise<(Bytes | null)[]>;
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
    /** The matching x25519 or x448 public key. */
    toMontgomery(publicKey: Public): Bytes;
    /** The matching x25519 or x448 secret key. */
    toMontgomerySecret(secretKey: Secret): Bytes;
  };
}

/** The options of XEdDSA. */
export interface MontgomerySignOptions {
  /** 64 bytes in place of fresh randomness, for tests. */
  random?: Uint8Array;
}

/** x25519, x448 and the like. They are made for key agreement, and sign by XEdDSA. */
export interface MontgomeryCurve extends Curve {
  readonly form: 'montgomery';
  readonly params: Curve['params'] & { readonly A: bigint };
  /** The same as `deriveSecret`. */
  getSharedSecret(secretKey: Secret, publicKey: Public): Bytes;
  sign(message: Uint8Array, secretKey: Secret, options?: MontgomerySignOptions): Bytes;
  signAsync(message: Uint8Array, secretKey: Secret, options?: MontgomerySignOptions & Waiting): Promise<Bytes>;
  signEach(items: readonly (SignItem & MontgomerySignOptions)[], options?: NoOptions): (Bytes | null)[];
  signEachAsync(
    items: readonly (SignItem & MontgomerySignOptions)[],
    options?: AsyncOptions,
  ): Promise<(Bytes | null)[]>;
  readonly Point: PointClass<MontgomeryPoint>;
}

export type HashName = 'sha224' | 'sha256' | 'sha384' | 'sha512';

/** A hash by our name or by WebCrypto's. Any other letter case works too, at run time. */
type Sha<Bits extends number> = `${'sha' | 'SHA'}${'' | '-'}${Bits}`;
type SigningHash = Sha<224 | 256 | 384 | 512>;

/** r‖s; strict DER; the recovery id, then r‖s; or Ethereum's r‖s‖v. */
export type SignatureFormat = 'compact' | 'der' | 'recovered' | 'rsv';

/** The options of ECDSA, to verify. */
export interface EcdsaVerifyOptions {
  /** With `false`, the message is a digest of 20, 28, 32, 48 or 64 bytes. */
  prehash?: boolean;
  /** By default the shortest of SHA-256, -384 and -512 that is as long as r. */
  hash?: SigningHash | Sha<1>;
  /** By default `compact`, which is r‖s. OpenSSL uses `der`, and Ethereum `rsv`. */
  format?: SignatureFormat;
  /** By default true when signing, and when verifying on secp256k1. */
  lowS?: boolean;
}

/** The options of ECDSA, to sign. */
export interface EcdsaSignOptions extends EcdsaVerifyOptions {
  hash?: SigningHash;
  /**
   * Mixes 32 bytes into the nonce: these, or with `true` fresh ones. By default true, except on secp256k1.
   * With `false` or given bytes the nonce is RFC 6979's, so use that key on one curve only.
   */
  extraEntropy?: boolean | Uint8Array;
}

/** The options of ECDSA, to recover the signer's key. */
export interface EcdsaRecoverOptions extends EcdsaVerifyOptions {
  format?: 'recovered' | 'rsv';
  /** With `false`, the key is uncompressed, as an Ethereum address needs it. */
  compressed?: boolean;
}

/** A point of a Weierstrass curve. */
export interface WeierstrassPoint extends EdwardsPoint {
  /** The encoding of SEC 1, which is compressed unless you pass `false`. The identity throws. */
  toBytes(compressed?: boolean): Bytes;
}

/** A Weierstrass curve's class of points. */
export interface WeierstrassPointClass extends PointClass<WeierstrassPoint> {
  /** The sum of each point times its scalar, for public scalars only. */
  msm(points: readonly WeierstrassPoint[], scalars: readonly (Uint8Array | bigint)[]): WeierstrassPoint;
}

/** p256, secp256k1 and the like. They sign by ECDSA. */
export interface WeierstrassCurve extends Curve {
  readonly form: 'weierstrass';
  readonly params: Curve['params'] & { readonly a: bigint; readonly b: bigint };
  /** The public key of a secret key, compressed. */
  getPublicKey(secretKey: Secret): Bytes;
  /** With `false`, it is uncompressed, as WebCrypto and Ethereum want it. */
  getPublicKey(secretKey: Secret, compressed: boolean | undefined): Bytes;
  /** The shared point, encoded. `deriveSecret` gives its x alone. */
  getSharedSecret(secretKey: Secret, publicKey: Public, compressed?: boolean): Bytes;
  /**
   * An ECDSA signature of the message, which this call hashes unless `prehash` is `false`.
   * @example
   * import { p256 } from 'curvelanes';
   * const { secretKey, publicKey } = p256.keygen();
   * const message = new TextEncoder().encode('hello');
   * const der = p256.sign(message, secretKey, { format: 'der' });
   * p256.verify(der, message, publicKey, { format: 'der' }); // true
   */
  sign(message: Uint8Array, secretKey: Secret, options?: EcdsaSignOptions): Bytes;
  signAsync(message: Uint8Array, secretKey: Secret, options?: EcdsaSignOptions & Waiting): Promise<Bytes>;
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
  ): (Bytes | null)[];
  signEachAsync(
    items: readonly (SignItem & Pick<EcdsaSignOptions, 'extraEntropy'>)[],
    options?: EcdsaSignOptions & AsyncOptions,
  ): Promise<(Bytes | null)[]>;
  verifyEach(items: readonly VerifyItem[], options?: EcdsaVerifyOptions): boolean[];
  verifyEachAsync(items: readonly VerifyItem[], options?: EcdsaVerifyOptions & AsyncOptions): Promise<boolean[]>;
  /** The signer's public key, compressed unless the options say otherwise. */
  recoverPublicKey(signature: Uint8Array, message: Uint8Array, options?: EcdsaRecoverOptions): Bytes;
  /** `recoverPublicKey`, off the main thread. */
  recoverPublicKeyAsync(
    signature: Uint8Array,
    message: Uint8Array,
    options?: EcdsaRecoverOptions & Waiting,
  ): Promise<Bytes>;
  /** `recoverPublicKey` of each item, or `null` where that would throw on its bytes. */
  recoverEach(items: readonly Omit<VerifyItem, 'publicKey'>[], options?: EcdsaRecoverOptions): (Bytes | null)[];
  /** `recoverEach`, off the main thread. */
  recoverEachAsync(
    items: readonly Omit<VerifyItem, 'publicKey'>[],
    options?: EcdsaRecoverOptions & AsyncOptions,
  ): Promise<(Bytes | null)[]>;
  /** With `message` and `publicKey`, it checks the signature and finds its recovery id. `lowS` is the default for `rsv`. */
  convertSignature(
    signature: Uint8Array,
    options: { from: SignatureFormat; to: SignatureFormat; message?: Uint8Array; publicKey?: Public } & Omit<
      EcdsaVerifyOptions,
      'format'
    >,
  ): Bytes;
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
