/** Prints a curve's lattice as native/field/glv.h reads it. */
import { bitLength, greatest, power } from './integers.ts';
import { defines, numberLiteral } from './print/text.ts';

/** Row i of the basis is taken (k·rounding[i]) >> shift times, rounded. Each part then has at most `max_bits`. */
export interface Lattice {
  readonly basis: readonly (readonly bigint[])[];
  readonly rounding: readonly bigint[];
  readonly shift: number;
  readonly max_bits: number;
}

const listOf = (values: readonly bigint[], words: number): string =>
  `{${values.map((value) => numberLiteral(BigInt.asUintN(64 * words, value), words)).join(', ')}}`;

export function glvDefines({ basis, rounding, shift, max_bits }: Lattice, words: number): string[] {
  const list = (values: readonly bigint[]): string => listOf(values, words);
  // Negating a row and its rounding together leaves the lattice alone, and the product unsigned.
  const signs = rounding.map((value) => (value < 0n ? -1n : 1n));
  return defines({
    GLV_DIMENSION: basis.length,
    GLV_BITS: max_bits,
    GLV_SHIFT: shift,
    GLV_ROUNDING: list(rounding.map((value, i) => signs[i] * value)),
    GLV_BASIS: `{${basis.map((row, i) => list(row.map((value) => signs[i] * value))).join(', ')}}`,
  });
}

const sizeOf = (value: bigint): bigint => (value < 0n ? -value : value);

/**
 * For each of the two parts in native/engine/weierstrass/glv_window.h, finds a short vector of the lattice that is odd
 * there alone. The determinant is r, which is odd, so the basis and its sum have every parity between them.
 */
export function oddPartsDefines({ basis: [u, v], max_bits }: Lattice, r: bigint, words: number): string[] {
  const length = (vector: readonly bigint[]): bigint => greatest(...vector.map(sizeOf));
  const short = [u, v, ...[1n, -1n].map((sign) => u.map((entry, j) => entry + sign * v[j]))].sort((a, b) =>
    Number(length(a) - length(b)),
  );
  const changes = [0, 1].map((i) => short.filter((vector) => vector[i] & 1n && !(vector[1 - i] & 1n))[0]);
  const bits = bitLength(
    power(max_bits) + greatest(...[0, 1].map((j) => sizeOf(changes[0][j]) + sizeOf(changes[1][j]))),
  );
  if (3n * (power(bits - 5) + 64n) ** 2n >= r)
    throw new Error('an addition of the two windows might meet an exception');
  return defines({
    GLV_ODD_BITS: bits,
    GLV_PARITY_CHANGES: `{${changes.map((vector) => listOf(vector, words)).join(', ')}}`,
  });
}
