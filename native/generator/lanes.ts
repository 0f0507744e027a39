/**
 * Which families run batches in the lanes of AVX2, NEON and SIMD128. IFMA's always win. These multiply 32 bits or fewer,
 * often lose to a 64-bit multiplier, and are then not built. docs/performance.md has the figures behind each list.
 */
import type { FieldChoice } from './arithmetic.ts';
import type { EngineName, Target } from './engines.ts';
import { bitLength, power } from './integers.ts';
import type { Options } from './output.ts';

const LANES_WIN: Readonly<Record<Target, (family: string) => boolean>> = {
  x64: (family) => ['x25519', 'x448', 'm4698', 'm254mont', 'p256', 'p384', 'p521', 'secp224k1'].includes(family),
  arm64: (family) => ['x448', 'm254mont', 'p256', 'p384', 'p521'].includes(family),
  arm: () => true,
  // The last four have an endomorphism, and gain too little to pay for half again as large a module.
  wasm: (family) => !['m512mers', 'w255mers', 'p384', 'secp192k1', 'secp224k1', 'secp256k1', 'bn254'].includes(family),
};

/** Lanes verify by the constant-time methods, so they must also beat a wNAF. SIMD128's do on these alone. */
const SIMD128_VERIFIES = [
  ...['x25519', 'x448', 'm4698', 'm4058', 'm254mont', 'm256mont', 'm256mers', 'm383mers', 'm384mers'],
  ...['w254mont', 'w256mont', 'w256mers', 'w383mers', 'w384mers', 'wei448', 'generic192', 'generic512'],
];

/** Whether batches of ECDSA, BIP 340 and XEdDSA are verified in the family's lanes, where it has some. */
export const verifiesInLanes = (family: string, target: Target): boolean =>
  target !== 'wasm' || SIMD128_VERIFIES.includes(family);

/** Four lanes of 13-bit limbs need a fold that is about as short, and few enough limbs for a column to fit. */
const suitsShortLimbs = (p: FieldChoice): boolean =>
  typeof p === 'bigint' && bitLength(p) < 500 && power(bitLength(p)) - p < 1024n;

export function narrowLanes(
  family: string,
  field: FieldChoice,
  target: Target,
  { everyLane }: Options,
): EngineName | undefined {
  if (!(everyLane || LANES_WIN[target](family))) return undefined;
  if (target === 'arm64' || target === 'arm') return 'neon_batch';
  if (target === 'x64') return 'avx2_batch';
  return suitsShortLimbs(field) ? 'simd128_batch' : 'simd128_pair';
}
