/**
 * The field of p = 2^2m − 2^m − 1, by one level of Karatsuba's method (Hamburg, "Ed448-Goldilocks", section 3.2).
 *
 * An element is a₀ + a₁φ. With φ = 2^m, φ² = φ + 1, and the reduction costs only the additions that Karatsuba's method
 * needs anyway. IFMA's limbs do not divide m, so in general φ = 2^(m + s), and φ² = αφ + β for α = 2^s and β = α².
 */
import { bitLength, power, times } from '../integers.ts';
import { BoundError } from '../interval.ts';
import type { LimbField } from './field.ts';
import { combine, halvesField, productColumns } from './halves.ts';
import type { Machine } from './routine.ts';

export const isGoldilocks = (p: bigint): boolean => p === power(bitLength(p)) - power(bitLength(p) >> 1) - 1n;

const WIDEST_LIMB: Partial<Record<Machine['multiplier'], number>> = {
  multiplyWide: 58,
  madd52: 48,
  multiply: 28,
  multiply32: 28,
};

export function goldilocksField(p: bigint, machine: Machine): LimbField {
  const bits = bitLength(p);
  const m = bits / 2;
  const widest = WIDEST_LIMB[machine.multiplier];
  if (!widest) throw new BoundError(`the columns of 2^${bits} - 2^${m} - 1 do not fit ${machine.multiplier}'s lanes`);
  const n = Math.ceil(m / widest);
  const radix = Math.ceil(m / n);
  const alpha = power(n * radix - m);
  const beta = alpha * alpha;

  return halvesField(
    {
      description: `2^${bits} - 2^${m} - 1`,
      p,
      bits,
      radix,
      offsets: times(2 * n, (i) => i * radix),
      residues: [
        {
          limbs: times(2 * n, (i) => i),
          excess: [
            [0, 1n],
            [Math.floor(m / radix), power(m % radix)],
          ],
        },
      ],
      wraps: [
        [[n, 1n]],
        [
          [0, beta],
          [n, alpha],
        ],
      ],
      columns(builder, a, b) {
        const [left, right] = [a, b].map((x) => [
          x.slice(0, n),
          x.slice(n),
          times(n, (i) => builder.add(x[i], x[n + i])),
        ]);
        const [L, H, M] = left.map((x, i) => productColumns(builder, radix, [x, a === b ? x : right[i]]));
        // The product is (L + βH) + (M − L + (α − 1)H)φ, and the upper columns of each are worth φ times the lower.
        const low = times(n, (k) =>
          combine(
            builder,
            [1n, L[k]],
            [beta, H[k]],
            [beta, M[n + k]],
            [-beta, L[n + k]],
            [beta * (alpha - 1n), H[n + k]],
          ),
        );
        const high = times(n, (k) =>
          combine(
            builder,
            [1n, M[k]],
            [-1n, L[k]],
            [alpha - 1n, H[k]],
            [1n - alpha, L[n + k]],
            [alpha, M[n + k]],
            [beta + alpha * (alpha - 1n), H[n + k]],
          ),
        );
        return [...low, ...high];
      },
    },
    machine,
  );
}
