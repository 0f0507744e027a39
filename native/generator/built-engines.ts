/**
 * Which engines each family is built with. Each costs compile time and size, so a family gets one only for the methods on
 * which it wins. `npm run bench -- lanes` builds every family's lanes, and times them.
 */
import { baseEngine, type EngineName, engines, itemsInPass, type Target } from './engines.ts';
import type { Family, FieldChoice, Method } from './family.ts';
import { bitLength, power } from './integers.ts';
import { windowsOf } from './window-widths.ts';
import { MOST_WORDS } from './x64/field.ts';
import { P521 } from './x64/p521.ts';

export interface Options {
  /** Give every family its AVX2 and SIMD128 lanes, even where they lose, to measure that. */
  readonly everyLane?: boolean;
  /** Leave out IFMA's engines, for a system that never runs them. */
  readonly withoutIfma?: boolean;
}

/** Only these methods can take one item in each lane. */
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

/** Four lanes of 13-bit limbs need a fold that is about as short, and few enough limbs for a column to fit. */
const suitsShortLimbs = (p: FieldChoice): boolean =>
  typeof p === 'bigint' && bitLength(p) < 500 && power(bitLength(p)) - p < 1024n;

function hasLanes(engine: EngineName, { name, field }: Family, target: Target, { everyLane }: Options): boolean {
  if (engine === 'ifma_batch') return true;
  if (!(everyLane || LANES_WIN[target](name))) return false;
  return target !== 'wasm' || engine === (suitsShortLimbs(field) ? 'simd128_batch' : 'simd128_x2');
}

type Rule = (family: Family, method: Method) => boolean;

const isComplete = (family: Family): boolean => family.kind === 'edwards' && Boolean(family.edwards.complete);
const isQuadratic = ({ field }: Family): boolean => typeof field === 'object';
const fitsRegisters = ({ size }: Family): boolean => size <= 8 * MOST_WORDS;
const hasWindows = (family: Family, engine: EngineName): boolean => windowsOf(family, engine).windowWidth !== undefined;

/** Says where each engine that takes one item at a time wins. The base engine is always built, and needs no rule. */
const WINS: Partial<Record<EngineName, Rule>> = {
  // P-521's limbs have no use for ADX's second carry flag, and nor have products of two words.
  mulx: (family) => fitsRegisters(family) || family.field === P521,
  adx: (family) => fitsRegisters(family) && !isQuadratic(family),
  arm64: fitsRegisters,
  // On a complete curve, `avx2_quad` takes `multiply` in its place.
  adx_avx2: (family, method) =>
    family.kind === 'edwards'
      ? method === 'fixed_base' || !isComplete(family)
      : method === 'fixed_base' && hasWindows(family, 'adx_avx2'),
  avx2_quad: (family, method) => isComplete(family) || method === 'ladder',
  ifma_quad: (family) => isComplete(family) || isQuadratic(family),
  ifma_octet: (family) => family.kind === 'weierstrass' && family.shape === 'minusThree',
  neon_quad: isComplete,
  neon_interleaved: isQuadratic,
  simd128_float: ({ name }) => name === 'x25519',
  simd128_duo: ({ name }) => name === 'x448',
};

/** A wide table only adds speed to a small one, so its methods' lists may be empty, and need not serve every kernel. */
export const isWide = (method: string): boolean => method.startsWith('key_windows');

/** These families' keys have their window tables on `avx2_batch`, with a quarter of the rows in each lane. */
export const KEYS_IN_LANES: readonly string[] = ['x25519', 'p256', 'secp256k1'];

/** Keys get window tables on IFMA's engine and on the best of AVX2's, where those have a width for the family. */
function hasWideTables(engine: EngineName, family: Family): boolean {
  const inLanes = KEYS_IN_LANES.includes(family.name);
  if (engine === 'avx2_batch') return inLanes;
  return hasWindows(family, engine) && !(inLanes && engine === 'adx_avx2');
}

export function isBuilt(engine: EngineName, method: Method, family: Family, target: Target, options: Options): boolean {
  if (options.withoutIfma && engines[engine].machine === 'ifma') return false;
  if (isWide(method)) return hasWideTables(engine, family);
  if (itemsInPass(engines[engine]) > 1) return IN_LANES.includes(method) && hasLanes(engine, family, target, options);
  return engine === baseEngine(target) || (WINS[engine]?.(family, method) ?? false);
}
