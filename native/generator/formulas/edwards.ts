/**
 * ax² + y² = 1 + dx²y², for a = ±1, in the extended coordinates of Hisil, Wong, Carter and Dawson, "Twisted Edwards
 * Curves Revisited". Their unified addition has no exceptions if a is a square and d is not. On any curve it has none
 * among the points of odd order (their corollary 1).
 *
 * An addend is kept ready for use. For a = −1, `cached` holds Y − X, Y + X, 2dT and 2Z, and `niels` is an affine
 * point's (y − x, y + x, 2dxy) halved, which saves doubling Z. Its negative exchanges the first two and negates the
 * third, which is to exchange F and G below. For a = 1 they hold X, Y, dT and Z, and x, y and dxy.
 */
import { hadamard } from './montgomery.ts';
import {
  add,
  FACTOR,
  type Formula,
  formula,
  mul,
  neg,
  POINT,
  QUAD_POINT,
  type Shape,
  select,
  shuffle,
  signs,
  sqr,
  sub,
  type Value,
  ZERO,
} from './program.ts';

export interface EdwardsShape {
  readonly a: 1 | -1;
  /** Set this where 2XY is cheaper as a product than from a square, as it is over F_p². */
  readonly doublesByProduct?: boolean;
  /** Set this where moves between the halves of a vector are slow. */
  readonly crossingsAreSlow?: boolean;
}

const DOUBLING = 'Hisil et al., section 3.3 (Bos et al., algorithm 14; Faz-Hernandez et al., algorithm 11): p <- 2p';
const ADDITION = 'Hisil et al., section 3.1 (Bos et al., algorithm 17): p <- p';
const STALE = ', leaving T stale';

/** Picks, from a pair of values, the one for a negated addend or the one for a plain addend. */
export type Sign = (negated: Value, plain: Value) => Value;
type Addition = (p: Value[], q: Value[], sign: Sign) => Value[];

const SIGNS: readonly (readonly [verb: string, meaning: string, sign: Sign])[] = [
  ['add', '+ q', (_, plain) => plain],
  ['subtract', '- q', (negated) => negated],
  ['add_signed', '+ (mask ? -q : q)', select],
];

/** Gives an addend's formulas. The last is for an addition that a doubling follows, which does not read T. */
export function additions(source: string, point: Shape, addend: Shape, body: Addition): Formula[] {
  const parameters = { p: point, q: addend };
  return [
    ...SIGNS.map(([verb, meaning, sign]) =>
      formula(`point_${verb}_${addend.name}`, `${source} ${meaning}`, parameters, ({ p, q }) => body(p, q, sign)),
    ),
    formula(`point_add_signed_${addend.name}_xyz`, `${source} + (mask ? -q : q)${STALE}`, parameters, ({ p, q }) =>
      body(p, q, select).slice(0, 3),
    ),
  ];
}

/** For a = −1, a `niels` is made from a point whose Z is 1/2. */
const conversion = (
  point: Shape,
  q: Shape,
  constant: string,
  body: (p: Value[], constant: Value) => Value[],
): Formula =>
  formula(
    `point_to_${q.name}`,
    `q <- p, where constant is ${constant}`,
    { q, p: point, constant: FACTOR },
    ({ p, constant }) => body(p, constant[0]).slice(0, q.fields.length),
  );

export const finish = (E: Value, F: Value, G: Value, H: Value): Value[] => [mul(E, F), mul(G, H), mul(F, G), mul(E, H)];

export const CACHED: Shape = { name: 'cached', grade: 'factor', fields: ['minus', 'plus', 't', 'z'] };
export const QUAD_CACHED: Shape = { ...CACHED, fields: ['lanes'] };

/** Adds (X, Y, dT, Z) to p on a curve with a = 1. D is the product of the two Zs. */
export function untwistedSum([X, Y, , T]: Value[], [x, y, t]: Value[], D: Value, sign: Sign): Value[] {
  const A = mul(X, x);
  const B = mul(Y, y);
  const C = mul(T, t);
  const [plus, minus] = [add(B, A), sub(B, A)];
  const E = sub(mul(add(X, Y), sign(sub(y, x), add(y, x))), sign(minus, plus));
  const F = sub(D, C);
  const G = add(D, C);
  return finish(E, sign(G, F), sign(F, G), sign(plus, minus));
}

function twistedSum([X, Y, , T]: Value[], [minus, plus, t]: Value[], D: Value, sign: Sign): Value[] {
  const A = mul(sub(Y, X), sign(plus, minus));
  const B = mul(add(Y, X), sign(minus, plus));
  const C = mul(T, t);
  const F = sub(D, C);
  const G = add(D, C);
  return finish(sub(B, A), sign(G, F), sign(F, G), add(B, A));
}

export function edwardsFormulas({ a, doublesByProduct }: EdwardsShape = { a: -1 }): Formula[] {
  const cached: Shape = a < 0 ? CACHED : { name: 'cached', grade: 'reduced', fields: ['x', 'y', 't', 'z'] };
  const niels: Shape = { ...cached, name: 'niels', fields: cached.fields.slice(0, 3) };

  // Signs differ from the paper's in ways that change all four products alike, and save the negations.
  const double = ([X, Y, Z]: Value[]): Value[] => {
    const A = sqr(X);
    const B = sqr(Y);
    const C = sqr(Z);
    const sum = add(A, B);
    if (a > 0) return finish(sub(sqr(add(X, Y)), sum), sub(add(C, C), sum), sum, sub(B, A));
    if (doublesByProduct) {
      const G = sub(B, A);
      return finish(mul(add(X, X), Y), sub(add(C, C), G), G, sum);
    }
    const G = sub(A, B);
    return finish(sub(sum, sqr(add(X, Y))), add(add(C, C), G), G, sum);
  };

  const unified = a < 0 ? twistedSum : untwistedSum;
  const convert = ([X, Y, Z, T]: Value[], constant: Value): Value[] =>
    a < 0 ? [sub(Y, X), add(Y, X), mul(T, constant), add(Z, Z)] : [X, Y, mul(T, constant), Z];

  return [
    formula('point_double', DOUBLING, { p: POINT }, ({ p }) => double(p)),
    formula('point_double_xyz', `${DOUBLING}${STALE}`, { p: POINT }, ({ p }) => double(p).slice(0, 3)),
    ...additions(ADDITION, POINT, cached, (p, q, sign) => unified(p, q, mul(p[2], q[3]), sign)),
    ...additions(ADDITION, POINT, niels, (p, q, sign) => unified(p, q, p[2], sign)),
    ...[cached, niels].map((addend) => conversion(POINT, addend, a < 0 ? '2d' : 'd', convert)),
    formula(
      'point_from_signed_niels',
      '(X, Y) <- the x and y of (mask ? -q : q)',
      { p: POINT, q: niels },
      ({ q: [u, v] }) => (a < 0 ? [select(sub(u, v), sub(v, u)), add(u, v)] : [select(neg(u), u), v]),
    ),
  ];
}

export const quadFinish = (HEGF: Value): Value[] => [mul(shuffle([1, 2, 2, 1], HEGF), shuffle([3, 0, 3, 0], HEGF))];

/** Takes (X, Y, Z, T) to (Y − X, Y + X, Z, T). */
export const spread = (p: Value): Value => add(shuffle([1, 0, ZERO, ZERO], p), signs([-1, 1, 1, 1], p));

/** Doubles for a = −1 on AVX2, where a move between the halves of a vector is slow unless it takes a whole half. */
function doubleWithFewCrossings({ p: [p] }: { p: Value[] }): Value[] {
  const XYXY = shuffle([0, 1, 0, 1], p);
  const ABSC = sqr(add(shuffle([0, 1, 2, 6], XYXY, p), shuffle([ZERO, ZERO, 3, ZERO], XYXY))); // of X, Y, X + Y, Z
  const rest = add(signs([0, 0, -1, 1], ABSC), shuffle([ZERO, ZERO, ZERO, 3], ABSC));
  const HGEF = add(hadamard(shuffle([0, 1, 0, 1], ABSC)), rest);
  return [mul(shuffle([2, 1, 1, 2], HGEF), shuffle([3, 0, 3, 0], HGEF))];
}

/** Gives the point formulas with (X, Y, Z, T) in four lanes. Each is two products deep (Hisil et al., section 4). */
export function quadEdwardsFormulas({ a, crossingsAreSlow }: EdwardsShape = { a: -1 }): Formula[] {
  const point = QUAD_POINT;
  const cached = QUAD_CACHED;
  const niels: Shape = { ...cached, name: 'niels' };

  const double = ({ p: [p] }: { p: Value[] }): Value[] => {
    const ABCS = sqr(add(shuffle([0, 1, 2, 0], p), shuffle([ZERO, ZERO, ZERO, 1], p))); // X², Y², Z², (X + Y)²
    const [A, B] = [shuffle([0, 0, 0, 0], ABCS), shuffle([1, 1, 1, 1], ABCS)];
    const rest = shuffle([ZERO, 3, ZERO, 2], ABCS);
    const C = shuffle([ZERO, ZERO, ZERO, 3], rest);
    return quadFinish(
      a < 0
        ? add(add(A, signs([1, 1, -1, -1], B)), add(signs([1, -1, 1, 1], rest), C))
        : add(add(signs([-1, -1, 1, -1], A), signs([1, -1, 1, -1], B)), add(rest, C)),
    );
  };
  const doubling = crossingsAreSlow && a < 0 ? doubleWithFewCrossings : double;
  const doublings = ['point_double', 'point_double_xyz'].map((name) => formula(name, DOUBLING, { p: point }, doubling));

  if (a < 0) {
    const unified: Addition = ([p], [q], sign) => {
      const ABDC = mul(spread(p), sign(shuffle([1, 0, 2, 3], q), q));
      const HEGF = hadamard(shuffle([1, 0, 2, 3], ABDC));
      return quadFinish(sign(shuffle([0, 1, 3, 2], HEGF), HEGF));
    };
    return [
      ...doublings,
      ...[cached, niels].flatMap((addend) => additions(ADDITION, point, addend, unified)),
      ...[cached, niels].map((q) =>
        conversion(point, q, '(1, 1, 2, 2d)', ([p], constant) => [mul(spread(p), constant)]),
      ),
    ];
  }

  // Six products come before the last four, so a third vector runs beside the first. q is (X, Y, Z, dT).
  const general: Addition = ([p], [q], sign) => {
    const straight = mul(p, q); // A, B, D, C
    const crossed = mul(shuffle([1, 0, 1, 0], p), q); // Y1·X2, X1·Y2
    const first = shuffle([1, 5, 2, 2], straight, crossed);
    const second = signs([-1, 1, 1, -1], shuffle([0, 4, 3, 3], straight, crossed));
    return quadFinish(sign(sub(first, second), add(first, second)));
  };

  // With Z2 = 1, Karatsuba's trick leaves four. q is (x, y, x + y, dxy), and p − q is −(−p + q).
  const gather = (p: Value): Value => add(shuffle([0, 1, 1, 3], p), shuffle([ZERO, ZERO, 0, ZERO], p));
  const mixed: Addition = ([p], [q], sign) => {
    const ABMC = mul(gather(sign(signs([-1, 1, 1, -1], p), p)), q);
    const ends = add(shuffle([1, 2, 6, 6], ABMC, p), signs([-1, -1, 1, -1], shuffle([0, 0, 3, 3], ABMC)));
    const HEGF = sub(ends, shuffle([ZERO, 1, ZERO, ZERO], ABMC));
    return quadFinish(sign(signs([1, -1, 1, 1], HEGF), HEGF));
  };
  return [
    ...doublings,
    ...additions(ADDITION, point, cached, general),
    ...additions(ADDITION, point, niels, mixed),
    conversion(point, cached, '(1, 1, 1, d)', ([p], constant) => [mul(p, constant)]),
    conversion(point, niels, '(1, 1, 1, d)', ([p], constant) => [mul(gather(p), constant)]),
  ];
}
