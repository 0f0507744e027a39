/**
 * The order in which a method tries the engines that its family is built with. An order comes from building each
 * candidate first in its list and timing the builds in turns, and a least count from the cost of one vector against that
 * of single calls.
 */
import { isBuilt, isWide, type Options } from './built-engines.ts';
import { type Engine, type EngineName, engines, type Target } from './engines.ts';
import { methodsOn } from './families.ts';
import type { Family, Method } from './family.ts';

/** An engine, and the fewest items that are worth a pass of it. */
export type EngineOption = readonly [engine: EngineName, least: number];

/** Lists each method's engines, best first. */
export type Dispatch = Readonly<Record<string, readonly EngineOption[]>>;

type Preference = Partial<Record<EngineName, number | Record<Family['kind'], number>>>;

const X64 = { adx: 1, mulx: 1, portable: 1 };
const ARM = { neon_interleaved: 1, portable32: 1 };
const COMB = { edwards: 3, weierstrass: 4 };
const SUMS = { edwards: 1, weierstrass: 16 };

/** Engines stand best first, each with its least count. A method with no row takes `other`, but see `rowOf`. */
const PREFERENCES: Record<Target, Partial<Record<Method, Preference>> & { other: Preference }> = {
  x64: {
    ladder: { ifma_batch: 3, ifma_quad: 1, avx2_batch: 3, avx2_quad: 1, ...X64 },
    fixed_base: { ifma_batch: { edwards: 3, weierstrass: 1 }, ifma_quad: 1, avx2_batch: COMB, adx_avx2: 1, ...X64 },
    multiply: { ifma_batch: 3, ifma_octet: 1, ifma_quad: 1, avx2_batch: 3, avx2_quad: 1, adx_avx2: 1, ...X64 },
    root: { ifma_batch: 3, avx2_batch: 4, ...X64 },
    wnaf_vartime: { ifma_octet: 1, ifma_quad: 1, avx2_quad: 1, ...X64 },
    buckets_vartime: { ifma_batch: SUMS, avx2_batch: SUMS, ...X64 },
    key_windows: { ifma_quad: 1, avx2_batch: 1, adx_avx2: 1 },
    other: { ifma_quad: 1, ...X64 },
  },
  arm64: {
    buckets_vartime: { neon_batch: SUMS, arm64: 1, portable: 1 },
    other: { neon_batch: 2, arm64: 1, portable: 1 },
  },
  arm: {
    root: { neon_batch: 2, ...ARM },
    buckets_vartime: { neon_batch: SUMS, ...ARM },
    other: { neon_batch: 2, neon_quad: 1, ...ARM },
  },
  wasm: {
    fixed_base: { simd128_batch: COMB, simd128_x2: 2, wasm: 1 },
    buckets_vartime: { simd128_batch: SUMS, simd128_x2: SUMS, wasm: 1 },
    ladder: { simd128_float: 1, simd128_batch: 4, simd128_x2: 2, simd128_duo: 1, wasm: 1 },
    other: { simd128_batch: 4, simd128_x2: 2, wasm: 1 },
  },
};

/** IFMA's lanes also take a single Weierstrass base multiple, a row in each lane. On these, `adx_avx2` is as fast. */
const SCANS_FASTER = ['p256', 'secp256k1'];

/** Lanes verify by the constant-time methods, so they must also beat a wNAF. SIMD128's do on these alone. */
const SIMD128_VERIFIES = [
  ...['x25519', 'm4698', 'm254mont', 'm256mont', 'm256mers'],
  ...['w254mont', 'w256mont', 'w256mers', 'generic192', 'generic512'],
];

/** Says whether batches of ECDSA, BIP 340 and XEdDSA are verified in the family's lanes, where it has some. */
export const verifiesInLanes = (family: string, target: Target): boolean =>
  target !== 'wasm' || SIMD128_VERIFIES.includes(family);

const rowOf = (method: Method): Method =>
  isWide(method) ? 'key_windows' : method === 'inverse_root' ? 'root' : method;

function enginesFor(method: Method, family: Family, target: Target, options: Options): EngineOption[] {
  const preference = PREFERENCES[target][rowOf(method)] ?? PREFERENCES[target].other;
  const built = (Object.keys(preference) as EngineName[]).filter((name) =>
    isBuilt(name, method, family, target, options),
  );
  const list = built.map((name): EngineOption => {
    const yields = method === 'fixed_base' && name === 'ifma_batch' && SCANS_FASTER.includes(family.name);
    const least = yields ? 4 : (preference[name] ?? 1);
    // Against eight lanes inside one operation, a batch needs an item more to win.
    const more = Number(name === 'ifma_batch' && built.includes('ifma_octet'));
    return [name, more + (typeof least === 'number' ? least : least[family.kind])];
  });
  // Nothing would run after an engine that takes everything.
  const last = list.findIndex(([name, least]) => least === 1 && engines[name].needs.length === 0);
  return last < 0 ? list : list.slice(0, last + 1);
}

export const dispatchOf = (family: Family, target: Target, options: Options = {}): Dispatch =>
  Object.fromEntries(methodsOn(family, target).map((method) => [method, enginesFor(method, family, target, options)]));

/** A method's source has its name, in its form's folder, unless it is listed here. */
const ELSEWHERE: Readonly<Record<string, readonly string[]>> = {
  ladder: ['montgomery/ladder.h'],
  inverse_root: ['shared/inverse_root.h'],
  key_table: [],
  key_windows_table: [],
};

/** Gives the files under native/engine/ that implement these methods. */
export function sourcesOf({ kind }: Family, methods: readonly string[], { windowWidth }: Engine): string[] {
  const sources = methods.flatMap((method) => {
    if (method === 'fixed_base' && windowWidth) return 'shared/window_base.h';
    return ELSEWHERE[method] ?? `${kind}/${method.replace('_vartime', '')}.h`;
  });
  return [...new Set(sources)];
}
