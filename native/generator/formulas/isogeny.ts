/**
 * XEdDSA signs on x² + y² = 1 + d′x²y², the "signer's curve", which is birational to the Montgomery curve. Where the
 * family's Edwards curve is only 4-isogenous to that, these maps let its engines do the work. With c² = A − 2, the
 * first map after the second is multiplication by 4.
 */
import { type EdwardsShape, finish, untwistedSum } from './edwards.ts';
import { add, FACTOR, type Formula, formula, mul, POINT, sqr, sub, type Value } from './program.ts';

/** Gives the point (E/G, H/F). */
const fromFractions = ([E, G]: Value[], [H, F]: Value[]): Value[] => finish(E, F, G, H);

export function isogenyFormulas({ a }: EdwardsShape): Formula[] {
  const parameters = { p: POINT, constant: FACTOR };
  const forms = ([X, Y, Z]: Value[], constant: Value) => {
    const [XX, YY, ZZ] = [X, Y, Z].map(sqr);
    return { product: mul(mul(X, Y), constant), plus: add(YY, XX), minus: sub(YY, XX), two: add(ZZ, ZZ) };
  };
  return [
    formula(
      'point_to_signer',
      'p <- (c xy/(2 - ax^2 - y^2), (y^2 + x^2)/(y^2 - x^2)), where constant is c',
      parameters,
      ({ p, constant: [c] }) => {
        const { product, plus, minus, two } = forms(p, c);
        return fromFractions([product, sub(two, a > 0 ? plus : minus)], [plus, minus]);
      },
    ),
    formula(
      'point_from_signer',
      'p <- its image under the dual, where constant is 4/c',
      parameters,
      ({ p, constant }) => {
        const { product, plus, minus, two } = forms(p, constant[0]);
        const rest = sub(two, plus);
        return fromFractions([product, a > 0 ? minus : rest], [a > 0 ? rest : minus, plus]);
      },
    ),
    formula(
      'signer_add',
      "Hisil et al., section 3.1: p <- p + q on the signer's curve, where constant is its d",
      { p: POINT, q: POINT, constant: FACTOR },
      ({ p, q: [X, Y, Z, T], constant: [d] }) => untwistedSum(p, [X, Y, mul(T, d)], mul(p[2], Z), (_, plain) => plain),
    ),
  ];
}
