/** What a form of curve gives the one Point class. A point is held as its affine bytes, as the ABI has them. */
import type { CurveContext } from '../call/context.ts';
import { CurveError } from '../errors.ts';

export interface Group {
  readonly context: CurveContext;
  readonly base: Uint8Array;
  /** More flags for a multiple of `base`. */
  readonly baseFlags?: number;
  readonly zero: Uint8Array;
  /** These two need a caller's arguments, and give a point that has passed every check, or throw. */
  fromBytes(bytes: unknown, extra: unknown): Uint8Array;
  fromAffine?(affine: unknown): Uint8Array;
  /** These two give fresh values, and throw on a zero that has none. Converting to bigint is not constant time. */
  toBytes(point: Uint8Array, extra: unknown): Uint8Array;
  toAffine(point: Uint8Array): object;
  /** These two are for a group in which different bytes can stand for one point. */
  equals?(left: Uint8Array, right: Uint8Array): boolean;
  is0?(point: Uint8Array, zero: Uint8Array): boolean;
  /** Takes away the members that this group lacks, and adds its own, before the class is frozen. */
  adapt?(statics: object, methods: object): void;
}

/** For a form that holds the identity as zeros. */
export function finite(point: Uint8Array): Uint8Array {
  let bits = 0;
  for (let i = 0; i < point.length; i++) bits |= point[i];
  if (bits !== 0) return point;
  throw new CurveError('INVALID_PUBLIC_KEY', 'the point must not be ZERO, which has no coordinates; test is0() first');
}
