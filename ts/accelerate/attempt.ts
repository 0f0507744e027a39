/** How a hook reaches a curve without ever throwing. */
import { reasonOf } from '../errors.ts';
import type { Curve } from '../types.ts';

/** It hears why something is left to the package; with `isAll`, everything is. */
export type Tell = (reason: string, isAll?: true) => void;

/** Gives a function that runs `compute` on a curve. That gives nothing if the curve has no backend, or refuses an input. */
export function attempting(tell: Tell) {
  const opened = new Set<Curve>();
  let hasFailed = false;
  return <Ours extends Curve, T>(supply: () => Ours, compute: (curve: Ours) => T): T | undefined => {
    if (hasFailed) return undefined;
    let curve: Ours;
    try {
      curve = supply();
      if (!opened.has(curve)) curve.backend();
      opened.add(curve);
    } catch (error) {
      hasFailed = true;
      tell(reasonOf(error), true);
      return undefined;
    }
    try {
      return compute(curve);
    } catch {
      return undefined;
    }
  };
}

/** Gives `use`'s answer, and wipes the secret. */
export function wiping<T>(secret: Uint8Array, use: (secret: Uint8Array) => T): T {
  try {
    return use(secret);
  } finally {
    secret.fill(0);
  }
}
