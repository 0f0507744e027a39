/**
 * The Montgomery ladder on v² = u³ + Au² + u (Bernstein, "Curve25519", appendix B).
 *
 * Two points P2 and P3 enter and leave as a `point` that holds (x2, z2, x3, z3). A mask exchanges them first.
 */
import {
  add,
  FACTOR,
  type Formula,
  formula,
  mul,
  POINT,
  QUAD_POINT,
  type Shape,
  scaleAdd,
  select,
  shuffle,
  signs,
  sqr,
  sub,
  type Value,
  ZERO,
} from './program.ts';

const ENTER = 'Starts a ladder at the two points in p';
const STEP = 'Bernstein, appendix B: (P2, P3) <- (2 P2, P2 + P3), where P3 - P2 has u = x1';
const LEAVE = 'The first two coordinates of p <- P2';

/** `curveA` is small and positive; native/engine/montgomery/ladder.h mirrors a curve whose A is negative. */
export const a24Of = (curveA: bigint): bigint => (curveA - 2n) / 4n;

export const STATE: Shape = { name: 'ladder_state', grade: 'reduced', fields: ['x2', 'z2', 'x3', 'z3'] };

/** Doubles the point whose x + z is A and whose x − z is B. */
function double(curveA: bigint, A: Value, B: Value): Value[] {
  const AA = sqr(A);
  const BB = sqr(B);
  const E = sub(AA, BB);
  return [mul(AA, BB), mul(E, scaleAdd(a24Of(curveA), E, AA))];
}

export function step(curveA: bigint, [x2, z2, x3, z3]: Value[], timesX1: (value: Value) => Value): Value[] {
  const A = add(x2, z2);
  const B = sub(x2, z2);
  const C = add(x3, z3);
  const D = sub(x3, z3);
  const DA = mul(D, A);
  const CB = mul(C, B);
  // The sum is symmetric in the two points, so only the doubling needs the exchange.
  return [...double(curveA, select(C, A), select(D, B)), sqr(add(DA, CB)), timesX1(sqr(sub(DA, CB)))];
}

/** Gives the ladder for one item in each lane. Its step's `constant` is x1. */
export function ladderFormulas(curveA: bigint): Formula[] {
  return [
    formula('ladder_enter', ENTER, { s: STATE, p: POINT }, ({ p }) => p),
    formula('ladder_step', STEP, { s: STATE, constant: FACTOR }, ({ s, constant: [x1] }) =>
      step(curveA, s, (value) => mul(x1, value)),
    ),
    formula('ladder_leave', LEAVE, { p: POINT, s: STATE }, ({ s: [x2, z2, x3, z3] }) => [
      select(x3, x2),
      select(z3, z2),
    ]),
    formula('ladder_double', 'The first two coordinates of p <- those of its double', { p: POINT }, ({ p: [x, z] }) =>
      double(curveA, add(x, z), sub(x, z)),
    ),
  ];
}

/** Takes (a, b, c, d) to (a + b, a − b, c + d, c − d). */
export const hadamard = (v: Value): Value => add(shuffle([1, 0, 3, 2], v), signs([1, -1, 1, -1], v));

export const QUAD_STATE: Shape = { name: 'ladder_state', grade: 'factor', fields: ['lanes'] };
export const exchanged = (s: Value): Value => select(shuffle([2, 3, 0, 1], s), s);

/**
 * On four lanes, the step is two products and a square. `constant` is (a24, a24 + 1, unused, x1).
 * The state is (A, B, C, D). Expanding x2 ± z2 gives the next A = AA² + a24·E² and B = BB² − (a24 + 1)·E².
 */
const quadStep = formula(
  'ladder_step',
  STEP,
  { s: QUAD_STATE, constant: FACTOR },
  ({ s: [s], constant: [constant] }) => {
    const ABCD = exchanged(s);
    const first = mul(ABCD, shuffle([0, 1, 1, 0], ABCD)); // AA, BB, CB, DA
    const second = sqr(sub(shuffle([0, 1, 0, 2], first), shuffle([ZERO, ZERO, 1, 3], first))); // of AA, BB, E, CB − DA
    const left = add(shuffle([2, 2, 6, 3], second, first), shuffle([ZERO, ZERO, 3, ZERO], first));
    const third = mul(left, shuffle([0, 1, 6, 3], constant, left)); // a24·E², (a24 + 1)·E², x3, z3
    return [add(shuffle([0, 1, 7, 6], second, third), signs([1, -1, 1, -1], third))];
  },
);

export const quadLadderFormulas = (chosenStep = quadStep): Formula[] => [
  formula('ladder_enter', ENTER, { s: QUAD_STATE, p: QUAD_POINT }, ({ p: [p] }) => [hadamard(p)]),
  chosenStep,
  formula('ladder_leave', LEAVE, { p: QUAD_POINT, s: QUAD_STATE }, ({ s: [s] }) => [hadamard(exchanged(s))]),
];

/**
 * This step is for AVX2, where a move between the halves of a vector is slow. It has three of those in place of five,
 * but would need one more carry on IFMA. `constant` is (unused, a24, a24 + 1, x1).
 */
export const quadStepWithFewCrossings: Formula = formula(
  'ladder_step',
  STEP,
  { s: QUAD_STATE, constant: FACTOR },
  ({ s: [s], constant: [constant] }) => {
    // The sum is symmetric in the two points, so only the doubling's half needs the exchange.
    const turned = shuffle([2, 3, 1, 0], s);
    const left = select(turned, s);
    const first = mul(left, shuffle([0, 1, 6, 7], left, select(s, turned))); // AA, BB, CB, DA
    const second = sqr(add(shuffle([1, 0, 3, 2], first), signs([0, -1, 1, -1], first))); // of BB, E, CB + DA, CB − DA
    const scales = shuffle([0, 5, 6, 7], first, constant);
    const third = mul(shuffle([0, 5, 5, 7], first, second), scales); // AA², a24·E², (a24 + 1)·E², z3
    return [add(shuffle([4, 0, 2, 2], second, third), signs([1, -1, 1, -1], shuffle([1, 2, 3, 3], third)))];
  },
);

const swap = (v: Value): Value => shuffle([1, 0], v);
/** Takes (x, z) to (x + z, x − z). */
const butterfly = (v: Value): Value => add(swap(v), signs([1, -1], v));

/**
 * This ladder's step is three products and two squares on two lanes. A point is one element, and `constant` is (a24,
 * x1).
 */
export function duoLadderFormulas(): Formula[] {
  const point: Shape = { ...POINT, fields: ['first', 'second'] };
  const state: Shape = { name: 'ladder_state', grade: 'reduced', fields: ['P2', 'P3'] };
  return [
    formula('ladder_enter', ENTER, { s: state, p: point }, ({ p }) => p),
    formula('ladder_step', STEP, { s: state, constant: FACTOR }, ({ s, constant: [constant] }) => {
      const [AB, CD] = s.map(butterfly);
      const squares = sqr(select(CD, AB)); // AA, BB
      const third = sqr(butterfly(mul(AB, swap(CD)))); // of DA + CB and DA − CB
      const AAE = sub(shuffle([0, 0], squares), shuffle([ZERO, 1], squares));
      const scaled = mul(shuffle([1, 3], AAE, third), constant); // a24·E, z3
      return [mul(AAE, add(swap(squares), shuffle([ZERO, 0], scaled))), shuffle([0, 3], third, scaled)];
    }),
    formula('ladder_leave', LEAVE, { p: point, s: state }, ({ s: [P2, P3] }) => [select(P3, P2)]),
  ];
}

/** Floating point takes and gives (x : z) with an item in each lane. It takes only z = 1. */
const FRACTION: Shape = { name: 'fraction', grade: 'reduced', fields: ['x', 'z'] };

/**
 * On two lanes of doubles, the step is two products and three squares. As on four lanes, the state has (A, B) for P2.
 * The item enters in both lanes of `p`, and leaves in the first.
 */
export function floatLadderFormulas(curveA: bigint): Formula[] {
  const state: Shape = { name: 'ladder_state', grade: 'reduced', fields: ['AB', 'P3', 'x1'] };
  const a24 = Number(a24Of(curveA));
  return [
    formula('enter', ENTER, { s: state, p: FRACTION }, ({ p: [x1, one] }) => [one, shuffle([0, 2], x1, one), x1]),
    formula('step', STEP, { s: state }, ({ s: [AB, P3, x1] }) => {
      const CD = butterfly(P3);
      const squares = sqr(select(CD, AB)); // AA, BB
      const crossed = mul(AB, swap(CD)); // DA, CB
      const first = shuffle([0, 2], squares, crossed);
      const second = shuffle([1, 3], squares, crossed);
      const differences = sqr(sub(first, second)); // of E and DA − CB
      const right = shuffle([1, 3], add(first, second), x1); // DA + CB, x1
      return [
        add(sqr(squares), signs([a24, -(a24 + 1)], shuffle([0, 0], differences))),
        mul(shuffle([0, 3], right, differences), right),
      ];
    }),
    formula('leave', LEAVE, { p: FRACTION, s: state }, ({ s: [AB, P3] }) => {
      const P2 = select(P3, butterfly(AB));
      return [P2, swap(P2)];
    }),
  ];
}

/** This ladder of doubles takes two items, one in each lane. Its step is three products and seven squares. */
export function floatPairFormulas(curveA: bigint): Formula[] {
  const state: Shape = { name: 'ladder_state', grade: 'reduced', fields: ['A', 'B', 'x3', 'z3', 'x1'] };
  const a24 = Number(a24Of(curveA));
  const scaled = (small: number, value: Value): Value => signs([small, small], value);
  return [
    formula('enter_pair', ENTER, { s: state, p: FRACTION }, ({ p: [x1, one] }) => [one, one, x1, one, x1]),
    formula('step_pair', STEP, { s: state }, ({ s: [A, B, x3, z3, x1] }) => {
      const C = add(x3, z3);
      const D = sub(x3, z3);
      const AA = sqr(select(C, A));
      const BB = sqr(select(D, B));
      const DA = mul(D, A);
      const CB = mul(C, B);
      const EE = sqr(sub(AA, BB));
      return [
        add(sqr(AA), scaled(a24, EE)),
        add(sqr(BB), scaled(-(a24 + 1), EE)),
        sqr(add(DA, CB)),
        mul(x1, sqr(sub(DA, CB))),
      ];
    }),
    formula('leave_pair', LEAVE, { p: FRACTION, s: state }, ({ s: [A, B, x3, z3] }) => [
      select(x3, add(A, B)),
      select(z3, sub(A, B)),
    ]),
  ];
}
