/** BigInt helpers for the generator. Nothing here runs in the product. */

export const power = (exponent: number): bigint => 1n << BigInt(exponent);

export const ones = (bits: number): bigint => power(bits) - 1n;

export const bitLength = (value: bigint): number => (value === 0n ? 0 : value.toString(2).length);

export const modulo = (value: bigint, modulus: bigint): bigint => ((value % modulus) + modulus) % modulus;

// biome-ignore lint/complexity/useMathMinMax: Math.min does not take bigints
export const least = (...values: bigint[]): bigint => values.reduce((a, b) => (a < b ? a : b));

export const greatest = (...values: bigint[]): bigint => -least(...values.map((value) => -value));

export const divideDown = (a: bigint, b: bigint): bigint => (a - modulo(a, b)) / b;

export const divideUp = (a: bigint, b: bigint): bigint => -divideDown(-a, b);

export const hex = (value: bigint): string => (value < 0n ? `-${hex(-value)}` : `0x${value.toString(16)}`);

export function times<T>(count: number, make: (index: number) => T): T[] {
  const list: T[] = [];
  for (let index = 0; index < count; index++) list.push(make(index));
  return list;
}

export function modularPower(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n;
  for (const bit of exponent.toString(2)) result = (result * result * (bit === '1' ? base : 1n)) % modulus;
  return modulo(result, modulus);
}

export const divide = (x: bigint, y: bigint, p: bigint): bigint => modulo(x * modularPower(modulo(y, p), p - 2n, p), p);

/** Gives both square roots, or none. It needs p = 3 mod 4 or 5 mod 8. */
export function roots(square: bigint, p: bigint): bigint[] {
  const candidate = modularPower(modulo(square, p), p % 4n === 3n ? (p + 1n) / 4n : (p + 3n) / 8n, p);
  const units = p % 4n === 3n ? [1n] : [1n, rootOfMinusOne(p)];
  return units
    .flatMap((unit) => [unit, -unit].map((each) => modulo(each * candidate, p)))
    .filter((x) => modulo(x * x - square, p) === 0n);
}

/** This needs p = 5 mod 8, where 2 is not a square. */
export const rootOfMinusOne = (p: bigint): bigint => modularPower(2n, (p - 1n) / 4n, p);

export const isSquare = (value: bigint, p: bigint): boolean => roots(value, p).length > 0;

/** Splits at the bit positions `offsets[0] = 0, offsets[1], ...`; the last limb takes all that is left. */
export const toLimbs = (value: bigint, offsets: readonly number[]): bigint[] =>
  offsets.map((offset, i) => {
    const rest = value >> BigInt(offset);
    return i + 1 < offsets.length ? rest & ones(offsets[i + 1] - offset) : rest;
  });

export const fromLimbs = (limbs: readonly bigint[], offsets: readonly number[]): bigint =>
  limbs.reduce((sum, limb, i) => sum + (limb << BigInt(offsets[i])), 0n);

export const wordOffsets = (count: number): number[] => times(count, (i) => 64 * i);

/** Gives 1/m mod 2^bits for an odd m, by Newton's method. */
export function inverseModPowerOfTwo(m: bigint, bits: number): bigint {
  let inverse = 1n;
  for (let correct = 1; correct < bits; correct *= 2) inverse = BigInt.asUintN(bits, inverse * (2n - m * inverse));
  return inverse;
}
