/**
 * The dedicated addition on −x² + y² = 1 + dx²y², which does not involve d. Among points of odd order it fails exactly
 * when the two are equal (Hisil et al., corollary 1), so each use comes with a proof that they are not.
 *
 * A `dedicated` addend is a `cached` one without the factor d: Y − X, Y + X, 2T and 2Z.
 */
import { additions, CACHED, finish, QUAD_CACHED, quadFinish, type Sign, spread } from './edwards.ts';
import { hadamard } from './montgomery.ts';
import {
  add,
  FACTOR,
  type Formula,
  formula,
  mul,
  POINT,
  QUAD_POINT,
  shuffle,
  sub,
  type Value,
  ZERO,
} from './program.ts';

const SOURCE = 'Hisil et al., section 3.2 (Bos et al., algorithm 15; Faz-Hernandez et al., algorithm 12): p <- p';

/** D is the product of T and twice the addend's Z. */
export function dedicatedSum([X, Y, Z]: Value[], [minus, plus, t]: Value[], D: Value, sign: Sign): Value[] {
  const A = mul(sub(Y, X), sign(minus, plus));
  const B = mul(add(Y, X), sign(plus, minus));
  const C = mul(Z, t);
  const E = add(D, C);
  const H = sub(D, C);
  return finish(sign(H, E), sub(B, A), add(B, A), sign(E, H));
}

export function dedicatedFormulas(): Formula[] {
  const dedicated = { ...CACHED, name: 'dedicated' };
  return [
    ...additions(SOURCE, POINT, dedicated, (p, q, sign) => dedicatedSum(p, q, mul(p[3], q[3]), sign)),
    formula('point_to_dedicated', 'q <- p', { q: dedicated, p: POINT }, ({ p: [X, Y, Z, T] }) => [
      sub(Y, X),
      add(Y, X),
      add(T, T),
      add(Z, Z),
    ]),
    formula(
      'dedicated_to_cached',
      'out <- q, where constant is d',
      { out: CACHED, q: dedicated, constant: FACTOR },
      ({ q: [minus, plus, t, z], constant: [d] }) => [minus, plus, mul(t, d), z],
    ),
  ];
}

/** The addend's lanes are (Y + X, Y − X, 2T, 2Z), in the order that they are multiplied. */
export function quadDedicatedFormulas(): Formula[] {
  const dedicated = { ...QUAD_CACHED, name: 'dedicated' };
  return [
    formula('point_add_dedicated', `${SOURCE} + q`, { p: QUAD_POINT, q: dedicated }, ({ p: [p], q: [q] }) => {
      const GFEH = hadamard(shuffle([1, 0, 3, 2], mul(spread(p), q)));
      return quadFinish(shuffle([3, 2, 0, 1], GFEH));
    }),
    formula('point_to_dedicated', 'q <- p', { q: dedicated, p: QUAD_POINT }, ({ p: [p] }) => [
      add(shuffle([1, 0, 3, 2], spread(p)), shuffle([ZERO, ZERO, 3, 2], p)),
    ]),
  ];
}
