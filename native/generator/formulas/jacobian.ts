/**
 * Dedicated formulas on y² = x³ + ax + b, where (X : Y : Z) is (X/Z², Y/Z³). "Algorithm" refers to Bos, Costello,
 * Longa and Naehrig, "Selecting Elliptic Curves for Cryptography".
 *
 * An addition needs two points that are neither equal, opposite nor the identity. If they are, it gives Z = 0, as does
 * doubling a point of order 2, and every later step keeps Z = 0. None of these reads b, so they serve unchanged on the
 * isomorphic curve where points that share a Z are affine; there a becomes aZ⁴.
 */
import {
  add,
  ELEMENT,
  type Formula,
  formula,
  half,
  mul,
  neg,
  type Shape,
  select,
  sqr,
  sub,
  type Value,
} from './program.ts';

export type CurveShape = 'general' | 'minusThree' | 'zero';

/** T is aZ⁴ during a run of doublings, and the ratio of the new Z to the old after an addition. */
export const JACOBIAN: Shape = { name: 'point', grade: 'reduced', fields: ['X', 'Y', 'Z', 'T'] };
export const AFFINE: Shape = { name: 'affine', grade: 'reduced', fields: ['x', 'y'] };
/** A chain holds an odd multiple of P and 2P, which share one Z, and the ratio of that Z to the one before. */
const CHAIN: Shape = { name: 'chain', grade: 'reduced', fields: ['X', 'Y', 'step X', 'step Y', 'ratio'] };
/** This stands for (X/ZZ, Y/ZZZ), which saves a squaring where there are no doublings. */
export const RUNNING_SUM: Shape = { name: 'running_sum', grade: 'reduced', fields: ['X', 'Y', 'ZZ', 'ZZZ'] };
/** For Montgomery's trick, a sum carries the inverse of a product of gaps x2 − x1, and that product without the last. */
const AFFINE_SUM: Shape = { name: 'affine_sum', grade: 'reduced', fields: ['x', 'y', 'inverse', 'gaps before'] };

export const twice = (a: Value): Value => add(a, a);
export const triple = (a: Value): Value => add(twice(a), a);
export const signedY = ([, y]: Value[]): Value => select(neg(y), y);

/** Gives the double (X3, Y3), whose Z is YZ, and the old point with that Z, (S, U). `slope` is (3X² + aZ⁴)/2. */
export function tangent(X: Value, Y: Value, slope: Value): Record<'X3' | 'Y3' | 'S' | 'U', Value> {
  const YY = sqr(Y);
  const [S, U] = [mul(X, YY), sqr(YY)];
  const X3 = sub(sub(sqr(slope), S), S);
  return { X3, Y3: sub(mul(slope, sub(S, X3)), U), S, U };
}

/** Adds (X, Y) and (X + H, Y + R). The sum (X3, Y3) has H times their Z, and (V, W) is the first point with that Z. */
export function chord(X: Value, Y: Value, H: Value, R: Value): Record<'X3' | 'Y3' | 'HH' | 'HHH' | 'V' | 'W', Value> {
  const HH = sqr(H);
  const [HHH, V] = [mul(H, HH), mul(X, HH)];
  const W = mul(Y, HHH);
  const X3 = sub(sub(sub(sqr(R), HHH), V), V);
  return { X3, Y3: sub(mul(R, sub(V, X3)), W), HH, HHH, V, W };
}

/**
 * Computes (P + Q) + P for P = (X, Y) and Q = (X + H, Y + R), without the Y of P + Q. The result is X3, Y3 and the
 * factor by which Z·H becomes the new Z.
 */
export function chordTwice(X: Value, Y: Value, H: Value, R: Value): Value[] {
  const { X3, V, W } = chord(X, Y, H, R);
  const H2 = sub(X3, V);
  // This is the negative of the second chord's R, so Y3 takes X3 − V in place of V − X3.
  const R2 = add(add(mul(R, H2), W), W);
  const second = chord(V, W, H2, R2);
  return [second.X3, sub(mul(R2, sub(second.X3, second.V)), second.W), H2];
}

/** Gives the H and R from (X, Y) to the affine point ±q. ZZ and ZZZ are the square and the cube of Z. */
const differences = ([X, Y]: Value[], q: Value[], ZZ: Value, ZZZ: Value): [Value, Value] => [
  sub(mul(q[0], ZZ), X),
  sub(mul(signedY(q), ZZZ), Y),
];

function differencesAt(p: Value[], q: Value[], Z: Value): [Value, Value] {
  const ZZ = sqr(Z);
  return differences(p, q, ZZ, mul(Z, ZZ));
}

function addAffine(p: Value[], q: Value[], Z: Value): Value[] {
  const [H, R] = differencesAt(p, q, Z);
  const { X3, Y3 } = chord(p[0], p[1], H, R);
  return [X3, Y3, mul(p[2], H), H];
}

export function jacobianFormulas(shape: CurveShape): Formula[] {
  const [p, q] = [JACOBIAN, AFFINE];
  const tangentAt = ([X, Y, , T]: Value[]): ReturnType<typeof tangent> => {
    const XX = sqr(X);
    return tangent(X, Y, add(XX, half(shape === 'zero' ? XX : add(XX, T))));
  };
  const double = (point: Value[]): Value[] => {
    const { X3, Y3, U } = tangentAt(point);
    return [X3, Y3, mul(point[1], point[2]), mul(point[3], U)];
  };
  const withT = [
    formula('point_ready', 'T <- aZ^4', { p, a: ELEMENT }, ({ p: [X, Y, Z], a: [a] }) => [
      X,
      Y,
      Z,
      mul(a, sqr(sqr(Z))),
    ]),
    formula('point_double_ready', 'As point_double, and T is right for the next', { p }, ({ p }) => double(p)),
  ];

  return [
    ...(shape === 'zero' ? [] : withT),
    formula('point_double', 'Algorithm 10, for any a: p <- 2p, where T = aZ^4', { p }, ({ p }) =>
      double(p).slice(0, 3),
    ),
    formula('point_add_affine', 'Algorithm 13: p <- p + (mask ? -q : q)', { p, q }, ({ p, q }) =>
      addAffine(p, q, p[2]),
    ),
    formula(
      'point_add_scaled',
      'Algorithm 13, where p is on the isomorphic curve of this Z and q is not',
      { p, q, z: ELEMENT },
      ({ p, q, z: [z] }) => addAffine(p, q, mul(p[2], z)).slice(0, 3),
    ),
    formula('point_double_add', 'Algorithm 11, for an affine q: p <- 2p + (mask ? -q : q)', { p, q }, ({ p, q }) => {
      const [H, R] = differencesAt(p, q, p[2]);
      const [X3, Y3, H2] = chordTwice(p[0], p[1], H, R);
      return [X3, Y3, mul(mul(p[2], H), H2)];
    }),
    formula('point_to_homogeneous', 'Renes et al., remark 3: p <- (XZ : Y : Z^3)', { p }, ({ p: [X, Y, Z] }) => [
      mul(X, Z),
      Y,
      mul(Z, sqr(Z)),
    ]),

    formula('chain_begin', 'Algorithm 4, step 1: p and 2p, where T = aZ^4', { c: CHAIN, p }, ({ p }) => {
      const { X3, Y3, S, U } = tangentAt(p);
      return [S, U, X3, Y3, p[1]];
    }),
    formula('chain_next', 'Algorithm 4, step 4: the next odd multiple', { c: CHAIN }, ({ c: [X, Y, stepX, stepY] }) => {
      const H = sub(X, stepX);
      const { X3, Y3, V, W } = chord(stepX, stepY, H, sub(Y, stepY));
      return [X3, Y3, V, W, H];
    }),
    formula('affine_rescale', 'q <- (x s^2, y s^3)', { q, s: ELEMENT }, ({ q: [x, y], s: [s] }) => {
      const ss = sqr(s);
      return [mul(x, ss), mul(y, mul(s, ss))];
    }),

    formula('affine_gather_gap', 'gaps <- gaps (x2 - x1)', { gaps: ELEMENT, p: q, q }, ({ gaps: [gaps], p, q }) => [
      mul(gaps, sub(q[0], p[0])),
    ]),
    formula(
      'affine_add',
      'The chord law: s <- p + (mask ? -q : q), and the inverse loses this gap',
      { s: AFFINE_SUM, p: q, q },
      ({ s: [, , inverse, gapsBefore], p: [x1, y1], q }) => {
        const slope = mul(sub(signedY(q), y1), mul(inverse, gapsBefore));
        const x3 = sub(sub(sqr(slope), x1), q[0]);
        return [x3, sub(mul(slope, sub(x1, x3)), y1), mul(inverse, sub(q[0], x1))];
      },
    ),

    formula(
      'running_sum_add',
      'Algorithm 13, keeping Z^2 and Z^3: s <- s + (mask ? -q : q)',
      { s: RUNNING_SUM, q },
      ({ s, q }) => {
        const { X3, Y3, HH, HHH } = chord(s[0], s[1], ...differences(s, q, s[2], s[3]));
        return [X3, Y3, mul(s[2], HH), mul(s[3], HHH)];
      },
    ),
    formula(
      'running_sum_end',
      'p <- s, in homogeneous coordinates',
      { p, s: RUNNING_SUM },
      ({ s: [X, Y, ZZ, ZZZ] }) => [mul(X, ZZZ), mul(Y, ZZ), mul(ZZ, ZZZ)],
    ),
  ];
}
