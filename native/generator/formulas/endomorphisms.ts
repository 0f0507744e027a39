/**
 * Φ and Ψ on Ted127-glv4: Faz-Hernández, Longa and Sánchez, appendix B. The paper writes ζ₈ for two constants. Φ's
 * five come from the eighth root of unity, and Ψ's `psi` is 1 + Ai, the square root of minus the conjugate of d.
 */
import { finish } from './edwards.ts';
import { add, FACTOR, type Formula, formula, mul, neg, POINT, type Shape, sqr, sub } from './program.ts';

export const PHI_CONSTANTS = ['alpha', 'theta', 'mu', 'gamma', 'phi'] as const;

export function endomorphismFormulas(): Formula[] {
  const constants: Shape = { name: 'phi_constants', grade: 'reduced', fields: PHI_CONSTANTS };
  return [
    formula(
      'point_phi',
      'Faz-Hernandez et al., appendix B: p <- Phi(p)',
      { p: POINT, constant: constants },
      ({ p: [X, Y, Z], constant: [alpha, theta, mu, gamma, phi] }) => {
        const YY = sqr(Y);
        const ZZ = sqr(Z);
        const U = mul(neg(X), add(mul(alpha, YY), mul(theta, ZZ)));
        const V = add(mul(phi, YY), mul(gamma, ZZ));
        const W = sub(mul(mu, YY), mul(phi, ZZ));
        const S = mul(add(Y, Y), ZZ);
        return finish(U, W, S, V);
      },
    ),
    formula(
      'point_psi',
      'Faz-Hernandez et al., appendix B: p <- Psi(q), where p holds the conjugate of q and constant is psi',
      { p: POINT, constant: FACTOR },
      ({ p: [X, Y, Z], constant: [psi] }) => {
        const U = mul(psi, X);
        return [mul(U, Y), sqr(Z), mul(Y, Z), mul(U, Z)];
      },
    ),
  ];
}
