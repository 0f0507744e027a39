/** The types of `curvelanes/group/ristretto255` and `curvelanes/group/decaf448`. */
import type { AsyncOptions, Backend, Bytes, Curve } from '../../types.ts';
import type { Hashing } from '../hashing/types.ts';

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
