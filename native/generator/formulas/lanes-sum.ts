/** The sum of four Weierstrass points that lie one in each lane, with each addition's products spread over the lanes. */
import { COEFFICIENTS } from './complete.ts';
import { type CurveShape, RUNNING_SUM, triple, twice } from './jacobian.ts';
import { add, ELEMENT, type Formula, formula, mul, shuffle, signs, sqr, sub, type Value } from './program.ts';

/** Each pair of lanes takes lane i of a, and lane j of b, from its own pair. */
const pair = (a: Value, i: number, b: Value, j: number): Value =>
  a === b ? shuffle([i, j, 2 + i, 2 + j], a) : shuffle([i, 4 + j, 2 + i, 6 + j], a, b);
const both = (a: Value, i: number): Value => pair(a, i, a, i);
const swapped = (a: Value): Value => pair(a, 1, a, 0);
const everywhere = (a: Value, i: number): Value => shuffle([i, i, i, i], a);
const three = (a: Value, b: Value, c: Value): Value => shuffle([0, 1, 6, 7], pair(a, 0, b, 1), c);

/**
 * Adds the two points of each pair of lanes, by jacobian.ts's chord. They must be neither equal nor opposite, or else the
 * sum is (0 : 0 : 0). Gives the homogeneous (X, Y) of each pair, and its (Z, Z).
 */
function pairSums([X, Y, ZZ, ZZZ]: Value[]): Value[] {
  const [U, S] = [mul(X, swapped(ZZ)), mul(Y, swapped(ZZZ))];
  const denominators = mul(pair(ZZ, 0, ZZZ, 0), pair(ZZ, 1, ZZZ, 1));
  const HR = sub(pair(U, 1, S, 1), pair(U, 0, S, 0));
  const squares = sqr(HR);
  const cubes = mul(pair(U, 0, HR, 0), both(squares, 0));
  const [V, HHH] = [both(cubes, 0), both(cubes, 1)];
  const X3 = sub(sub(both(squares, 1), HHH), twice(V));
  const terms = mul(pair(HR, 1, S, 0), pair(sub(V, X3), 0, cubes, 1));
  const Y3 = sub(both(terms, 0), both(terms, 1));
  const powers = mul(denominators, pair(squares, 0, cubes, 1));
  return [mul(pair(X3, 0, Y3, 1), swapped(powers)), mul(powers, swapped(powers))];
}

/** Adds those two sums by Renes et al., algorithm 1, with the names of complete.ts. Gives (X, Y, Z, Z). */
function completeSum([XYs, Zs]: Value[], a: Value, b3: Value): Value {
  const product = (left: number[], right: number[]): Value => mul(shuffle(left, XYs, Zs), shuffle(right, XYs, Zs));
  const [X1, Y1, X2, Y2, Z1, Z2] = [0, 1, 2, 3, 4, 6];
  const straight = product([X1, Y1, Z1, X1], [X2, Y2, Z2, Y2]);
  const crossed = product([X1, Z1, Y1, Z1], [Z2, X2, Z2, Y2]);
  const sums = add(crossed, swapped(crossed)); // XZ, XZ, YZ, YZ
  const scaled = mul(shuffle([0, 6, 6, 0], sums, straight), pair(a, 0, b3, 1)); // aXZ, 3bZZ, aZZ, 3bXZ
  const [XX, YY, aZZ] = [everywhere(straight, 0), everywhere(straight, 1), everywhere(scaled, 2)];
  const rest = mul(pair(sub(XX, aZZ), 0, XYs, Y1), shuffle([0, 4 + X2, 0, 4 + X2], a, XYs)); // a(XX − aZZ), Y1·X2
  const t = add(everywhere(scaled, 0), everywhere(scaled, 1));
  const [minus, plus, slope] = [sub(YY, t), add(YY, t), add(triple(XX), aZZ)];
  const cross = add(everywhere(scaled, 3), everywhere(rest, 0));
  const [XY, YZ] = [add(everywhere(straight, 3), everywhere(rest, 1)), everywhere(sums, 2)];
  const first = mul(three(XY, plus, YZ), shuffle([0, 1, 6, 7], minus, plus));
  const second = mul(three(YZ, slope, XY), shuffle([0, 1, 6, 7], cross, slope));
  return add(first, signs([-1, 1, 1, 1], second));
}

export const lanesSum = (shape: CurveShape): Formula =>
  formula(
    'running_sum_of_lanes',
    'The lanes of out <- the homogeneous X, Y and Z of (s0 + s1) + (s2 + s3), where the last addition is complete',
    { out: ELEMENT, s: RUNNING_SUM, k: COEFFICIENTS },
    ({ s, k: [a, b] }) => [completeSum(pairSums(s), a, shape === 'minusThree' ? triple(b) : b)],
  );
