/**
 * Renes, Costello and Batina, "Complete Addition Formulas for Prime Order Elliptic Curves", give these additions on
 * Y²Z = X³ + aXZ² + bZ³. One fails, giving (0 : 0 : 0), only if P − Q has order 2.
 *
 * Each addition starts from the six sums of products in their equation (1), which are named here by their letters:
 * XX is X1·X2, XY is X1·Y2 + X2·Y1, and so on.
 */
import { AFFINE, type CurveShape, JACOBIAN, signedY, triple } from './jacobian.ts';
import { add, type Formula, formula, mul, type Shape, sub, type Value } from './program.ts';

/** `b` is the curve's b where a = −3, and 3b otherwise, as the algorithms take it. */
export const COEFFICIENTS: Shape = { name: 'coefficients', grade: 'reduced', fields: ['a', 'b'] };

type Products = Readonly<Record<'XX' | 'YY' | 'ZZ' | 'XY' | 'XZ' | 'YZ', Value>>;

/** These are steps 1 to 18 of algorithms 1, 4 and 7. */
function fullProducts([X1, Y1, Z1]: Value[], [X2, Y2, Z2]: Value[]): Products {
  const [XX, YY, ZZ] = [mul(X1, X2), mul(Y1, Y2), mul(Z1, Z2)];
  const XY = sub(mul(add(X1, Y1), add(X2, Y2)), add(XX, YY));
  const XZ = sub(mul(add(X1, Z1), add(X2, Z2)), add(XX, ZZ));
  const YZ = sub(mul(add(Y1, Z1), add(Y2, Z2)), add(YY, ZZ));
  return { XX, YY, ZZ, XY, XZ, YZ };
}

/** These are steps 1 to 11 of algorithms 2, 5 and 8. */
function mixedProducts([X1, Y1, Z1]: Value[], X2: Value, Y2: Value): Products {
  const [XX, YY] = [mul(X1, X2), mul(Y1, Y2)];
  const XY = sub(mul(add(X2, Y2), add(X1, Y1)), add(XX, YY));
  return { XX, YY, ZZ: Z1, XY, XZ: add(mul(X2, Z1), X1), YZ: add(mul(Y2, Z1), Y1) };
}

/** The last six products share these four factors. */
type Factors = Readonly<Record<'minus' | 'plus' | 'slope' | 'cross', Value>>;

const factorsBy: Record<CurveShape, (products: Products, coefficients: Value[]) => Factors> = {
  general({ XX, YY, ZZ, XZ }, [a, b3]) {
    const t = add(mul(b3, ZZ), mul(a, XZ));
    const aZZ = mul(a, ZZ);
    return {
      minus: sub(YY, t),
      plus: add(YY, t),
      slope: add(triple(XX), aZZ),
      cross: add(mul(b3, XZ), mul(a, sub(XX, aZZ))),
    };
  },
  minusThree({ XX, YY, ZZ, XZ }, [, b]) {
    const t = triple(sub(XZ, mul(b, ZZ)));
    const ZZ3 = triple(ZZ);
    return {
      minus: add(YY, t),
      plus: sub(YY, t),
      slope: sub(triple(XX), ZZ3),
      cross: triple(sub(sub(mul(b, XZ), ZZ3), XX)),
    };
  },
  zero({ XX, YY, ZZ, XZ }, [, b3]) {
    const t = mul(b3, ZZ);
    return { minus: sub(YY, t), plus: add(YY, t), slope: triple(XX), cross: mul(b3, XZ) };
  },
};

export function addition(shape: CurveShape, products: Products, coefficients: Value[]): Value[] {
  const { XY, YZ } = products;
  const { minus, plus, slope, cross } = factorsBy[shape](products, coefficients);
  return [
    sub(mul(XY, minus), mul(YZ, cross)),
    add(mul(minus, plus), mul(slope, cross)),
    add(mul(YZ, plus), mul(XY, slope)),
  ];
}

export const completeSource = (shape: CurveShape, step: number, meaning: string): string =>
  `Renes et al., algorithm ${{ general: 1, minusThree: 4, zero: 7 }[shape] + step}: p <- ${meaning}, in homogeneous coordinates`;

export function completeFormulas(shape: CurveShape): Formula[] {
  const [p, q, k] = [JACOBIAN, AFFINE, COEFFICIENTS];
  return [
    formula('point_add_complete', completeSource(shape, 0, 'p + q'), { p, q: p, k }, ({ p, q, k }) =>
      addition(shape, fullProducts(p, q), k),
    ),
    formula('point_add_affine_complete', completeSource(shape, 1, 'p + (mask ? -q : q)'), { p, q, k }, ({ p, q, k }) =>
      addition(shape, mixedProducts(p, q[0], signedY(q)), k),
    ),
  ];
}
