/** The engines, and the kernels that may use them. */
import type { machines } from './limbs/machines.ts';
import type { Tuning } from './limbs/pseudo-mersenne.ts';
import type { Inlining } from './print/c.ts';

/**
 * `A64` is the 64-bit ARM instruction set itself, so that a kernel can leave out its assembly. `WIDE` is a vector unit
 * that takes AVX2's 256 bits at once.
 */
export type Feature = 'BMI2' | 'ADX' | 'AVX2' | 'WIDE' | 'IFMA' | 'SHA' | 'A64' | 'NEON';
export type NativeTarget = 'x64' | 'arm64' | 'arm';
export type Target = NativeTarget | 'wasm';

export interface Engine {
  readonly machine: keyof typeof machines;
  /** Saturated assembly takes the place of the machine's C. */
  readonly assembly?: 'mulx' | 'adx' | 'arm64';
  /** native/field/interleaved.h takes the place of the machine's C. */
  readonly interleaved?: true;
  /** The engine computes on the doubles of float/, which have only X25519's ladder. It takes items in pairs if it can. */
  readonly floating?: true;
  /** A fixed base goes by a window table of this width. In x64 assembly, the addition scans it (x64/scan.ts). */
  readonly windowWidth?: number;

  /** The coordinates of one point share a vector. */
  readonly quad?: true;
  readonly lanes: number;
  readonly needs: readonly Feature[];
  readonly tuning?: Tuning;
  readonly inlining: Inlining;
}

export const CALLS: Inlining = { products: [], sums: 'all' };
const WHOLE: Inlining = { products: 'all', sums: 'all' };
export const SMALL: Inlining = { products: [], sums: [] };
export const LADDER: Inlining = { products: ['ladder_step'], sums: 'all' };
const INNER_LOOPS: Inlining = {
  products: ['ladder_step', 'point_double_xyz', 'point_add_signed_niels', 'fe_square'],
  sums: 'all',
};

const STREAMED: Tuning = { streamed: true, twoChains: true };

export const engines = {
  portable: { machine: 'portable', lanes: 1, needs: [], inlining: LADDER },
  mulx: { machine: 'portable', assembly: 'mulx', lanes: 1, needs: ['BMI2'], inlining: WHOLE },
  adx: { machine: 'portable', assembly: 'adx', lanes: 1, needs: ['BMI2', 'ADX'], inlining: WHOLE },
  /** This has the arithmetic of `adx`, and scans its tables with AVX2. */
  adx_avx2: { machine: 'portable', assembly: 'adx', lanes: 1, needs: ['BMI2', 'ADX', 'AVX2'], inlining: WHOLE },
  avx2_quad: {
    machine: 'avx2',
    quad: true,
    lanes: 4,
    needs: ['AVX2', 'WIDE'],
    tuning: STREAMED,
    inlining: INNER_LOOPS,
  },
  avx2_batch: { machine: 'avx2', lanes: 4, needs: ['AVX2', 'WIDE'], tuning: STREAMED, inlining: INNER_LOOPS },
  ifma_quad: { machine: 'ifma', quad: true, lanes: 4, needs: ['AVX2', 'IFMA'], inlining: INNER_LOOPS },
  ifma_batch: { machine: 'ifma', lanes: 8, needs: ['AVX2', 'IFMA'], tuning: { chained: true }, inlining: INNER_LOOPS },
  wasm: {
    machine: 'wasm',
    lanes: 1,
    needs: [],
    tuning: { merged: { squares: false } },
    inlining: { ...SMALL, sums: ['ladder_step'] },
  },
  /** This is slower than scalar code, so only research/ builds it. */
  simd128_quad: { machine: 'simd128', quad: true, lanes: 4, needs: [], inlining: SMALL },
  simd128_batch: { machine: 'simd128', lanes: 4, needs: [], inlining: SMALL },
  ifma_octet: {
    machine: 'ifma',
    quad: true,
    lanes: 8,
    needs: ['AVX2', 'IFMA'],
    inlining: { products: ['octet_double'], sums: 'all' },
  },
  simd128_x2: { machine: 'simd128_x2', lanes: 2, needs: [], inlining: SMALL },
  arm64: { machine: 'portable', assembly: 'arm64', lanes: 1, needs: ['A64'], inlining: WHOLE },
  portable32: { machine: 'portable32', lanes: 1, needs: [], inlining: SMALL },
  neon_batch: { machine: 'neon', lanes: 2, needs: ['NEON'], tuning: { twoChains: true }, inlining: SMALL },
  neon_quad: { machine: 'neon', quad: true, lanes: 4, needs: ['NEON'], inlining: SMALL },
  neon_interleaved: { machine: 'portable', interleaved: true, lanes: 1, needs: ['NEON'], inlining: SMALL },
  /** This engine and the next have only the ladder. */
  simd128_duo: { machine: 'simd128_x2', quad: true, lanes: 2, needs: [], inlining: SMALL },
  simd128_float: { machine: 'simd128_x2', floating: true, quad: true, lanes: 2, needs: [], inlining: SMALL },
} as const satisfies Record<string, Engine>;

export type EngineName = keyof typeof engines;

/** Gives the bit by which a response says that this engine ran. */
export const engineBit = (name: EngineName): number => 1 << Object.keys(engines).indexOf(name);

/** Gives the number of items that one pass of an engine takes. */
export const itemsInPass = ({ lanes, quad }: Engine): number => (quad ? 1 : lanes);

/** Gives the engine whose field the schemes themselves compute on. */
export const baseEngine = (target: Target): EngineName =>
  (({ x64: 'portable', arm64: 'portable', arm: 'portable32', wasm: 'wasm' }) as const)[target];

/** A kernel is a ceiling on features: it runs where it has what it needs, and uses what it allows if that is there. */
export const kernels: Readonly<Record<string, { needs: readonly Feature[]; allows: readonly Feature[] }>> = {
  portable: { needs: [], allows: [] },
  mulx: { needs: ['BMI2'], allows: ['BMI2'] },
  adx: { needs: ['BMI2', 'ADX'], allows: ['BMI2', 'ADX'] },
  avx2: { needs: ['AVX2'], allows: ['BMI2', 'ADX', 'AVX2', 'WIDE', 'SHA'] },
  ifma: { needs: ['AVX2', 'IFMA'], allows: ['BMI2', 'ADX', 'AVX2', 'WIDE', 'IFMA', 'SHA'] },
  arm64: { needs: ['A64'], allows: ['A64'] },
  neon: { needs: ['NEON'], allows: ['A64', 'NEON', 'SHA'] },
};

/** Lists the features that a CPU of each kind can have. */
export const FEATURES_OF: Readonly<Record<NativeTarget, readonly Feature[]>> = {
  x64: ['BMI2', 'ADX', 'AVX2', 'WIDE', 'IFMA', 'SHA'],
  arm64: ['A64', 'NEON', 'SHA'],
  arm: ['NEON'],
};

export const hasShaInstructions = (target: Target): boolean => target !== 'wasm' && FEATURES_OF[target].includes('SHA');
