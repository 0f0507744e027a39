/**
 * −x² + y² = 1 + dx²y² in the extended coordinates of Hisil, Wong, Carter and Dawson, "Twisted Edwards Curves
 * Revisited". With d a non-square, their unified addition has no exceptions.
 *
 * An addend is kept ready for use: `cached` holds Y − X, Y + X, 2dT and 2Z, and `niels` is an affine point's
 * (y − x, y + x, 2dxy) halved, which saves doubling Z. Its negative exchanges the first two and negates the third,
 * which is to exchange F and G below.
 */
import { hadamard } from './montgomery.ts';
import {
  add,
  FACTOR,
  type Formula,
  formula,
  mul,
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

const DOUBLING = 'Hisil et al., section 3.3: p <- 2p';
const ADDITION = 'Hisil et al., section 3.1: p <- p';

/** Picks, from a pair of values, the one for a negated addend or the one for a plain addend. */
type Sign = (negated: Value, plain: Value) => Value;

const SIGNS: readonly (readonly [verb: string, meaning: string, sign: Sign])[] = [
  ['add', '+ q', (_, plain) => plain],
  ['subtract', '- q', (negated) => negated],
  ['add_signed', '+ (mask ? -q : q)', select],
];

const additions = (point: Shape, addend: Shape, body: (p: Value[], q: Value[], sign: Sign) => Value[]): Formula[] =>
  SIGNS.map(([verb, meaning, sign]) =>
    formula(`point_${verb}_${addend.name}`, `${ADDITION} ${meaning}`, { p: point, q: addend }, ({ p, q }) =>
      body(p, q, sign),
    ),
  );

/** A `niels` is made from a point whose Z is 1/2. */
const conversions = (
  point: Shape,
  addends: Shape[],
  constant: string,
  body: (p: Value[], given: Value) => Value[],
): Formula[] =>
  addends.map((q) =>
    formula(
      `point_to_${q.name}`,
      `q <- p, where given is ${constant}`,
      { q, p: point, given: FACTOR },
      ({ p, given }) => body(p, given[0]).slice(0, q.fields.length),
    ),
  );

export function edwardsFormulas(): Formula[] {
  const point = POINT;
  const cached: Shape = { name: 'cached', grade: 'factor', fields: ['minus', 'plus', 't', 'z'] };
  const niels: Shape = { name: 'niels', grade: 'factor', fields: ['minus', 'plus', 't'] };

  const finish = (E: Value, F: Value, G: Value, H: Value): Value[] => [mul(E, F), mul(G, H), mul(F, G), mul(E, H)];

  const double = ([X, Y, Z]: Value[]): Value[] => {
    const A = sqr(X);
    const B = sqr(Y);
    const C = sqr(Z);
    // E, F, G and H are the negatives of the paper's, which leaves their products alone.
    const H = add(A, B);
    const G = sub(A, B);
    return finish(sub(H, sqr(add(X, Y))), add(add(C, C), G), G, H);
  };

  const unified = ([X, Y, , T]: Value[], [minus, plus, t]: Value[], D: Value, sign: Sign): Value[] => {
    const A = mul(sub(Y, X), sign(plus, minus));
    const B = mul(add(Y, X), sign(minus, plus));
    const C = mul(T, t);
    const F = sub(D, C);
    const G = add(D, C);
    return finish(sub(B, A), sign(G, F), sign(F, G), add(B, A));
  };

  return [
    formula('point_double', DOUBLING, { p: point }, ({ p }) => double(p)),
    formula('point_double_xyz', `${DOUBLING}, leaving T stale`, { p: point }, ({ p }) => double(p).slice(0, 3)),
    ...additions(point, cached, (p, q, sign) => unified(p, q, mul(p[2], q[3]), sign)),
    ...additions(point, niels, (p, q, sign) => unified(p, q, p[2], sign)),
    ...conversions(point, [cached, niels], '2d', ([X, Y, Z, T], d2) => [sub(Y, X), add(Y, X), mul(T, d2), add(Z, Z)]),
  ];
}

/** The same functions with (X, Y, Z, T) in four lanes, each two products deep (their section 4). */
export function quadEdwardsFormulas(): Formula[] {
  const point = QUAD_POINT;
  const cached: Shape = { name: 'cached', grade: 'factor', fields: ['lanes'] };
  const niels: Shape = { ...cached, name: 'niels' };

  const finish = (HEGF: Value): Value[] => [mul(shuffle([1, 2, 2, 1], HEGF), shuffle([3, 0, 3, 0], HEGF))];

  /** (Y − X, Y + X, Z, T). */
  const spread = (p: Value): Value => add(shuffle([1, 0, ZERO, ZERO], p), signs([-1, 1, 1, 1], p));

  const double = ({ p: [p] }: { p: Value[] }): Value[] => {
    const ABCS = sqr(add(shuffle([0, 1, 2, 0], p), shuffle([ZERO, ZERO, ZERO, 1], p))); // X², Y², Z², (X + Y)²
    const HHGG = add(shuffle([0, 0, 0, 0], ABCS), signs([1, 1, -1, -1], shuffle([1, 1, 1, 1], ABCS)));
    const rest = shuffle([ZERO, 3, ZERO, 2], ABCS);
    return finish(add(HHGG, add(signs([1, -1, 1, 1], rest), shuffle([ZERO, ZERO, ZERO, 3], rest))));
  };

  const unified = ([p]: Value[], [q]: Value[], sign: Sign): Value[] => {
    const ABDC = mul(spread(p), sign(shuffle([1, 0, 2, 3], q), q));
    const HEGF = hadamard(shuffle([1, 0, 2, 3], ABDC));
    return finish(sign(shuffle([0, 1, 3, 2], HEGF), HEGF));
  };

  return [
    formula('point_double', DOUBLING, { p: point }, double),
    formula('point_double_xyz', DOUBLING, { p: point }, double),
    ...additions(point, cached, unified),
    ...additions(point, niels, unified),
    ...conversions(point, [cached, niels], '(1, 1, 2, 2d)', ([p], given) => [mul(spread(p), given)]),
  ];
}
