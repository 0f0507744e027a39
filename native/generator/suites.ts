/** The suites of RFC 9380 and the groups of RFC 9496. Their constants follow from the curve table, by the RFCs' rules. */
import type { HASH } from '../abi/frame.ts';
import type { WeierstrassRow } from './curves.ts';
import type { EdwardsFamily, Family } from './family.ts';
import { bitLength, divide, isSquare, least, modularPower, modulo, power, rootOfMinusOne, roots } from './integers.ts';
import { numberLiteral } from './print/text.ts';

export interface Suite {
  readonly hash: keyof typeof HASH;
  /** This is the RFC's k, in bits. */
  readonly security: number;
  /** This names the group of prime order over the family's Edwards curve. */
  readonly ristretto?: string;
  /** RFC 9497 gives this name to that group's suite, or else to the curve's. */
  readonly oprf?: string;
}

/** Each suite stands under the name of its family. */
export const SUITES: Readonly<Record<string, Suite>> = {
  p256: { hash: 'sha256', security: 128, oprf: 'P256-SHA256' },
  p384: { hash: 'sha384', security: 192, oprf: 'P384-SHA384' },
  p521: { hash: 'sha512', security: 256, oprf: 'P521-SHA512' },
  secp256k1: { hash: 'sha256', security: 128 },
  x25519: { hash: 'sha512', security: 128, ristretto: 'ristretto255', oprf: 'ristretto255-SHA512' },
  x448: { hash: 'shake256', security: 224, ristretto: 'decaf448', oprf: 'decaf448-SHAKE256' },
};

/** Gives the RFC's L, which is how many uniform bytes make a number below `modulus`. */
export const elementBytes = (modulus: bigint, { security }: Suite): number =>
  Math.ceil((bitLength(modulus) + security) / 8);

const rootOfParity = (square: bigint, p: bigint, parity = 0n): bigint =>
  roots(square, p).find((root) => root % 2n === parity) as bigint;

/** As in appendix H, finds the first of 1, −1, 2, −2, ... that is no square and suits the map. */
function findZ(p: bigint, suits: (z: bigint) => boolean): bigint {
  for (let z = 1n; ; z = z > 0n ? -z : 1n - z) if (!isSquare(z, p) && suits(z)) return z;
}

/** Tests x³ + ax + b. A square discriminant leaves no roots or three, and with three, x^p = x. */
function isIrreducible(a: bigint, b: bigint, p: bigint): boolean {
  const times = (f: bigint[], g: bigint[]): bigint[] => {
    const [c0, c1, c2, c3, c4] = [0, 1, 2, 3, 4].map((k) => f.reduce((sum, c, i) => sum + c * (g[k - i] ?? 0n), 0n));
    return [c0 - b * c3, c1 - a * c3 - b * c4, c2 - a * c4].map((c) => modulo(c, p));
  };
  const x = [0n, 1n, 0n];
  const result = [...p.toString(2)].reduce((f, bit) => times(times(f, f), bit === '1' ? x : [1n]), [1n]);
  return isSquare(-4n * a ** 3n - 27n * b ** 2n, p) && result.some((c, i) => c !== x[i]);
}

/**
 * The map needs a ≠ 0. y² = x³ + b has a 3-isogeny for each cube root x of −4b, and the RFC takes the image with the
 * least a. Vélu's formulas give that curve and the way back, whose kernel is at −3x.
 */
function isogenousCurve({ id, p, b, glv }: WeierstrassRow) {
  if (!glv || p % 9n !== 7n) throw new Error(`${id}: no cube root is written for this p`);
  const root = modularPower(modulo(-4n * b, p), (p + 2n) / 9n, p);
  const candidates = [1n, glv.beta, glv.beta ** 2n].map((unit) => (unit * root) % p);
  const aOf = (x: bigint): bigint => modulo(-30n * x * x, p);
  const x = candidates.find((each) => aOf(each) === least(...candidates.map(aOf))) as bigint;
  const [imageA, imageB, kernel] = [aOf(x), 253n * b, -3n * x];
  const linear = 6n * kernel ** 2n + 2n * imageA;
  const quadratic = 4n * (kernel ** 3n + imageA * kernel + imageB);
  return { a: imageA, b: imageB, isogeny: [-kernel, linear, quadratic].map((value) => modulo(value, p)) };
}

/** `isogeny` is as in native/group/weierstrass/map.h. */
export function swuConstants(row: WeierstrassRow) {
  const { p } = row;
  const { a, b, isogeny } = row.a === 0n ? isogenousCurve(row) : { ...row, isogeny: [] };
  const g = (x: bigint): bigint => x ** 3n + a * x + b;
  const z = findZ(p, (z) => z !== -1n && isIrreducible(a, b - z, p) && isSquare(g(divide(b, z * a, p)), p));
  return { a, b, z, isogeny };
}

export function elligatorConstants({ edwards: { p }, montgomery }: EdwardsFamily) {
  const [J, Z] = [montgomery?.A as bigint, findZ(p, () => true)];
  // The root of a fraction that is no square comes with one of these factors, which this constant turns into Z.
  const ROOT_FACTOR = rootOfParity(divide(Z, p % 4n === 3n ? -1n : rootOfMinusOne(p), p), p);
  return { J, Z, ROOT_FACTOR, ...(p % 8n === 5n && { BIRATIONAL_FACTOR: rootOfParity(-J - 2n, p) }) };
}

/** Gives the constants under the names of RFC 9496, which also chooses the roots' signs. */
export function ristrettoConstants({ edwards }: EdwardsFamily): Record<string, bigint> {
  const { p, d } = edwards as { p: bigint; d: bigint };
  if (p % 4n === 3n) {
    const root = rootOfParity(-d, p);
    return {
      ONE_MINUS_D: 1n - d,
      ONE_MINUS_TWO_D: 1n - 2n * d,
      SQRT_MINUS_D: root,
      INVSQRT_MINUS_D: divide(1n, root, p),
    };
  }
  return {
    SQRT_AD_MINUS_ONE: rootOfParity(-d - 1n, p, 1n),
    INVSQRT_A_MINUS_D: rootOfParity(divide(1n, -d - 1n, p), p),
    ONE_MINUS_D_SQ: 1n - d * d,
    D_MINUS_ONE_SQ: (d - 1n) ** 2n,
  };
}

/** Gives the suite's constants, for the unit that has the family's schemes. */
export function suiteDefines(family: Family): Record<string, string | number> {
  const [suite, { p }] = [SUITES[family.name], family.curves[0]];
  const bytes = elementBytes(p, suite);
  const element = (value: bigint): string => numberLiteral(modulo(value, p), Math.ceil(family.size / 8));
  const named = (prefix: string, values: Record<string, bigint | undefined>) =>
    Object.fromEntries(Object.entries(values).map(([name, value = 0n]) => [`${prefix}_${name}`, element(value)]));
  const common = { MAP_HASH: `HASH_${suite.hash.toUpperCase()}`, MAP_ELEMENT_BYTES: bytes };
  const halfShift = power(4 * bytes);
  if (family.kind === 'edwards') {
    const map = named('MAP', { ...elligatorConstants(family), HALF_SHIFT: halfShift });
    return { ...common, ...map, ...named('RISTRETTO', ristrettoConstants(family)) };
  }
  const { a, b, z, isogeny } = swuConstants(family.curves[0]);
  const constants = [a, b, z, rootOfParity(-z, p), halfShift, ...isogeny].map(element).join(', ');
  return { ...common, MAP_HAS_ISOGENY: Number(isogeny.length > 0), MAP_CONSTANTS: `{${constants}}` };
}
