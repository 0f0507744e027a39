/** The papers' methods that lose to the shipped ones. Only a build with `comparisons` has them. */
import type { Dispatch, EngineOption } from '../dispatch.ts';
import { engines, type Target } from '../engines.ts';
import type { EdwardsFamily } from '../family.ts';

/** Each one's `method` in a request's header. */
export const EDWARDS_BENCHMARK_ONLY = {
  /** Nath and Sarkar, tables 6 and 8, in place of the comb for a Montgomery public key. */
  base_ladder: 1,
  /** Faz-Hernández et al., section 3.2, in place of GLV-SAC with one table. */
  partitioned_glv: 3,
  /** Their section 5.4, likewise. */
  parts_in_lanes: 4,
  /** Nath and Sarkar's maa in four full words, tables 7 and 8, in place of the ladder and of the comb. */
  word_ladder: 5,
  word_base_ladder: 6,
  /** Bos et al., algorithm 16, and Faz-Hernández et al., algorithm 12, in place of the comb's unified additions. */
  mixed_comb: 7,
  plain_comb: 8,
} as const;

/** Each is a file of its name in native/engine/benchmark_only/. */
export const IN_OWN_UNITS = ['word_ladder', 'mixed_comb', 'plain_comb'];

export function benchmarkOnly(
  { edwards, montgomery, size }: EdwardsFamily,
  target: Target,
  shipped: Dispatch,
): Dispatch {
  const isSerial = ([name]: EngineOption): boolean => engines[name].lanes === 1;
  const { ladder, multiply } = shipped;
  const combs = shipped.fixed_base?.filter(isSerial);
  const clamps = ladder && montgomery?.clamp;
  const portable: EngineOption[] = [['portable', 1]];
  const inLanes: EngineOption = [target === 'wasm' ? 'simd128_quad' : 'avx2_quad', 1];
  return {
    ...(clamps && { base_ladder: ladder.filter((option) => isSerial(option) || option[0] === 'avx2_quad') }),
    ...(clamps && size === 32 && target === 'x64' && { word_ladder: portable, word_base_ladder: portable }),
    ...(!edwards.complete && combs?.length && { mixed_comb: combs, plain_comb: combs }),
    ...(edwards.glv && multiply && { partitioned_glv: multiply }),
    ...(edwards.glv && multiply && !target.startsWith('arm') && { parts_in_lanes: [inLanes] }),
  };
}
