import { hex } from './bytes.ts';

/** The items, with each distinct key prepared once with `precompute`. */
export function withTables(curve, items) {
  const keys = new Map();
  return items.map((item) => {
    const name = hex(item.publicKey);
    if (!keys.has(name)) keys.set(name, curve.preparePublicKey(item.publicKey, { precompute: true }));
    return { ...item, publicKey: keys.get(name) };
  });
}
