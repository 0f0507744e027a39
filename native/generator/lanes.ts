/**
 * Which families run batches in AVX2's lanes and in SIMD128's. IFMA's always win. These often lose to a 64-bit
 * multiplier, and are then not built; `npm run bench -- lanes` measures them all, and docs/performance.md has the result.
 */
import type { FieldChoice } from './arithmetic.ts';
import type { EngineName, Target } from './engines.ts';
import { bitLength, power } from './integers.ts';
import type { Options } from './output.ts';

const WINNERS: Readonly<Record<'x64' | 'wasm', readonly string[]>> = {
  x64: ['x25519', 'x448', 'm4698', 'm4058'],
  wasm: ['x25519'],
};

/** Four lanes of 13-bit limbs need a fold that is about as short, and few enough limbs for a column to fit. */
const suitsShortLimbs = (p: FieldChoice): boolean =>
  typeof p === 'bigint' && bitLength(p) < 500 && power(bitLength(p)) - p < 1024n;

export function narrowLanes(
  family: string,
  field: FieldChoice,
  target: Target,
  { everyLane }: Options,
): EngineName | undefined {
  if (target === 'arm64' || target === 'arm') return 'neon_batch';
  if (!(everyLane || WINNERS[target].includes(family))) return undefined;
  if (target === 'x64') return 'avx2_batch';
  return suitsShortLimbs(field) ? 'simd128_batch' : 'simd128_pair';
}
