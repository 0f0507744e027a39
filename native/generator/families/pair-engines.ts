/**
 * Which engines a pair is built with. Each costs compile time, so a family gets an engine only where it wins, and code
 * inlined only where a speed target needs it.
 */
import type { PairFamily } from '../curves.ts';
import {
  type Choice,
  choicesFor,
  type Engine,
  type EngineName,
  engines,
  METHODS,
  type Method,
  type Target,
} from '../engines.ts';
import { narrowLanes } from '../lanes.ts';
import type { Options } from '../output.ts';
import type { Inlining } from '../print/c.ts';

interface Profile {
  /** Of the engines that engines.ts lists for a method, those to keep; `ladderOnly` ones lose on the other methods. */
  readonly engines: readonly EngineName[];
  readonly ladderOnly?: readonly EngineName[];
  /** In place of the engine's own. */
  readonly inlining?: Partial<Record<EngineName, Inlining>>;
}

const SMALL: Inlining = { products: [], sums: [] };
const CALLS: Inlining = { products: [], sums: 'all' };
const LADDER: Inlining = { products: ['ladder_step'], sums: 'all' };
const GLV: Inlining = { products: ['point_double', 'point_add_signed_cached_xyz'], sums: 'all' };
const EVERYWHERE = ['portable', 'portable32', 'mulx', 'adx_avx2', 'arm64', 'wasm'] as const;
const SERIAL = [...EVERYWHERE, 'adx'] as const;

function profileOf({ edwards: { eddsa, complete, field_degree: degree }, size }: PairFamily): Profile {
  if (eddsa?.hash === 'sha512') return { engines: [...SERIAL, 'avx2_quad', 'ifma_quad', 'ifma_batch', 'neon_quad'] };
  const lean = { portable: SMALL, ifma_batch: SMALL, avx2_batch: SMALL };
  if (degree) {
    // Two-word products use one carry flag, so `mulx` serves the `adx` kernel too.
    return {
      engines: [...EVERYWHERE, 'ifma_quad', 'ifma_batch', 'neon_interleaved'],
      inlining: { ...lean, ifma_quad: GLV },
    };
  }
  if (!complete) return { engines: [...SERIAL, 'ifma_batch'], inlining: lean };
  return {
    engines: [...SERIAL, 'ifma_quad', 'ifma_batch', 'neon_quad'],
    ladderOnly: ['avx2_quad', ...(eddsa ? (['simd128_duo'] as const) : [])],
    inlining: {
      portable: size > 32 ? CALLS : LADDER,
      ifma_batch: CALLS,
      avx2_quad: CALLS,
      avx2_batch: SMALL,
      ifma_quad: LADDER,
    },
  };
}

/** For each method that the family has, its engines, best first. */
export function pairChoices(
  family: PairFamily,
  target: Target,
  options: Options = {},
): Partial<Record<Method, readonly Choice[]>> {
  const profile = profileOf(family);
  const { p, field_degree: degree } = family.edwards;
  const narrow = narrowLanes(family.name, degree ? { quadratic: p } : p, target, options);
  const choose = (method: Method): readonly Choice[] => {
    const allowed = [...profile.engines, ...((method === 'ladder' && profile.ladderOnly) || []), narrow];
    const kept = choicesFor(target, method)
      .map(
        ([name, least]): Choice =>
          name === 'simd128_batch' && narrow ? [narrow, Math.min(least, engines[narrow].lanes)] : [name, least],
      )
      .filter(([name]) => allowed.includes(name));
    // Nothing after the two-lane ladder would run, but a comparison needs the scalar one.
    if (kept.some(([name]) => name === 'simd128_duo') && !options.comparisons) kept.pop();
    return kept.length > 0 ? kept : [['wasm', 1]];
  };
  const methods = METHODS.filter((method) => method !== 'ladder' || family.montgomery);
  return Object.fromEntries(methods.map((method) => [method, choose(method)]));
}

export function pairEngine(family: PairFamily, name: EngineName): Engine {
  const engine: Engine = engines[name];
  return { ...engine, inlining: profileOf(family).inlining?.[name] ?? engine.inlining };
}
