/**
 * Formulas that only the compared methods use: those of Bos, Costello, Longa and Naehrig exactly as they
 * give them, for a = −3, and Renes, Costello and Batina's doublings, with their remark 3's way back to Jacobian coordinates.
 */
import { addition, COEFFICIENTS, completeSource } from '../../native/generator/formulas/complete.ts';
import {
  AFFINE,
  type CurveShape,
  chord,
  chordTwice,
  JACOBIAN,
  signedY,
  tangent,
  triple,
  twice,
} from '../../native/generator/formulas/jacobian.ts';
import {
  add,
  type Formula,
  formula,
  half,
  mul,
  type Shape,
  select,
  sqr,
  sub,
  type Value,
} from '../../native/generator/formulas/program.ts';

const CHUDNOVSKY: Shape = { name: 'chudnovsky', grade: 'reduced', fields: ['X', 'Y', 'Z', 'ZZ', 'ZZZ'] };
/** Two points brought to one Z: the first, the differences to the second, and the first's Z² and the second's Z. */
const MEETING: Shape = { name: 'meeting', grade: 'reduced', fields: ['U', 'S', 'H', 'R', 'ZZ1', 'Z2'] };

const threeHalves = (a: Value): Value => add(a, half(a));

function meet([X1, Y1, Z1]: Value[], [X2, Y2]: Value[], U: Value = X1, S: Value = Y1): Value[] {
  const ZZ1 = sqr(Z1);
  return [U, S, sub(mul(X2, ZZ1), U), sub(mul(Y2, mul(Z1, ZZ1)), S), ZZ1];
}

const meetChudnovsky = (p: Value[], q: Value[]): Value[] =>
  meet(p, [q[0], signedY(q)], mul(p[0], q[3]), mul(p[1], q[4]));

/** The addition where the mask is set and the doubling where it is not, by one sequence of products. */
function masked([X1, Y1, Z1]: Value[], [U, S, H, R, ZZ1]: Value[]): Value[] {
  const t2 = select(H, Y1);
  const t5 = sqr(t2);
  const t1 = mul(t5, select(U, X1));
  const cube = mul(select(t2, add(X1, ZZ1)), select(t5, sub(X1, ZZ1)));
  const t3 = select(R, threeHalves(cube));
  const doubled = sub(sub(sqr(t3), t1), t1);
  const X3 = select(sub(doubled, cube), doubled);
  return [X3, sub(mul(t3, sub(t1, X3)), mul(select(S, t5), select(cube, t5))), mul(Z1, t2)];
}

/** Renes et al.'s algorithms 3 and 6 are the addition with both points alike. The curve's equation makes Z3 = 8Y³Z. */
function doubling(shape: CurveShape, [X, Y, Z]: Value[], coefficients: Value[]): Value[] {
  const [XY, XZ, YZ] = [mul(X, Y), mul(X, Z), mul(Y, Z)].map(twice);
  const products = { XX: sqr(X), YY: sqr(Y), ZZ: sqr(Z), XY, XZ, YZ };
  return [...addition(shape, products, coefficients).slice(0, 2), twice(twice(mul(YZ, products.YY)))];
}

/** This is their algorithm 9. */
function doublingForZero([X, Y, Z]: Value[], [, b3]: Value[]): Value[] {
  const YY = sqr(Y);
  const YY8 = twice(twice(twice(YY)));
  const t = mul(b3, sqr(Z));
  const minus = sub(YY, triple(t));
  return [twice(mul(minus, mul(X, Y))), add(mul(t, YY8), mul(minus, add(YY, t))), mul(mul(Y, Z), YY8)];
}

export function comparedFormulas(shape: CurveShape): Formula[] {
  const [p, q, m] = [JACOBIAN, CHUDNOVSKY, MEETING];
  return [
    formula('point_double_complete', completeSource(shape, 2, '2p'), { p, k: COEFFICIENTS }, ({ p, k }) =>
      shape === 'zero' ? doublingForZero(p, k) : doubling(shape, p, k),
    ),
    formula(
      'point_to_jacobian',
      'Renes et al., remark 3: p <- (XZ : YZ^2 : Z), or Y itself under the mask',
      { p },
      ({ p: [X, Y, Z] }) => [mul(X, Z), select(Y, mul(Y, sqr(Z)))],
    ),
    formula(
      'bos_double_homogeneous',
      'That map and algorithm 10 at once, with the common factor Z left out: p <- 2p, or Y itself under the mask',
      { p },
      ({ p: [X, Y, Z] }) => {
        const slope = threeHalves(mul(sub(X, Z), add(X, Z)));
        const Z3 = mul(Y, Z);
        const YYZ = mul(Y, Z3);
        const S = mul(X, YYZ);
        const X3 = sub(sub(sqr(slope), S), S);
        return [X3, select(Y, sub(mul(slope, sub(S, X3)), sqr(YYZ))), Z3];
      },
    ),
    formula('bos_double', 'Algorithm 10: p <- 2p', { p }, ({ p: [X, Y, Z] }) => {
      const ZZ = sqr(Z);
      const { X3, Y3 } = tangent(X, Y, threeHalves(mul(sub(X, ZZ), add(X, ZZ))));
      return [X3, Y3, mul(Y, Z)];
    }),
    formula('bos_double_add', 'Algorithm 11: p <- 2p + (mask ? -q : q)', { p, q }, ({ p, q }) => {
      const [U, S, H, R] = meetChudnovsky(p, q);
      const [X3, Y3, H2] = chordTwice(U, S, H, R);
      return [X3, Y3, mul(mul(mul(p[2], q[2]), H), H2)];
    }),
    formula('bos_add', 'Algorithm 12: p <- p + (mask ? -q : q)', { p, q }, ({ p, q }) => {
      const [U, S, H, R] = meetChudnovsky(p, q);
      const { X3, Y3 } = chord(U, S, H, R);
      return [X3, Y3, mul(mul(p[2], q[2]), H)];
    }),
    formula('bos_meet_affine', 'Algorithm 18, steps 3 to 8', { m, p, q: AFFINE }, ({ p, q }) => meet(p, q)),
    formula('bos_finish_affine', 'Algorithm 18, steps 16 to 40: p <- mask ? p + q : 2p', { p, m }, ({ p, m }) =>
      masked(p, m),
    ),
    formula('bos_meet', 'Algorithm 19, steps 4 to 13', { m, p, q: p }, ({ p, q }) => {
      const ZZ2 = sqr(q[2]);
      return [...meet(p, q, mul(p[0], ZZ2), mul(p[1], mul(q[2], ZZ2))), q[2]];
    }),
    formula('bos_finish', 'Algorithm 19, steps 22 to 47: p <- mask ? p + q : 2p', { p, m }, ({ p, m }) => {
      const [X3, Y3, Z3] = masked(p, m);
      return [X3, Y3, select(mul(m[5], Z3), Z3)];
    }),
  ];
}
