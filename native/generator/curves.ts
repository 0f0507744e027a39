/** The curve table, typed, and grouped into families: the curves that share a field, an order and one module. */
import table from './curves.json' with { type: 'json' };
import { bitLength } from './integers.ts';

interface Common {
  readonly id: string;
  readonly status: 'standard' | 'research' | 'legacy';
  readonly p: bigint;
  readonly r: bigint;
  readonly h: bigint;
}

export interface EdwardsRow extends Common {
  readonly form: 'edwards';
  readonly a: bigint;
  readonly d: bigint;
  readonly generator: { readonly x: bigint; readonly y: bigint };
}

export interface MontgomeryRow extends Common {
  readonly form: 'montgomery';
  readonly A: bigint;
  readonly generator: { readonly u: bigint };
  readonly clamp: { readonly clear_low_bits: number; readonly top_bit: number };
  readonly partner: { readonly id: string };
}

export type CurveRow = EdwardsRow | MontgomeryRow;

/** A Montgomery curve and the Edwards curve that is birational to it. */
export interface PairFamily {
  readonly kind: 'pair';
  readonly name: string;
  readonly curves: readonly CurveRow[];
  readonly montgomery: MontgomeryRow;
  readonly edwards: EdwardsRow;
  /** Bytes in a key, a coordinate or a scalar. */
  readonly size: number;
}

export type Family = PairFamily;

export const curves: readonly CurveRow[] = JSON.parse(JSON.stringify(table), (key, value: unknown) =>
  (typeof value === 'string' && value.startsWith('0x')) || key === 'h' ? BigInt(value as string) : value,
);

export const families: readonly Family[] = curves
  .filter((row) => row.form === 'montgomery')
  .map((montgomery) => {
    const edwards = curves.find((row) => row.id === montgomery.partner.id);
    if (edwards?.form !== 'edwards') throw new Error(`${montgomery.id} has no Edwards partner in the table`);
    return {
      kind: 'pair',
      name: montgomery.id,
      curves: [montgomery, edwards],
      montgomery,
      edwards,
      size: Math.ceil(bitLength(montgomery.p) / 8),
    };
  });

export function familyOf(id: string): Family {
  const family = families.find((each) => each.curves.some((row) => row.id === id));
  if (!family) throw new Error(`no curve is called ${id}; the table has ${curves.map((row) => row.id).join(', ')}`);
  return family;
}
