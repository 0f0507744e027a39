/** Between an element of RFC 9496 and an Edwards point that stands for it. Only the hooks for noble need that point. */
import type { RistrettoPoint } from './types.ts';

/** A group has this hidden member. The hooks are a bundle apart, so the symbol is a registered one. */
export const REPRESENTATIVES: unique symbol = /* @__PURE__ */ Symbol.for('curvelanes.representatives');

/** `affine` is x and then y, little-endian. Nothing checks it. */
export interface Representatives {
  pointOf(affine: Uint8Array): RistrettoPoint;
  affineOf(element: RistrettoPoint): Uint8Array;
}
