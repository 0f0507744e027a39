/** Tells the table's Weierstrass curves apart, to name one in an error. It never decides that a curve is accepted. */
export const fingerprintOf = ({ p, b, r }: { p: bigint; b: bigint; r: bigint }): bigint =>
  BigInt.asUintN(48, p + 3n * b + 5n * r);
