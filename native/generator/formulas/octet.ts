/**
 * Renes, Costello and Batina's algorithms 4 and 6 (a = −3), with the products of one operation in eight lanes.
 * Being of degree 4, a complete doubling is two products deep, where a Jacobian one is three.
 *
 * The products by b would add a third, so a point carries W = bZ/2 and V = X − W beside X, Y and Z. The names of the
 * products and of the four factors are those of complete.ts.
 */
import { times } from '../integers.ts';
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
const LANES = ['X', 'Y', 'Z', 'X', 'Y', 'V', 'W', 'W'] as const;
const OCTET: Shape = { name: 'octet', grade: 'reduced', fields: [LANES.join(', ')] };
const [X, Y, Z] = [0, 1, 2];

/** A sum has a small coefficient for each lane that it names. */
type Sum = Readonly<Record<string, number>>;
/** A combiner gives the vector that has these sums in its lanes. */
type Combiner = (...sums: Sum[]) => Value;

/** Gives names to the first lanes of `v`, so that they can be combined. */
function named(v: Value, ...names: readonly string[]): Combiner {
  const nthTerms = (sums: Sum[], n: number): Value => {
    const terms = sums.map((sum) => Object.entries(sum)[n] ?? [names[0], 0]);
    const lanes = terms.map(([name]) => names.indexOf(name));
    if (lanes.includes(-1)) throw new Error(`a sum names a lane that is not among ${names}`);
    const coefficients = terms.map(([, coefficient]) => coefficient);
    return coefficients.every((each) => each === 1) ? shuffle(lanes, v) : signs(coefficients, shuffle(lanes, v));
  };
  return (...sums) => {
    const mostTerms = Math.max(...sums.map((sum) => Object.keys(sum).length));
    return times(mostTerms, (n) => nthTerms(sums, n)).reduce(add);
  };
}

/** Builds a point from the sums for its X and Y, and from the lanes that are named Z and W. */
const pointOf = (combine: Combiner, x: Sum, y: Sum): Value =>
  combine(x, y, { Z: 1 }, x, y, { ...x, W: -1 }, { W: 1 }, { W: 1 });

/** Builds a point from (X, Y, Z, Z) in the first lanes, where `constant` is (1, 1, 1, b/2). */
const complete = (XYZZ: Value, constant: Value): Value =>
  pointOf(named(mul(XYZZ, constant), 'X', 'Y', 'Z', 'W'), { X: 1 }, { Y: 1 });

/** Both algorithms end with these four products, which give X and Y. */
const LAST_PRODUCTS = ['XYminus', 'YZcross', 'minusPlus', 'slopeCross'];
const NEW_X: Sum = { XYminus: 1, YZcross: -1 };
const NEW_Y: Sum = { minusPlus: 1, slopeCross: 1 };

function double(p: Value): Value {
  const first = named(mul(p, shuffle([X, Y, Z, Y, Z, Z, X, Y], p)), 'XX', 'YY', 'ZZ', 'XY', 'YZ', 'VZ', 'WX', 'WY');
  const minus = { YY: 1, VZ: 6 };
  const plus = { YY: 1, VZ: -6 };
  const slope = { XX: 3, ZZ: -3 };
  const cross = { WX: 12, XX: -3, ZZ: -9 };
  const factors = first({ XY: 2 }, { YZ: 2 }, { WY: 2 }, { YY: 4 }, minus, plus, slope, cross);
  const second = mul(shuffle([0, 1, 4, 6, 1, 2, 1, 1], factors), shuffle([4, 7, 5, 7, 3, 3, 3, 3], factors));
  return pointOf(named(second, ...LAST_PRODUCTS, 'Z', 'W'), NEW_X, NEW_Y);
}

/** With V = X − W: XZ − b·ZZ is VZ, and b·XZ is 2(XX + WW − VV). */
function addition(p: Value, q: Value, constant: Value): Value {
  const sums = (point: Value, y: Value): Value =>
    add(
      named(point, ...LANES)({ X: 1 }, {}, { Z: 1 }, { W: 1 }, { V: 1 }, { X: 1 }, { Z: 1 }, { V: 1, Z: 1 }),
      signs([0, 1, 0, 0, 0, 1, 1, 0], y),
    );
  const yOf = (point: Value): Value => shuffle([Y, Y, Y, Y, Y, Y, Y, Y], point);
  const y2 = yOf(q);
  const products = mul(sums(p, yOf(p)), sums(q, select(neg(y2), y2)));
  const first = named(products, 'XX', 'YY', 'ZZ', 'WW', 'VV', 'sumXY', 'sumYZ', 'sumVZ');
  const XY = { sumXY: 1, XX: -1, YY: -1 };
  const YZ = { sumYZ: 1, YY: -1, ZZ: -1 };
  const minus = { YY: 1, sumVZ: 3, VV: -3, ZZ: -3 };
  const plus = { YY: 1, sumVZ: -3, VV: 3, ZZ: 3 };
  const slope = { XX: 3, ZZ: -3 };
  const cross = { XX: 3, WW: 6, VV: -6, ZZ: -9 };
  const factors = first(XY, YZ, minus, plus, slope, cross, {}, {});
  const second = mul(shuffle([0, 1, 2, 4, 1, 0, 0, 0], factors), shuffle([2, 5, 3, 5, 3, 4, 4, 4], factors));
  const newZ = { YZplus: 1, XYslope: 1 };
  const last = named(second, ...LAST_PRODUCTS, 'YZplus', 'XYslope');
  return complete(last(NEW_X, NEW_Y, newZ, newZ, {}, {}, {}, {}), constant);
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
