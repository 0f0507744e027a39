/** Each form's group on BigInt, by the textbook formulas. It shares nothing with the formulas that the engines run. */
import type { Coordinate, EdwardsRow, MontgomeryRow, WeierstrassRow } from './curves.ts';
import { divide, modulo } from './integers.ts';

export interface AffinePoint {
  readonly x: Coordinate;
  readonly y: Coordinate;
}

/** Gives [k]B for a k from 1 to r − 1, where B is a point of order r. */
export type Multiples = (k: bigint) => AffinePoint;

/** Adds up B's powers of two. Each sum so far is a smaller multiple than the next addend, so it is never its negative. */
function multiplesBy<P>(base: P, add: (left: P, right: P) => P, affine: (point: P) => AffinePoint): Multiples {
  const powers = [base];
  return (k) => {
    const bits = [...k.toString(2)].reverse();
    for (let i = powers.length; i < bits.length; i++) powers.push(add(powers[i - 1], powers[i - 1]));
    return affine(powers.filter((_, i) => bits[i] === '1').reduce((sum, power) => add(sum, power)));
  };
}

/** The chord or the tangent has the slope u/v. Points are (X : Y : Z). */
export function weierstrassMultiples({ p, a, generator }: WeierstrassRow): Multiples {
  const add = ([X1, Y1, Z1]: bigint[], [X2, Y2, Z2]: bigint[]): bigint[] => {
    const [x1, y1, x2, y2, z] = [X1 * Z2, Y1 * Z2, X2 * Z1, Y2 * Z1, Z1 * Z2].map((value) => value % p);
    const [u, v] = x1 === x2 ? [(3n * x1 * x1 + a * z * z) % p, (2n * y1 * z) % p] : [y2 - y1, x2 - x1];
    const vv = (v * v) % p;
    const w = (u * u * z - vv * (x1 + x2)) % p;
    return [w * v, u * (vv * x1 - w) - vv * v * y1, vv * v * z].map((value) => modulo(value, p));
  };
  return multiplesBy([generator.x, generator.y, 1n], add, ([X, Y, Z]) => {
    const inverse = divide(1n, Z, p);
    return { x: (X * inverse) % p, y: (Y * inverse) % p };
  });
}

type Pair = readonly [real: bigint, imaginary: bigint];

export const pairOf = (value: Coordinate): Pair => (typeof value === 'bigint' ? [value, 0n] : value);

export const timesPair = ([a0, a1]: Pair, [b0, b1]: Pair): Pair => [a0 * b0 - a1 * b1, a0 * b1 + a1 * b0];
const plus = ([a0, a1]: Pair, [b0, b1]: Pair): Pair => [a0 + b0, a1 + b1];
const minus = ([a0, a1]: Pair, [b0, b1]: Pair): Pair => [a0 - b0, a1 - b1];

/** Uses Bernstein et al.'s projective law, which has no exception in odd order. F_p is the real part of F_p[i]. */
export function edwardsMultiples({ p, a, d }: EdwardsRow, base: AffinePoint): Multiples {
  const reduced = ([real, imaginary]: Pair): Pair => [modulo(real, p), modulo(imaginary, p)];
  const product = (...factors: Pair[]): Pair => reduced(factors.reduce(timesPair));
  const add = ([X1, Y1, Z1]: Pair[], [X2, Y2, Z2]: Pair[]): Pair[] => {
    const [A, C, D] = [product(Z1, Z2), product(X1, X2), product(Y1, Y2)];
    const [B, E] = [product(A, A), product(pairOf(d), C, D)];
    const [F, G] = [minus(B, E), plus(B, E)];
    const cross = plus(product(X1, Y2), product(Y1, X2));
    return [product(A, F, cross), product(A, G, minus(D, product(pairOf(a), C))), product(F, G)];
  };
  return multiplesBy([base.x, base.y, 1n].map(pairOf), add, ([X, Y, [z0, z1]]) => {
    const scale = divide(1n, z0 * z0 + z1 * z1, p);
    const inverse: Pair = [z0 * scale, -z1 * scale];
    return { x: product(X, inverse), y: product(Y, inverse) };
  });
}

/** Gives the u of [k]P by Montgomery's formulas, for the P with this u on the curve or on its twist. */
export function ladderMultiple({ p, A }: MontgomeryRow, u: bigint, k: bigint): bigint {
  const double = ([X, Z]: bigint[]): bigint[] => [
    (X * X - Z * Z) ** 2n % p,
    (4n * X * Z * (X * X + A * X * Z + Z * Z)) % p,
  ];
  let [low, high] = [
    [1n, 0n],
    [u, 1n],
  ];
  for (const bit of k.toString(2)) {
    const [[X1, Z1], [X2, Z2]] = [low, high];
    const sum = [(X1 * X2 - Z1 * Z2) ** 2n % p, (u * (X1 * Z2 - Z1 * X2) ** 2n) % p];
    [low, high] = bit === '1' ? [sum, double(high)] : [double(low), sum];
  }
  return divide(low[0], low[1], p);
}
