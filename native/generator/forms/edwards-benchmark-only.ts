/** The papers' methods that lose to the shipped ones. Only a build with `comparisons` has them. */
import type { Dispatch, EngineOption } from '../dispatch.ts';
import { engines, type Target } from '../engines.ts';
import type { EdwardsFamily } from '../family.ts';

/** Each one's `method` in a request's header. */
export const EDWARDS_BENCHMARK_ONLY = {
  /** Nath and Sarkar, tables 6 and 8, in place of the comb for a Montgomery public key. */
  base_ladder: 1,
  /** Bernstein, section 4, in place of the ladder. */
  floating_ladder: 2,
  /** Faz-Hernández et al., section 3.2, in place of GLV-SAC with one table. */
  partitioned_glv: 3,
  /** Their section 5.4, likewise. */
  parts_in_lanes: 4,
} as const;

export function benchmarkOnly({ edwards, montgomery }: EdwardsFamily, target: Target, shipped: Dispatch): Dispatch {
  const serial = shipped.ladder?.filter(([name]) => engines[name].lanes === 1);
  const inLanes: EngineOption = [target === 'wasm' ? 'simd128_quad' : 'avx2_quad', 1];
  return {
    ...(montgomery?.clamp && { base_ladder: serial }),
    ...(edwards.eddsa?.hash === 'sha512' && target === 'wasm' && { floating_ladder: serial }),
    ...(edwards.glv && { partitioned_glv: shipped.multiply }),
    ...(edwards.glv && !target.startsWith('arm') && { parts_in_lanes: [inLanes] }),
  };
}
