/** The types of `curvelanes/group/<id>`, for a curve. */
import type { AsyncOptions, Bytes, Curve } from '../../types.ts';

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
