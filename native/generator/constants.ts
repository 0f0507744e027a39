/** Constants that follow from a curve's row. */
import type { PairFamily } from './curves.ts';
import { modularPower, modulo } from './integers.ts';

/** What the Edwards and Montgomery schemes need to know about their pair of curves. */
export function curveConstants({ edwards }: PairFamily) {
  const { p, a, d, h, generator } = edwards;
  if (p % 8n !== 5n || a !== p - 1n || h !== 8n) {
    throw new Error(`${edwards.id}: the schemes are written for p = 5 mod 8, a = -1 and cofactor 8`);
  }
  const divide = (x: bigint, y: bigint): bigint => modulo(x * modularPower(y, p - 2n, p), p);
  // 2 is not a square when p = 5 mod 8.
  const i = modularPower(2n, (p - 1n) / 4n, p);
  const roots = (square: bigint): bigint[] => {
    const candidate = modularPower(square, (p + 3n) / 8n, p);
    return [1n, -1n, i, -i].map((unit) => modulo(unit * candidate, p)).filter((x) => modulo(x * x - square, p) === 0n);
  };
  // A point of order 8 doubles to y = 0, so x² = −y², and the curve's equation becomes dy⁴ + 2y² − 1 = 0.
  const orderEight = roots(1n + d).flatMap((root) => roots(divide(root - 1n, d)));
  const smallOrderY = [1n, p - 1n, 0n, ...orderEight];
  // The identity has no u. The twist adds its point of order 4, at u = −1.
  const smallOrderU = [...smallOrderY.slice(1).map((y) => divide(1n + y, 1n - y)), p - 1n];
  const base = [generator.x, generator.y, 1n, modulo(generator.x * generator.y, p)];
  return { rootOfMinusOne: i, rootExponent: (p - 5n) / 8n, smallOrderY, smallOrderU, base };
}
