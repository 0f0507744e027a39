/** The curve table, typed, and grouped into families: the curves that share a field, an order and one module. */
import type { PairVariant } from '../../ts/abi.ts';
import { GENERIC_BITS, genericBitsFor } from '../../ts/weierstrass/descriptor.ts';
import { isPseudoMersenne } from './arithmetic.ts';
import table from './curves.json' with { type: 'json' };
import type { CurveShape } from './formulas/jacobian.ts';
import type { Lattice } from './glv.ts';
import { bitLength } from './integers.ts';

interface Common {
  readonly id: string;
  readonly aliases: readonly string[];
  readonly oid: string | null;
  readonly status: 'standard' | 'research' | 'legacy';
  readonly p: bigint;
  readonly r: bigint;
  readonly h: bigint;
}

/** An element of F_p, or the real and imaginary parts of one of F_p[i]. */
export type Coordinate = bigint | readonly [bigint, bigint];

export interface EdwardsRow extends Common {
  readonly form: 'edwards';
  readonly field_degree?: 2;
  readonly a: Coordinate;
  readonly d: Coordinate;
  readonly generator: { readonly x: Coordinate; readonly y: Coordinate };
  readonly complete: boolean;
  readonly partner?: { readonly id: string };
  /** Where a standard defines the signatures. The other curves follow docs/schemes.md. */
  readonly eddsa?: {
    readonly hash: 'sha512' | 'shake256';
    readonly label: string;
    readonly top_bit: number;
    readonly prehash_bytes: number;
  };
  readonly glv?: Lattice;
  readonly endomorphisms?: Readonly<Record<'alpha' | 'theta' | 'mu' | 'gamma' | 'phi' | 'psi', Coordinate>>;
}

export interface MontgomeryRow extends Common {
  readonly form: 'montgomery';
  readonly A: bigint;
  readonly generator: { readonly u: bigint };
  /** A key is clamped, or else is below r and has `ladder_alpha` times r added for the ladder. */
  readonly clamp?: { readonly clear_low_bits: number; readonly top_bit: number };
  readonly ladder_alpha?: number;
  readonly partner: { readonly id: string; readonly kind: 'birational' | '4-isogeny' };
}

export interface WeierstrassRow extends Common {
  readonly form: 'weierstrass';
  readonly a: bigint;
  readonly b: bigint;
  readonly generator: { readonly x: bigint; readonly y: bigint };
  /** (x, y) to (beta·x, y) is multiplication by the second eigenvalue. */
  readonly glv?: Lattice & { readonly beta: bigint; readonly eigenvalues: readonly bigint[] };
}

export type CurveRow = EdwardsRow | MontgomeryRow | WeierstrassRow;

/** An Edwards curve, and the Montgomery curve that is birational or isogenous to it, if the table has one. */
export interface PairFamily {
  readonly kind: 'pair';
  readonly name: string;
  readonly curves: readonly CurveRow[];
  readonly montgomery: MontgomeryRow | undefined;
  readonly edwards: EdwardsRow;
  /** Bytes in a coordinate. */
  readonly size: number;
  readonly variant: Required<PairVariant>;
}

/** Weierstrass curves over one tuned field, or all those of one size that use the generic field, custom ones too. */
export interface WeierstrassFamily {
  readonly kind: 'weierstrass';
  readonly name: string;
  readonly curves: readonly WeierstrassRow[];
  /** The prime, or the bits of the generic field. */
  readonly field: bigint | number;
  readonly shape: CurveShape;
  /** Bytes in a number, and the bits that the schemes' generic field takes. */
  readonly size: number;
  readonly schemeBits: number;
  readonly hasSchnorr: boolean;
}

export type Family = PairFamily | WeierstrassFamily;

const revive = (key: string, value: unknown): unknown => {
  if (typeof value === 'string' && /^-?0x/.test(value))
    return value[0] === '-' ? -BigInt(value.slice(1)) : BigInt(value);
  return key === 'h' ? BigInt(value as number) : value;
};

export const curves: readonly CurveRow[] = JSON.parse(JSON.stringify(table), revive);

function pairOf(edwards: EdwardsRow): PairFamily {
  const partner = curves.find((row) => row.id === edwards.partner?.id);
  const montgomery = partner?.form === 'montgomery' ? partner : undefined;
  if (edwards.partner && !montgomery) throw new Error(`${edwards.id} has no Montgomery partner in the table`);
  const bits = bitLength(edwards.p);
  const size = (edwards.field_degree ?? 1) * Math.ceil(bits / 8);
  return {
    kind: 'pair',
    name: (montgomery ?? edwards).id,
    curves: montgomery ? [montgomery, edwards] : [edwards],
    montgomery,
    edwards,
    size,
    variant: {
      encodedSize: size + Number(bits % 8 === 0),
      hasMontgomery: montgomery !== undefined,
      derivesByLadder: edwards.eddsa !== undefined,
    },
  };
}

export const pairFamilies: readonly PairFamily[] = curves.filter((row) => row.form === 'edwards').map(pairOf);

/** A field of its own pays where the prime has a shape or the curve an endomorphism; not on a curve that is withdrawn. */
const isTuned = ({ p, glv, status }: WeierstrassRow): boolean =>
  glv !== undefined || (status !== 'legacy' && (isPseudoMersenne(p) || (p + 1n) % 2n ** 32n === 0n));

const weierstrassRows = curves.filter((row) => row.form === 'weierstrass');

export const weierstrassFamilies: readonly WeierstrassFamily[] = [
  ...weierstrassRows.filter(isTuned).map((row): WeierstrassFamily => {
    const size = 8 * Math.ceil(bitLength(row.p | row.r) / 64);
    const shape = row.a === 0n ? 'zero' : row.a === row.p - 3n ? 'minusThree' : 'general';
    const hasSchnorr = row.id === 'secp256k1';
    return {
      kind: 'weierstrass',
      name: row.id,
      curves: [row],
      field: row.p,
      shape,
      size,
      schemeBits: 8 * size,
      hasSchnorr,
    };
  }),
  ...GENERIC_BITS.map(
    (bits): WeierstrassFamily => ({
      kind: 'weierstrass',
      name: `generic${bits}`,
      curves: weierstrassRows.filter((row) => !isTuned(row) && genericBitsFor(row) === bits),
      field: bits,
      shape: 'general',
      size: 8 * Math.ceil(bits / 64),
      schemeBits: bits,
      hasSchnorr: false,
    }),
  ),
];

export const families: readonly Family[] = [...pairFamilies, ...weierstrassFamilies];

export function familyOf(id: string): Family {
  const family = families.find((each) => each.name === id || each.curves.some((row) => row.id === id));
  if (!family) throw new Error(`no curve is called ${id}; the table has ${curves.map((row) => row.id).join(', ')}`);
  return family;
}
