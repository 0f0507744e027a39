/**
 * A group gives these to its Point class. A point here is its affine bytes, as the ABI has them. It may be secret, as a
 * shared point is, so no function branches on one unless its comment says so.
 */
import type { CurveContext } from '../call/context.ts';
import { CurveError } from '../errors.ts';

export interface Group {
  readonly context: CurveContext;
  /** These are the generator and the identity. */
  readonly base: Uint8Array;
  readonly zero: Uint8Array;
  /** A request for multiples of `base` has these flags too. */
  readonly baseFlags?: number;
  /** Needs a caller's arguments, unchecked. Gives a fresh point that has passed every check, or throws, which shows. */
  fromBytes(bytes: unknown, extra: unknown): Uint8Array;
  /** Needs a point, and the caller's unchecked argument. Gives a fresh encoding, or throws for an identity that has none. */
  toBytes(point: Uint8Array, extra: unknown): Uint8Array;
  /** A group in which different bytes can stand for one point has this. It shows nothing but its answer. */
  equals?(left: Uint8Array, right: Uint8Array): boolean;
  /** This is true if `toBytes` and `equals` also take projective bytes, which saves an inversion. */
  readonly takesSums?: true;
  /**
   * Needs a point that may be projective, and shows nothing but its answer. Without this, the identity is the point
   * whose bytes begin with those of `zero`.
   */
  is0?(zero: Uint8Array, point: Uint8Array): boolean;
}

/** A curve also shows its coordinates. Neither function keeps them secret, since no bigint is constant time. */
export interface AffineGroup extends Group {
  /** Needs a caller's object, unchecked. Gives a fresh point that has passed every check, or throws. */
  fromAffine(affine: unknown): Uint8Array;
  /** Needs a point. Gives a fresh object of its coordinates, or throws for an identity that has none. */
  toAffine(point: Uint8Array): object;
}

/** Needs a point of a form that holds the identity as zeros. Gives it back, or throws for the identity, and shows no more. */
export function finite(point: Uint8Array): Uint8Array {
  let bits = 0;
  for (let i = 0; i < point.length; i++) bits |= point[i];
  if (bits !== 0) return point;
  throw new CurveError('INVALID_PUBLIC_KEY', 'the point must not be ZERO, which has no coordinates; test is0() first');
}
