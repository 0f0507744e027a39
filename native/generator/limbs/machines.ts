/** The machines that work in unsaturated limbs. Each has a header of the same name in native/machine. */
import type { Machine } from './routine.ts';

export const machines = {
  portable: { wordBits: 64, signed: false, multiplier: 'multiplyWide' },
  portable32: { wordBits: 64, signed: false, multiplier: 'multiply32' },
  neon: { wordBits: 64, signed: false, multiplier: 'multiply32' },
  avx2: { wordBits: 64, signed: false, multiplier: 'multiply32' },
  ifma: { wordBits: 64, signed: false, multiplier: 'madd52' },
  wasm: { wordBits: 64, signed: true, multiplier: 'multiply' },
  simd128: { wordBits: 32, signed: true, multiplier: 'dot16' },
  simd128_x2: { wordBits: 64, signed: false, multiplier: 'multiply32' },
} as const satisfies Record<string, Machine>;
