/** Formulas that only the compared methods of the Edwards and Montgomery curves use. */
import { dedicatedSum } from '../../native/generator/formulas/dedicated.ts';
import { additions, CACHED, type Sign } from '../../native/generator/formulas/edwards.ts';
import { a24Of, exchanged, hadamard, QUAD_STATE, STATE, step } from '../../native/generator/formulas/montgomery.ts';
import {
  add,
  type Formula,
  formula,
  mul,
  POINT,
  type Shape,
  scaleAdd,
  shuffle,
  sub,
  type Value,
  ZERO,
} from '../../native/generator/formulas/program.ts';

const STEP = 'Nath and Sarkar, section 5: (P2, P3) <- (2 P2, P2 + P3), where P3 - P2 is the base point';

/** The base point's u is small, so the ladder's product by x1 becomes a multiplication by a constant. */
export const baseLadderStep = (curveA: bigint, baseU: bigint): Formula =>
  formula('base_ladder_step', STEP, { s: STATE }, ({ s }) =>
    step(curveA, s, (value) => scaleAdd(baseU - 1n, value, value)),
  );

/** In four lanes, that step is two products and two multiplications by small constants. */
export const quadBaseLadderStep = (curveA: bigint, baseU: bigint): Formula =>
  formula('base_ladder_step', STEP, { s: QUAD_STATE }, ({ s: [s] }) => {
    const ABCD = exchanged(s);
    const first = mul(ABCD, shuffle([0, 1, 1, 0], ABCD)); // AA, BB, CB, DA
    const sums = hadamard(first); // AA + BB, E, CB + DA, CB − DA
    const scaled = scaleAdd(a24Of(curveA), sums, shuffle([0, 0, 0, 0], first));
    const right = shuffle([0, 1, 6, 7], shuffle([1, 5, 1, 1], first, scaled), sums);
    const second = mul(shuffle([0, 5, 6, 7], first, sums), right);
    return [hadamard(scaleAdd(baseU - 1n, shuffle([ZERO, ZERO, ZERO, 3], second), second))];
  });

const AFFINE_SOURCE = 'Bos et al., algorithm 16; Faz-Hernandez et al., algorithm 12: p <- p';

/** These add an affine point. `mixed` is a `dedicated` one without its Z, and `plain` is (x, y). */
export function affineDedicatedFormulas(): Formula[] {
  const mixed: Shape = { ...CACHED, name: 'mixed', fields: CACHED.fields.slice(0, 3) };
  const plain: Shape = { name: 'plain', grade: 'reduced', fields: ['x', 'y'] };
  const sum = (p: Value[], q: Value[], sign: Sign): Value[] => dedicatedSum(p, q, add(p[3], p[3]), sign);
  return [
    ...additions(AFFINE_SOURCE, POINT, mixed, sum),
    ...additions(AFFINE_SOURCE, POINT, plain, (p, [x, y], sign) =>
      sum(p, [sub(y, x), add(y, x), mul(add(x, x), y)], sign),
    ),
    formula('point_to_mixed', 'q <- p, whose Z is 1', { q: mixed, p: POINT }, ({ p: [X, Y, , T] }) => [
      sub(Y, X),
      add(Y, X),
      add(T, T),
    ]),
    formula('point_to_plain', 'q <- p, whose Z is 1', { q: plain, p: POINT }, ({ p: [X, Y] }) => [X, Y]),
  ];
}
