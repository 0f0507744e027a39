import { hex } from './bytes.ts';

/** More uses than any curve asks for a wide table. */
export const ENOUGH_USES = 64;

/** Counts uses of a prepared key, by verifications that fail at once. */
export function use(curve, publicKey, times = ENOUGH_USES): void {
  const item = { signature: new Uint8Array(curve.lengths.signature).fill(0xff), message: new Uint8Array(), publicKey };
  for (let i = 0; i < times; i++) curve.verifyEach([item]);
}

/** The items, with each distinct key prepared once with `precompute`. For `wide`, it has then earned all that it can. */
export function withTables(curve, items, size: 'small' | 'wide' = 'small') {
  const keys = new Map();
  return items.map((item) => {
    const name = hex(item.publicKey);
    if (!keys.has(name)) {
      keys.set(name, curve.preparePublicKey(item.publicKey, { precompute: true }));
      if (size === 'wide') use(curve, keys.get(name));
    }
    return { ...item, publicKey: keys.get(name) };
  });
}
