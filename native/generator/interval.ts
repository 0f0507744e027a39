/** Closed integer intervals: the abstract values on which every bound is computed. */
import { greatest, hex, least, ones, power } from './integers.ts';

export interface Interval {
  readonly low: bigint;
  readonly high: bigint;
}

/** A value might not fit where it is used. The planner answers with a carry; unanswered, it fails the build. */
export class BoundError extends Error {}

/** Gives what `build` returns, or the BoundError that it throws. */
export function attempt<T>(build: () => T): T | BoundError {
  try {
    return build();
  } catch (error) {
    if (error instanceof BoundError) return error;
    throw error;
  }
}

export const between = (low: bigint, high: bigint): Interval => ({ low, high });

export const exactly = (value: bigint): Interval => between(value, value);

export const unsignedBits = (bits: number): Interval => between(0n, ones(bits));

export const signedBits = (bits: number): Interval => between(-power(bits - 1), ones(bits - 1));

export const sum = (a: Interval, b: Interval): Interval => between(a.low + b.low, a.high + b.high);

export const negation = (a: Interval): Interval => between(-a.high, -a.low);

export function product(a: Interval, b: Interval): Interval {
  const corners = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high];
  return between(least(...corners), greatest(...corners));
}

export const shiftedRight = (a: Interval, bits: number): Interval =>
  between(a.low >> BigInt(bits), a.high >> BigInt(bits));

export const lowBits = (a: Interval, bits: number): Interval =>
  contains(unsignedBits(bits), a) ? a : unsignedBits(bits);

export const hull = (...all: Interval[]): Interval =>
  between(least(...all.map((a) => a.low)), greatest(...all.map((a) => a.high)));

export const contains = (outer: Interval, inner: Interval): boolean =>
  outer.low <= inner.low && inner.high <= outer.high;

export const show = (a: Interval): string => `[${hex(a.low)}, ${hex(a.high)}]`;

/** Returns `value`, once it is known to lie in `allowed`. */
export function demand(allowed: Interval, value: Interval, use: string): Interval {
  if (!contains(allowed, value)) throw new BoundError(`${use} needs ${show(allowed)} but may get ${show(value)}`);
  return value;
}
