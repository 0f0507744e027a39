/** Inlined products cost compile time, so an Edwards family has them only where a speed target needs them. */
import { CALLS, type EngineName, LADDER, SMALL } from '../engines.ts';
import type { EdwardsFamily } from '../family.ts';
import type { Inlining } from '../print/c.ts';

const GLV: Inlining = { products: ['point_double', 'point_add_signed_cached_xyz'], sums: 'all' };
const ADDITIONS = ['add', 'subtract', 'add_signed'].flatMap((verb) => [`point_${verb}_cached`, `point_${verb}_niels`]);
const VERIFYING: Inlining = {
  products: ['ladder_step', 'point_double', 'point_double_xyz', ...ADDITIONS],
  sums: 'all',
};
const LEAN = { portable: SMALL, ifma_batch: SMALL, avx2_batch: SMALL };

/** Gives the engines whose inlining this family changes. The others keep their own. */
export function inliningOf({ edwards, size }: EdwardsFamily): Partial<Record<EngineName, Inlining>> {
  if (edwards.eddsa?.hash === 'sha512') return { avx2_quad: VERIFYING };
  if (edwards.field_degree) return { ...LEAN, ifma_quad: GLV };
  if (!edwards.complete) return { ...LEAN, avx2_quad: LADDER };
  return { ifma_batch: CALLS, ifma_quad: LADDER, ...(size > 32 && { portable: CALLS, avx2_batch: CALLS }) };
}
