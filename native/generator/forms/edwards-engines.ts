/**
 * Which engines an Edwards family is built with. Each costs compile time, so a family gets an engine only where it wins, and code
 * inlined only where a speed target needs it.
 */
import { CALLS, type EngineName, SMALL } from '../engines.ts';
import type { EdwardsFamily } from '../family.ts';
import type { Inlining } from '../print/c.ts';

interface Profile {
  /** Of the engines that dispatch.ts lists for one item, those to keep; `ladderOnly` ones lose on the other methods. */
  readonly engines: readonly EngineName[];
  readonly ladderOnly?: readonly EngineName[];
  /** In place of the engine's own. */
  readonly inlining?: Partial<Record<EngineName, Inlining>>;
}

const LADDER: Inlining = { products: ['ladder_step'], sums: 'all' };
const GLV: Inlining = { products: ['point_double', 'point_add_signed_cached_xyz'], sums: 'all' };
const ADDITIONS = ['add', 'subtract', 'add_signed'].flatMap((verb) => [`point_${verb}_cached`, `point_${verb}_niels`]);
const VERIFYING: Inlining = {
  products: ['ladder_step', 'point_double', 'point_double_xyz', ...ADDITIONS],
  sums: 'all',
};
const EVERYWHERE = ['mulx', 'adx_avx2', 'arm64'] as const;
const SERIAL = [...EVERYWHERE, 'adx'] as const;

export function profileOf({ edwards: { eddsa, complete, field_degree: degree }, size }: EdwardsFamily): Profile {
  if (eddsa?.hash === 'sha512') {
    return {
      engines: [...SERIAL, 'avx2_quad', 'ifma_quad', 'neon_quad'],
      ladderOnly: ['simd128_float'],
      inlining: { avx2_quad: VERIFYING },
    };
  }
  const lean = { portable: SMALL, ifma_batch: SMALL, avx2_batch: SMALL };
  if (degree) {
    // Two-word products use one carry flag, so `mulx` serves the `adx` kernel too.
    return {
      engines: [...EVERYWHERE, 'ifma_quad', 'neon_interleaved'],
      inlining: { ...lean, ifma_quad: GLV },
    };
  }
  if (!complete) return { engines: SERIAL, ladderOnly: ['avx2_quad'], inlining: { ...lean, avx2_quad: LADDER } };
  return {
    engines: [...SERIAL, 'avx2_quad', 'ifma_quad', 'neon_quad'],
    ladderOnly: eddsa ? ['simd128_duo'] : [],
    inlining: {
      portable: size > 32 ? CALLS : LADDER,
      ifma_batch: CALLS,
      ...(size > 32 && { avx2_batch: CALLS }),
      ifma_quad: LADDER,
    },
  };
}
