/** What the packages' hooks share, and above all how they reach a curve without ever throwing. */
import { bigintToBytes, toBigEndian } from '../bytes.ts';
import { reasonOf } from '../errors.ts';
import type { Curve, EdwardsCurve, WeierstrassCurve } from '../types.ts';

export type Group = WeierstrassCurve | EdwardsCurve;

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

export const isScalar = ({ params }: Group, k: unknown): k is bigint => typeof k === 'bigint' && k > 0n && k < params.r;

/** Below 2^16, a package's own variable-time multiplication is as fast. */
export const isLargeScalar = (curve: Group, k: unknown): k is bigint => isScalar(curve, k) && k >= 0x10000n;

/** Gives y from x, or on an Edwards curve x from y. Either root will do, since the package then chooses the sign. */
export function lift(curve: Group, known: bigint): bigint {
  const { secretKey: bytes } = curve.lengths;
  if (known < 0n || known >= curve.params.p) throw new RangeError();
  if (curve.form === 'edwards') return curve.Point.fromBytes(bigintToBytes(known, bytes)).toAffine().x;
  return curve.Point.fromBytes(toBigEndian(known, bytes + 1).fill(2, 0, 1)).toAffine().y;
}
