/** The types of `curvelanes/group/<id>` and `curvelanes/oprf`. */
import type { AsyncOptions, Backend, Bytes, Curve } from '../../types.ts';

/** The options of every call that hashes. */
export interface HashOptions {
  /** The domain separation tag: a name for this use in this protocol, as bytes or as a string. It must not be empty. */
  dst: Uint8Array | string;
}

/** Hashing by RFC 9380. The message is secret, and so is the result. */
export interface Hashing<P> {
  /**
   * A point that looks random, and whose logarithm nobody knows.
   * @example
   * import { ristretto255 } from 'curvelanes/group/ristretto255';
   * const point = ristretto255.hashToCurve(new TextEncoder().encode('password'), { dst: 'MyApp-V1-login' });
   */
  hashToCurve(message: Uint8Array, options: HashOptions): P;
  /** `hashToCurve` of each message, in lanes. */
  hashToCurveEach(messages: readonly Uint8Array[], options: HashOptions): P[];
  /** `hashToCurveEach`, off the main thread. */
  hashToCurveEachAsync(messages: readonly Uint8Array[], options: HashOptions & AsyncOptions): Promise<P[]>;
  /** A scalar below r, in the bytes that `Scalar` takes. */
  hashToScalar(message: Uint8Array, options: HashOptions): Bytes;
}

/** A curve, and hashing to it. */
export type CurveGroup<C extends Curve> = C &
  Hashing<C['Point']['BASE']> & {
    /** Half the cost of `hashToCurve`, but it reaches only about half of the points, and so does not look random. */
    encodeToCurve(message: Uint8Array, options: HashOptions): C['Point']['BASE'];
  };

/** An immutable element of ristretto255 or decaf448. It has no coordinates. */
export interface RistrettoPoint {
  /** The one encoding of this element: 32 bytes, or 56 on decaf448. */
  toBytes(): Bytes;
  /** Whether the two are the same element. */
  equals(other: this): boolean;
  /** Whether it is the identity. */
  is0(): boolean;
  /** The sum. */
  add(other: this): this;
  /** The difference. */
  subtract(other: this): this;
  /** The element added to itself. */
  double(): this;
  /** The element whose sum with this one is the identity. */
  negate(): this;
  /** Constant time for 0 ≤ k < r given as bytes. Converting a bigint is not constant time. */
  multiply(k: Uint8Array | bigint): this;
  /** For public scalars and points only. */
  multiplyUnsafe(k: Uint8Array | bigint): this;
}

type Scalars = readonly (Uint8Array | bigint)[];

/** The class of the elements of ristretto255 or decaf448. */
export interface RistrettoPointClass {
  /** The generator. */
  readonly BASE: RistrettoPoint;
  /** The identity. */
  readonly ZERO: RistrettoPoint;
  /** Throws `INVALID_PUBLIC_KEY` unless the bytes are the canonical encoding of an element. */
  fromBytes(bytes: Uint8Array): RistrettoPoint;
  /** An element from 64 uniformly random bytes, or 112 on decaf448. */
  fromUniformBytes(bytes: Uint8Array): RistrettoPoint;
  /** Each point times its own scalar, in lanes and in constant time. A bad item throws, with its index. */
  multiplyEach(points: readonly RistrettoPoint[], scalars: Scalars): RistrettoPoint[];
  /** `multiplyEach`, off the main thread. */
  multiplyEachAsync(
    points: readonly RistrettoPoint[],
    scalars: Scalars,
    options?: AsyncOptions,
  ): Promise<RistrettoPoint[]>;
  /** The sum of each point times its scalar, for public values only. */
  msm(points: readonly RistrettoPoint[], scalars: Scalars): RistrettoPoint;
  /** Makes `instanceof` work. */
  [Symbol.hasInstance](value: unknown): value is RistrettoPoint;
}

/** ristretto255 or decaf448: a group of prime order (RFC 9496). */
export interface RistrettoGroup extends Hashing<RistrettoPoint> {
  readonly id: string;
  readonly Point: RistrettoPointClass;
  readonly Scalar: Curve['Scalar'];
  /** Which code runs this group's calls. */
  backend(): Backend;
}

/** One of `curvelanes/group/` p256, p384, p521, ristretto255 and decaf448. */
export type OprfGroup = { readonly id: string } & Hashing<unknown>;

/** For tests: gives that many bytes in place of fresh randomness. A value that repeats gives away the server's key. */
export type Rng = (length: number) => Uint8Array;

/** What `blind` gives. */
export interface Blinded {
  /** The client keeps this secret. */
  blind: Bytes;
  /** The client sends this. */
  blinded: Bytes;
}

/** An item of `finalizeBatch`. */
export interface FinalizeItem {
  input: Uint8Array;
  blind: Uint8Array;
  blinded: Uint8Array;
  evaluated: Uint8Array;
}

/** What every mode has. */
export interface OprfKeys {
  /** A server's fresh key. */
  generateKeyPair(): { secretKey: Bytes; publicKey: Bytes };
  /** A server's key, from a secret seed of 32 bytes and a public label. */
  deriveKeyPair(seed: Uint8Array, keyInfo: Uint8Array): { secretKey: Bytes; publicKey: Bytes };
  /** The function's output, for a server that knows the input. */
  evaluate(secretKey: Uint8Array, input: Uint8Array): Bytes;
}

/** What `oprf` gives. */
export interface Oprf extends OprfKeys {
  /** The client hides its input. */
  blind(input: Uint8Array, rng?: Rng): Blinded;
  /** The server applies its key. */
  blindEvaluate(secretKey: Uint8Array, blinded: Uint8Array): Bytes;
  /** The same for many, in lanes. Bytes that are no element, or are the identity, give `null`. */
  blindEvaluateEach(secretKey: Uint8Array, blinded: readonly Uint8Array[]): (Bytes | null)[];
  /** The client gets the output. */
  finalize(input: Uint8Array, blind: Uint8Array, evaluated: Uint8Array): Bytes;
}

/** The server's answer, with its proof. */
export interface Proven<Evaluated> {
  evaluated: Evaluated;
  proof: Bytes;
}

/** What `voprf` gives. */
export interface Voprf extends OprfKeys {
  /** The client hides its input. */
  blind(input: Uint8Array, rng?: Rng): Blinded;
  /** The server applies its key, and proves that it is the key of `publicKey`. */
  blindEvaluate(secretKey: Uint8Array, publicKey: Uint8Array, blinded: Uint8Array, rng?: Rng): Proven<Bytes>;
  /** The same for 1 to 65,536 elements, with one proof. */
  blindEvaluateBatch(
    secretKey: Uint8Array,
    publicKey: Uint8Array,
    blinded: readonly Uint8Array[],
    rng?: Rng,
  ): Proven<Bytes[]>;
  /** The client checks the proof and gets the output. A proof that fails throws `INVALID_SIGNATURE`. */
  finalize(
    input: Uint8Array,
    blind: Uint8Array,
    evaluated: Uint8Array,
    blinded: Uint8Array,
    publicKey: Uint8Array,
    proof: Uint8Array,
  ): Bytes;
  /** The same for the items of one proof, in their order. */
  finalizeBatch(items: readonly FinalizeItem[], publicKey: Uint8Array, proof: Uint8Array): Bytes[];
}

/** What `poprf` gives. */
export interface Poprf extends OprfKeys {
  /** The client hides its input, and keeps `tweakedKey` for `finalize`. */
  blind(input: Uint8Array, publicKey: Uint8Array, rng?: Rng): Blinded & { tweakedKey: Bytes };
  /** The server applies its key and the info, and proves that it did. */
  blindEvaluate(secretKey: Uint8Array, blinded: Uint8Array, rng?: Rng): Proven<Bytes>;
  /** The same for 1 to 65,536 elements, with one proof. */
  blindEvaluateBatch(secretKey: Uint8Array, blinded: readonly Uint8Array[], rng?: Rng): Proven<Bytes[]>;
  /** The client checks the proof and gets the output. A proof that fails throws `INVALID_SIGNATURE`. */
  finalize(
    input: Uint8Array,
    blind: Uint8Array,
    evaluated: Uint8Array,
    blinded: Uint8Array,
    proof: Uint8Array,
    tweakedKey: Uint8Array,
  ): Bytes;
  /** The same for the items of one proof, in their order. */
  finalizeBatch(items: readonly FinalizeItem[], proof: Uint8Array, tweakedKey: Uint8Array): Bytes[];
}

/** The exports of `curvelanes/oprf`. */
export interface Oprfs {
  /**
   * An oblivious pseudorandom function (RFC 9497): the client learns the output, and the server learns nothing.
   * @example
   * import { ristretto255 } from 'curvelanes/group/ristretto255';
   * import { oprf } from 'curvelanes/oprf';
   * const suite = oprf(ristretto255);
   * const [{ secretKey }, input] = [suite.generateKeyPair(), new TextEncoder().encode('password')];
   * const { blind, blinded } = suite.blind(input);
   * const output = suite.finalize(input, blind, suite.blindEvaluate(secretKey, blinded));
   */
  oprf(group: OprfGroup): Oprf;
  /** The same, with a proof that the server used the key that it published. */
  voprf(group: OprfGroup): Voprf;
  /** The same as `voprf`, but the output also depends on a public `info`. */
  poprf(group: OprfGroup, info: Uint8Array): Poprf;
}
