/** A row's lattice, as native/field/glv.h reads it. */
import { defines, numberLiteral } from './print/text.ts';

/** Row i of the basis is taken (k·rounding[i]) >> shift times, rounded. Each part then has at most `max_bits`. */
export interface Lattice {
  readonly basis: readonly (readonly bigint[])[];
  readonly rounding: readonly bigint[];
  readonly shift: number;
  readonly max_bits: number;
}

export function glvDefines({ basis, rounding, shift, max_bits }: Lattice, words: number): string[] {
  const list = (values: readonly bigint[]): string =>
    `{${values.map((value) => numberLiteral(BigInt.asUintN(64 * words, value), words)).join(', ')}}`;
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
