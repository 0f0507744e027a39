/**
 * Which engines serve each method of each family. An order comes from building each candidate first in its list and
 * timing the builds in turns, and a least count from the cost of one vector against that of single calls.
 * `npm run bench -- lanes` builds every family's lanes, and times them.
 */
import type { FieldChoice } from './arithmetic.ts';
import { baseEngine, type Engine, type EngineName, engines, type Target } from './engines.ts';
import { methodsOn } from './families.ts';
import type { Family, Form } from './family.ts';
import { bitLength, power } from './integers.ts';
import type { Options } from './output.ts';
import { KEYS_IN_LANES, windowsOf } from './window-widths.ts';

/** native/engine/job.h and each form's job.h say what these do. */
export type Method =
  | 'ladder'
  | 'fixed_base'
  | 'multiply'
  | 'root'
  | 'inverse_root'
  | 'add'
  | 'key_table'
  | 'wnaf_vartime'
  | 'key_comb'
  | 'key_comb_vartime'
  | 'key_windows_table'
  | 'key_windows'
  | 'key_windows_vartime'
  | 'buckets_vartime';

/** An engine, and the fewest items that are worth a pass of it. */
export type EngineOption = readonly [engine: EngineName, least: number];

/** For each method, its engines, best first. */
export type Dispatch = Readonly<Record<string, readonly EngineOption[]>>;

type Preference = Partial<Record<EngineName, number | Record<Family['kind'], number>>>;

const X64 = { adx: 1, mulx: 1, portable: 1 };
const ARM = { neon_interleaved: 1, portable32: 1 };
const COMB = { edwards: 3, weierstrass: 4 };
const SUMS = { edwards: 1, weierstrass: 16 };

/** Best first, each with its least count. Both kinds of root take `root`, and a method that is not named `other`. */
const PREFERENCES: Record<Target, Partial<Record<Method, Preference>> & { other: Preference }> = {
  x64: {
    ladder: { ifma_batch: 3, ifma_quad: 1, avx2_batch: 3, avx2_quad: 1, ...X64 },
    fixed_base: { ifma_batch: { edwards: 3, weierstrass: 1 }, ifma_quad: 1, avx2_batch: COMB, adx_avx2: 1, ...X64 },
    multiply: { ifma_batch: 3, ifma_octet: 1, ifma_quad: 1, avx2_batch: 3, avx2_quad: 1, adx_avx2: 1, ...X64 },
    root: { ifma_batch: 3, avx2_batch: 4, ...X64 },
    wnaf_vartime: { ifma_octet: 1, ifma_quad: 1, avx2_quad: 1, ...X64 },
    buckets_vartime: { ifma_batch: SUMS, avx2_batch: SUMS, ...X64 },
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

/** The methods that take one item in each lane. */
const IN_LANES: readonly Method[] = ['ladder', 'fixed_base', 'multiply', 'root', 'inverse_root', 'buckets_vartime'];

const WITHOUT_SIMD128_LANES = [
  // Scalar code is as fast on these, most of all where it splits its products.
  ...['p384', 'p521', 'm4058', 'm511mers', 'm512mers', 'w255mers', 'w383mers', 'w384mers', 'w511mers', 'w512mers'],
  // These have an endomorphism, and gain too little to pay for half again as large a module.
  ...['secp192k1', 'secp224k1', 'secp256k1', 'bn254'],
];

/** IFMA's lanes always win. The others multiply 32 bits or fewer, and may lose to a 64-bit multiplier. */
const LANES_WIN: Readonly<Record<Target, (family: string) => boolean>> = {
  // These gain a fifth or less on Zen 4, which cores with three vector pipes would lose again.
  x64: (family) => !['ted127', 'generic320', 'generic384', 'generic448', 'generic512', 'generic584'].includes(family),
  // By `npm run bench:arm`, every other family's lanes lose on Neoverse V2 or on Apple M1.
  arm64: (family) => family === 'p521',
  arm: () => true,
  wasm: (family) => !WITHOUT_SIMD128_LANES.includes(family),
};

/** Lanes verify by the constant-time methods, so they must also beat a wNAF. SIMD128's do on these alone. */
const SIMD128_VERIFIES = [
  ...['x25519', 'm4698', 'm254mont', 'm256mont', 'm256mers'],
  ...['w254mont', 'w256mont', 'w256mers', 'generic192', 'generic512'],
];

/** Whether batches of ECDSA, BIP 340 and XEdDSA are verified in the family's lanes, where it has some. */
export const verifiesInLanes = (family: string, target: Target): boolean =>
  target !== 'wasm' || SIMD128_VERIFIES.includes(family);

/** Four lanes of 13-bit limbs need a fold that is about as short, and few enough limbs for a column to fit. */
const suitsShortLimbs = (p: FieldChoice): boolean =>
  typeof p === 'bigint' && bitLength(p) < 500 && power(bitLength(p)) - p < 1024n;

function narrowLanes({ name, field }: Family, target: Target, { everyLane }: Options): EngineName | undefined {
  if (!(everyLane || LANES_WIN[target](name))) return undefined;
  if (target === 'wasm') return suitsShortLimbs(field) ? 'simd128_batch' : 'simd128_x2';
  return target === 'x64' ? 'avx2_batch' : 'neon_batch';
}

/** The items that one pass of an engine takes. */
export const itemsInPass = ({ lanes, quad }: Engine): number => (quad ? 1 : lanes);

/** A wide table only adds speed to a small one, so its methods' lists may be empty, and need not serve every kernel. */
export const isWide = (method: string): boolean => method.startsWith('key_windows');

/** Keys get window tables on IFMA's engine and on the best of AVX2's, where those have a width for the family. */
function wideEngines(family: Family, target: Target, { withoutIfma }: Options): EngineOption[] {
  if (target !== 'x64') return [];
  const ifWindowed = (name: EngineName): EngineOption[] => (windowsOf(family, name).windowWidth ? [[name, 1]] : []);
  const avx2: EngineOption[] = KEYS_IN_LANES.includes(family.name) ? [['avx2_batch', 1]] : ifWindowed('adx_avx2');
  return [...(withoutIfma ? [] : ifWindowed('ifma_quad')), ...avx2];
}

export function chooseEngines<F extends Family>(form: Form<F>, family: F, target: Target, options: Options): Dispatch {
  const lanes = ['ifma_batch', narrowLanes(family, target, options)];
  const choose = (method: Method): EngineOption[] => {
    if (isWide(method)) return wideEngines(family, target, options);
    const isBuilt = (name: EngineName): boolean =>
      itemsInPass(engines[name]) > 1
        ? IN_LANES.includes(method) && lanes.includes(name)
        : name === baseEngine(target) || form.builds(family, name, method);
    const preference = PREFERENCES[target][method === 'inverse_root' ? 'root' : method] ?? PREFERENCES[target].other;
    const hasQuad = 'avx2_quad' in preference && isBuilt('avx2_quad');
    const mayRun = (name: EngineName): boolean =>
      !(options.withoutIfma && engines[name].machine === 'ifma') && !(hasQuad && name === 'adx_avx2');
    const built = (Object.keys(preference) as EngineName[]).filter(isBuilt).filter(mayRun);
    const list = built.map((name): EngineOption => {
      const yields = method === 'fixed_base' && name === 'ifma_batch' && SCANS_FASTER.includes(family.name);
      const least = yields ? 4 : (preference[name] ?? 1);
      // Against eight lanes inside one operation, a batch needs an item more to win.
      const more = Number(name === 'ifma_batch' && built.includes('ifma_octet'));
      return [name, more + (typeof least === 'number' ? least : least[family.kind])];
    });
    // Nothing would run after an engine that takes everything.
    const last = list.findIndex(([name, least]) => least === 1 && engines[name].needs.length === 0);
    return list.slice(0, last + 1);
  };
  return Object.fromEntries(methodsOn(family, target).map((method) => [method, choose(method)]));
}

/** The methods that are not in a file of their name in their form's folder. */
const ELSEWHERE: Readonly<Record<string, readonly string[]>> = {
  ladder: ['montgomery/ladder.h'],
  key_table: [],
  key_windows_table: [],
};

/** Under native/engine/. */
export function sourcesOf({ kind }: Family, methods: readonly string[], { windowWidth }: Engine): string[] {
  const sources = methods.flatMap((method) => {
    if (method === 'fixed_base' && windowWidth) return `${kind}/window_base.h`;
    return ELSEWHERE[method] ?? `${kind}/${method.replace('_vartime', '')}.h`;
  });
  return [...new Set(sources)];
}
