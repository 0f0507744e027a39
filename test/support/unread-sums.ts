/** Points that are made from one another before any is read, so that none has been made affine. */

/** Each is a multiple of the base point, with its logarithm. They pass through the identity, and both signs meet. */
export function unreadSums({ BASE, ZERO }): [point: unknown, log: bigint][] {
  const two = BASE.double();
  const minusThree = two.add(BASE).negate();
  const zero = minusThree.add(two).add(BASE);
  return [
    [two, 2n],
    [minusThree, -3n],
    [zero, 0n],
    [zero.negate(), 0n],
    [zero.subtract(two), -2n],
    [two.add(zero).add(ZERO), 2n],
    [two.add(minusThree), -1n],
    [minusThree.add(two.negate()), -5n],
    [minusThree.subtract(two.negate()), -1n],
    [minusThree.double(), -6n],
    [minusThree.negate(), 3n],
    [two.negate().multiply(7n), -14n],
    [two.double().multiplyUnsafe(3n), 12n],
  ];
}
