/**
 * Renes, Costello and Batina's algorithms 4 and 6 (a = −3), with the products of one operation in eight lanes.
 * Being of degree 4, a complete doubling is two products deep, where a Jacobian one is three.
 *
 * The products by b would add a third, so a point carries W = bZ/2 and V = X − W beside X, Y and Z. The names of the
 * products and of the four factors are those of complete.ts.
 */
import {
  add,
  ELEMENT,
  type Formula,
  formula,
  mul,
  neg,
  type Shape,
  select,
  shuffle,
  signs,
  type Value,
} from './program.ts';

/** A point's lanes are the left operands of a doubling's first product. */
const OCTET: Shape = { name: 'octet', grade: 'reduced', fields: ['X, Y, Z, X, Y, V, W, W'] };
const [X, Y, Z, V, W] = [0, 1, 2, 5, 6];

type Term = readonly [coefficient: number, lane: number];

/** Gives, in each lane, a sum of small multiples of the lanes of `v`. */
function combine(v: Value, ...lanes: (readonly Term[])[]): Value {
  const columns = Array.from({ length: Math.max(...lanes.map((terms) => terms.length)) }, (_, k) => {
    const terms = lanes.map((each): Term => each[k] ?? [0, 0]);
    const moved = shuffle(
      terms.map(([, lane]) => lane),
      v,
    );
    return terms.every(([coefficient]) => coefficient === 1)
      ? moved
      : signs(
          terms.map(([coefficient]) => coefficient),
          moved,
        );
  });
  return columns.reduce(add);
}

const just = (lane: number): Term[] => [[1, lane]];
const plus = (a: number, b: number): Term[] => [
  [1, a],
  [1, b],
];
const minus = (a: number, b: number): Term[] => [
  [1, a],
  [-1, b],
];

/** Builds a point from the terms of its coordinates. */
const pointOf = (v: Value, x: Term[], y: Term[], z: Term[], w: Term[]): Value =>
  combine(v, x, y, z, x, y, [...x, ...w.map(([c, lane]): Term => [-c, lane])], w, w);

/** Builds a point from (X, Y, Z, Z) in the first lanes, where `constant` is (1, 1, 1, b/2). */
const complete = (XYZZ: Value, constant: Value): Value =>
  pointOf(mul(XYZZ, constant), just(0), just(1), just(2), just(3));

function double(p: Value): Value {
  const first = mul(p, shuffle([X, Y, Z, Y, Z, Z, X, Y], p));
  const [XX, YY, ZZ, XY, YZ, VZ, WX, WY] = [0, 1, 2, 3, 4, 5, 6, 7];
  const factors = combine(
    first,
    [[2, XY]],
    [[2, YZ]],
    [[2, WY]],
    [[4, YY]],
    [
      [1, YY],
      [6, VZ],
    ], // minus
    [
      [1, YY],
      [-6, VZ],
    ], // plus
    [
      [3, XX],
      [-3, ZZ],
    ], // slope
    [
      [12, WX],
      [-3, XX],
      [-9, ZZ],
    ], // cross
  );
  const second = mul(shuffle([0, 1, 4, 6, 1, 2, 1, 1], factors), shuffle([4, 7, 5, 7, 3, 3, 3, 3], factors));
  return pointOf(second, minus(0, 1), plus(2, 3), just(4), just(5));
}

/** With V = X − W: XZ − b·ZZ is VZ, and b·XZ is 2(XX + WW − VV). */
function addition(p: Value, q: Value, constant: Value): Value {
  const sums = (point: Value, y: Value): Value =>
    add(
      combine(point, just(X), [], just(Z), just(W), just(V), just(X), just(Z), plus(V, Z)),
      signs([0, 1, 0, 0, 0, 1, 1, 0], y),
    );
  const yOf = (point: Value): Value => shuffle([Y, Y, Y, Y, Y, Y, Y, Y], point);
  const y2 = yOf(q);
  const first = mul(sums(p, yOf(p)), sums(q, select(neg(y2), y2)));
  const [XX, YY, ZZ, WW, VV, sumXY, sumYZ, sumVZ] = [0, 1, 2, 3, 4, 5, 6, 7];
  const factors = combine(
    first,
    [
      [1, sumXY],
      [-1, XX],
      [-1, YY],
    ],
    [
      [1, sumYZ],
      [-1, YY],
      [-1, ZZ],
    ],
    [
      [1, YY],
      [3, sumVZ],
      [-3, VV],
      [-3, ZZ],
    ], // minus
    [
      [1, YY],
      [-3, sumVZ],
      [3, VV],
      [3, ZZ],
    ], // plus
    [
      [3, XX],
      [-3, ZZ],
    ], // slope
    [
      [3, XX],
      [6, WW],
      [-6, VV],
      [-9, ZZ],
    ], // cross
    [],
    [],
  );
  const second = mul(shuffle([0, 1, 2, 4, 1, 0, 0, 0], factors), shuffle([2, 5, 3, 5, 3, 4, 4, 4], factors));
  return complete(combine(second, minus(0, 1), plus(2, 3), plus(4, 5), plus(4, 5), [], [], [], []), constant);
}

export function octetFormulas(): Formula[] {
  const [p, constant] = [OCTET, ELEMENT];
  return [
    formula(
      'octet_enter',
      'p <- (X, Y, Z, Z), where constant is (1, 1, 1, b/2)',
      { p, a: ELEMENT, constant },
      ({ a, constant }) => [complete(a[0], constant[0])],
    ),
    formula('octet_leave', 'out <- (X, Y, Z)', { out: ELEMENT, p }, ({ p }) => p),
    formula('octet_double', 'Renes et al., algorithm 6: p <- 2p', { p }, ({ p: [p] }) => [double(p)]),
    formula(
      'octet_add',
      'Renes et al., algorithm 4: p <- p + (mask ? -q : q)',
      { p, q: p, constant },
      ({ p, q, constant }) => [addition(p[0], q[0], constant[0])],
    ),
  ];
}
