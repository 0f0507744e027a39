/** The curve table, typed. */
import table from './curves.json' with { type: 'json' };
import type { Lattice } from './glv.ts';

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
  /** A row has this where a standard defines its signatures. The other curves follow docs/schemes.md. */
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

const revive = (key: string, value: unknown): unknown => {
  if (typeof value === 'string' && /^-?0x/.test(value))
    return value[0] === '-' ? -BigInt(value.slice(1)) : BigInt(value);
  return key === 'h' ? BigInt(value as number) : value;
};

export const curves: readonly CurveRow[] = JSON.parse(JSON.stringify(table), revive);
