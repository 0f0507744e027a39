/** Which families multiply a fixed point by a window table that is scanned during the additions, and at what width. */
import type { EngineName } from './engines.ts';
import type { Family } from './family.ts';

const WIDTHS: Readonly<Record<string, number>> = { x25519: 7, x448: 6, p256: 7, secp256k1: 7, p384: 7, p521: 6 };

export const scanWidthOf = ({ name }: Family, engine: EngineName): number | undefined =>
  engine === 'adx_avx2' ? WIDTHS[name] : undefined;
