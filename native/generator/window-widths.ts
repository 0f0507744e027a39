/**
 * Which engines multiply a fixed point by a window table (engine/shared/windows.h), and at what width.
 *
 * A wider row saves additions, but takes longer to scan and to build. Each width here is the fastest on a Zen 4 that
 * adds less than a millisecond to a process's first signature.
 */
import type { Engine, EngineName } from './engines.ts';
import type { Family } from './family.ts';

/** On Weierstrass curves the loop costs an engine more, so only those in wide use have it. */
const WEIERSTRASS: Readonly<Record<string, number>> = {
  p256: 8,
  secp256k1: 8,
  sm2: 7,
  generic256: 7,
  p384: 7,
  p521: 6,
};

/** Builders on Edwards curves take 15 products an entry, which holds the larger fields to narrow rows. */
const edwardsWidth = (bytes: number): number => (bytes <= 32 ? 7 : bytes <= 56 ? 6 : 5);

export function windowsOf({ kind, name, size }: Family, engine: EngineName): Pick<Engine, 'windowWidth'> {
  if (engine === 'ifma_quad' && name === 'x25519') return { windowWidth: 5 };
  if (engine !== 'adx_avx2') return {};
  return { windowWidth: kind === 'edwards' ? edwardsWidth(size) : WEIERSTRASS[name] };
}
