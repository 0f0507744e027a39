/** The constants of an Edwards family's generated header, all from its rows. */

import type { Coordinate, MontgomeryRow } from '../curves.ts';
import type { EdwardsFamily } from '../family.ts';
import { PHI_CONSTANTS } from '../formulas/endomorphisms.ts';
import { evaluate } from '../formulas/evaluate.ts';
import { isogenyFormulas } from '../formulas/isogeny.ts';
import { a24Of } from '../formulas/montgomery.ts';
import type { Formula } from '../formulas/program.ts';
import { type AffinePoint, edwardsMultiples, pairOf, timesPair } from '../group-law.ts';
import { bitLength, divide, least, modulo, ones, rootOfMinusOne, roots } from '../integers.ts';
import { numberLiteral } from '../print/text.ts';

type Defines = Record<string, string | number>;

export function signOfA({ edwards: { id, p, a } }: EdwardsFamily): 1 | -1 {
  const [real, imaginary] = pairOf(a);
  if (imaginary !== 0n || (real !== 1n && real !== p - 1n)) throw new Error(`${id}: the formulas need a = 1 or -1`);
  return real === 1n ? 1 : -1;
}

/** Gives the A that the ladder runs with, which is the curve's, or its negative if that is smaller. */
export const ladderA = ({ p, A }: MontgomeryRow): bigint => least(A, p - A);

/** Gives the bits of a candidate key, on a curve that refuses some: those out of range, or clamped to hr. */
export function secretKeyBits({ p, r, h, clamp }: MontgomeryRow): number | undefined {
  if (!clamp) return bitLength(r);
  return bitLength(h * r) === clamp.top_bit + 1 ? 8 * Math.ceil(bitLength(p) / 8) : undefined;
}

export const signerIsIsogenous = ({ montgomery }: EdwardsFamily): boolean => montgomery?.partner.kind === '4-isogeny';

/** Lists the y of the affine points whose order divides h. It may also name a y that no point has. */
function smallOrderY({ edwards: { id, p, d, h, complete } }: EdwardsFamily): bigint[] {
  if (h === 4n || !complete) return [1n, p - 1n, 0n];
  if (h !== 8n || typeof d !== 'bigint') throw new Error(`${id}: the schemes are written for cofactors 4 and 8`);
  // With a = −1, a point of order 8 doubles to y = 0, so x² = −y², and the curve's equation becomes dy⁴ + 2y² − 1 = 0.
  return [1n, p - 1n, 0n, ...roots(1n + d, p).flatMap((root) => roots(divide(root - 1n, d, p), p))];
}

/**
 * Gives the isogeny's constants, and the Edwards point that it maps to XEdDSA's base point, which is a quarter of that
 * point's image under the dual. If the Edwards generator is such a point, it serves for both.
 */
function signerOf(family: EdwardsFamily, { id, p, r, A, generator: { u } }: MontgomeryRow) {
  const [toSigner, fromSigner] = isogenyFormulas({ a: signOfA(family) });
  const imageOf = (map: Formula, { x, y }: AffinePoint, constant: bigint) => {
    const inputs: Record<string, Coordinate[]> = { p: [x, y, 1n], constant: [constant] };
    const [X, Y, Z] = evaluate(map, p, ({ parameter, field }) => [pairOf(inputs[parameter][field])[0]], false).flat();
    return { x: divide(X, Z, p), y: divide(Y, Z, p) };
  };

  const signerD = divide(A + 2n, A - 2n, p);
  const y = divide(u + 1n, u - 1n, p);
  const x = roots(divide(y * y - 1n, signerD * y * y - 1n, p), p).find((root) => root % 2n === 0n);
  const constants = roots(A - 2n, p);
  if (x === undefined || constants.length === 0) throw new Error(`${id} is not birational to a curve with a = 1`);

  const mapsToBase = (point: AffinePoint, c: bigint): boolean => {
    const image = imageOf(toSigner, point, c);
    return image.x === x && image.y === y;
  };

  const forGenerator = constants.find((each) => mapsToBase(family.edwards.generator, each));
  const c = forGenerator ?? constants[0];
  const dual = divide(4n, c, p);
  if (forGenerator) return { signerD, c, dual, bases: [] };
  const quarter = edwardsMultiples(family.edwards, imageOf(fromSigner, { x, y }, dual))(divide(1n, 4n, r));
  if (!mapsToBase(quarter, c)) throw new Error(`${id} and its partner are not isogenous as expected`);
  return { signerD, c, dual, bases: [quarter] };
}

/** Gives the Edwards generator, and then the point that stands for the Montgomery one, if that is another. */
export const basePointsOf = (family: EdwardsFamily): AffinePoint[] => [
  family.edwards.generator,
  ...(family.montgomery && signerIsIsogenous(family) ? signerOf(family, family.montgomery).bases : []),
];

export function edwardsConstants(family: EdwardsFamily): Defines {
  const { edwards, montgomery, size, scalarSize } = family;
  const { id, p, r, h, d, eddsa, endomorphisms, field_degree: degree = 1 } = edwards;
  if (p % 4n !== 3n && (p % 8n !== 5n || degree > 1)) throw new Error(`${id}: no square root is written for this p`);
  const words = Math.ceil(size / 8);
  const partBits = (64 * words) / degree;
  const integer = (value: bigint): string => numberLiteral(value, words);
  const element = (value: Coordinate): string => {
    const [real, imaginary] = pairOf(value).map((part) => modulo(part, p));
    return integer(real + (imaginary << BigInt(partBits)));
  };
  const elements = (values: readonly Coordinate[]): string => `{${values.map(element).join(', ')}}`;
  const times = (left: Coordinate, right: Coordinate): Coordinate => timesPair(pairOf(left), pairOf(right));

  const a = signOfA(family);
  const cofactorBits = bitLength(h) - 1;
  const is25519 = eddsa?.hash === 'sha512';
  const signer = montgomery && signerIsIsogenous(family) ? signerOf(family, montgomery) : undefined;
  const bases = basePointsOf(family);

  // A short run of ones at the exponent's end is not worth a chain of its own.
  const exponent = p % 4n === 3n ? (p - 3n) / 4n : (p - 5n) / 8n;
  const run = bitLength(exponent ^ (exponent + 1n)) - 1;
  const lowOnes = run >= 16 && run < bitLength(exponent) ? run : 0;

  const montgomeryConstants = (row: MontgomeryRow): Defines => {
    const { id: name, A, clamp, ladder_alpha: alpha = 0 } = row;
    // The identity has no u. The twist adds a point of order 4, at u = 1 or −1.
    const orderEight = smallOrderY(family).slice(3);
    if (clamp ? clamp.clear_low_bits !== cofactorBits : bitLength(BigInt(alpha + 1) * r) !== bitLength(r) + 2) {
      throw new Error(`${name}: its scalars do not have the length or the cofactor that the ladder expects`);
    }
    return {
      ...(clamp ? { CLAMP_TOP_BIT: clamp.top_bit } : { LADDER_ALPHA_R: integer(BigInt(alpha) * r) }),
      REFUSES_SECRET_KEYS: Number(secretKeyBits(row) !== undefined),
      LADDER_A24: String(a24Of(ladderA(row))),
      MONTGOMERY_BASE_U: String(row.generator.u),
      LADDER_MIRRORED: Number(2n * A > p),
      SMALL_ORDER_U: elements([0n, 1n, -1n, ...orderEight.map((y) => divide(1n + y, 1n - y, p))]),
      XEDDSA_LABEL: `"SigXEd${name}\\0"`,
    };
  };

  return {
    FIELD_DEGREE: degree,
    FIELD_BITS: (degree - 1) * partBits + bitLength(p),
    ...(degree > 1 && { PRIME_BITS: bitLength(p) }),
    FIELD_P: integer(p),
    PRIME_MOD_8: Number(p % 8n),
    ROOT_EXPONENT: integer(exponent >> BigInt(lowOnes)),
    ...(lowOnes > 0 && { ROOT_LOW_ONES: integer(ones(lowOnes)) }),
    ...(degree > 1 && { ROOT_OF_MINUS_ONE: element([0n, 1n]) }),
    ...(p % 8n === 5n && { ROOT_OF_MINUS_ONE: element(rootOfMinusOne(p)) }),
    ORDER_BITS: bitLength(r),
    GROUP_R: integer(r),
    COFACTOR_BITS: cofactorBits,

    EDWARDS_A: `(${a})`,
    EDWARDS_D: element(d),
    EDWARDS_ADDEND_D: element(times(a < 0 ? 2n : 1n, d)),
    EDWARDS_COEFFICIENTS: elements([d, BigInt(-a)]),
    EDWARDS_COMPLETE: Number(edwards.complete),
    BASE_COUNT: bases.length,
    EDWARDS_BASES: `{${bases.map(({ x, y }) => `{.at = ${elements([x, y, 1n, times(x, y)])}}`).join(', ')}}`,
    SMALL_ORDER_Y: elements(smallOrderY(family)),
    HAS_ENDOMORPHISMS: Number(endomorphisms !== undefined),
    ...(endomorphisms && {
      PHI_CONSTANTS: elements(PHI_CONSTANTS.map((name) => endomorphisms[name])),
      PSI_CONSTANT: element(endomorphisms.psi),
    }),

    SCHEMES_25519: Number(is25519),
    ENCODED_BYTES: scalarSize,
    EDWARDS_TOP_BIT: eddsa?.top_bit ?? bitLength(r) + cofactorBits - 2,
    EDDSA_LABEL: eddsa ? `"${eddsa.label}"` : `"SigEd${id}\\0"`,
    PREHASH_BYTES: eddsa?.prehash_bytes ?? 2 * scalarSize,

    HAS_MONTGOMERY: Number(montgomery !== undefined),
    ...(montgomery && montgomeryConstants(montgomery)),
    SIGNER_IS_ISOGENOUS: Number(signer !== undefined),
    ...(signer && {
      SIGNER_COEFFICIENTS: elements([signer.signerD, -1n]),
      ISOGENY_CONSTANT: element(signer.c),
      ISOGENY_DUAL_CONSTANT: element(signer.dual),
    }),
  };
}
