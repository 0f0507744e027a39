/** The papers' methods that lose to the shipped ones. Only a build with `comparisons` has them. */
import type { PairFamily } from '../curves.ts';
import { type Choice, type Engine, engines, type Target } from '../engines.ts';
import { pairChoices } from './pair-engines.ts';

/** Each one's `method` in a request's header. */
export const PAIR_COMPARED = {
  /** Nath and Sarkar, tables 6 and 8, in place of the comb for a Montgomery public key. */
  base_ladder: 1,
  /** Bernstein, section 4, in place of the ladder. */
  floating_ladder: 2,
  /** Faz-Hernández et al., section 3.2, in place of GLV-SAC with one table. */
  partitioned_glv: 3,
  /** Their section 5.4, likewise. */
  parts_in_lanes: 4,
} as const;

export type ComparedMethod = keyof typeof PAIR_COMPARED;

export function comparedChoices(
  family: PairFamily,
  target: Target,
): Partial<Record<ComparedMethod, readonly Choice[]>> {
  const { edwards, montgomery } = family;
  const { ladder = [], window = [] } = pairChoices(family, target, { comparisons: true });
  const serial = (list: readonly Choice[]) => list.filter(([name]) => (engines[name] as Engine).lanes === 1);
  const inLanes: readonly Choice[] | false =
    !target.startsWith('arm') && (target === 'wasm' ? [['simd128_quad', 1]] : [['avx2_quad', 1]]);
  return {
    ...(montgomery?.clamp && { base_ladder: serial(ladder) }),
    ...(edwards.eddsa?.hash === 'sha512' && target === 'wasm' && { floating_ladder: serial(ladder) }),
    ...(edwards.glv && { partitioned_glv: window }),
    ...(edwards.glv && inLanes && { parts_in_lanes: inLanes }),
  };
}
