/** Which engines multiply a fixed point by a window table (engine/shared/windows.h), and at what width. */
import type { Engine, EngineName } from './engines.ts';
import type { Family } from './family.ts';

/**
 * A wider row saves additions, but takes longer to scan and to build. Each width here is the fastest on a Zen 4 that
 * adds less than a millisecond to a process's first signature.
 *
 * Other families gain as much on `adx_avx2`. But each adds some 5 kB to every compressed x64 addon, so only those in
 * wide use are here.
 */
const WIDTHS: Partial<Record<EngineName, Readonly<Record<string, number>>>> = {
  adx_avx2: { x25519: 7, x448: 5, p256: 8, secp256k1: 8, p384: 7, p521: 6 },
  // This table needs no inversion, so a key earns one after few uses.
  ifma_quad: { x25519: 5 },
};

export const windowsOf = ({ name }: Family, engine: EngineName): Pick<Engine, 'windowWidth'> => ({
  windowWidth: WIDTHS[engine]?.[name],
});
