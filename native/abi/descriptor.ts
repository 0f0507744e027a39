/** A curve as its kernel reads it: `curve` in native/engine/weierstrass/job.h. Everything here is public. */

export interface WeierstrassParams {
  readonly p: bigint;
  readonly r: bigint;
  readonly h: bigint;
  readonly a: bigint;
  readonly b: bigint;
}

export const bitsOf = (value: bigint): number => value.toString(2).length;

/** The most bits that p and r may have in each generic field. The last is for r just above the longest p, 2^576. */
export const GENERIC_BITS: readonly number[] = [192, 256, 320, 384, 448, 512, 584];

export const genericBitsFor = ({ p, r }: WeierstrassParams): number =>
  GENERIC_BITS.find((bits) => (p | r) >> BigInt(bits) === 0n) as number;

export function powerMod(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n;
  for (const bit of exponent.toString(2)) result = (result * result * (bit === '1' ? base : 1n)) % modulus;
  return result;
}

/** n − 1 = 2^twos·odd. */
export function splitPredecessor(n: bigint): { twos: number; odd: bigint } {
  const twos = bitsOf((n - 1n) & (1n - n)) - 1;
  return { twos, odd: (n - 1n) >> BigInt(twos) };
}

/** Drawing one more candidate costs about a sixteenth of a signature, and running out costs a whole one. */
function nonceCandidates(r: bigint): number {
  const rejected = 1 - Number((r << 32n) >> BigInt(bitsOf(r))) / 2 ** 32;
  let count = 1;
  while (rejected ** count > 0.06) count++;
  return count;
}

/** The struct's members in order, as 64-bit words, for a prime p and a generic field of `fieldBits`. */
export function describeCurve(
  { p, r, h, a, b }: WeierstrassParams,
  G: { x: bigint; y: bigint },
  fieldBits: number,
): bigint[] {
  const number = (value: bigint): bigint[] =>
    Array.from({ length: Math.ceil(fieldBits / 64) }, (_, i) => BigInt.asUintN(64, value >> BigInt(64 * i)));
  const modulus = (m: bigint): bigint[] => [
    ...number(m),
    ...number((1n << BigInt(3 * fieldBits)) % m),
    BigInt(bitsOf(m)),
  ];
  const { twos, odd } = splitPredecessor(p);
  let nonSquare = 2n;
  while (powerMod(nonSquare, p >> 1n, p) === 1n) nonSquare++;
  return [
    ...[p, r].flatMap(modulus),
    ...[a, b, G.x, G.y, odd >> 1n, powerMod(nonSquare, odd, p)].flatMap(number),
    ...[twos, h, nonceCandidates(r)].map(BigInt),
  ];
}
