/** Hashing that is resumed across calls, with any of the family's hash functions. */
import { type FamilyShape, type Operations, open, SECRET_MESSAGE, secret } from '../frame.ts';

/** The widest chaining value, and the widest block. */
export const STATE_BYTES = 200 + 136;

/** A hash that has taken `absorbed` bytes, a little-endian count. */
export const unfinished = (kind: typeof open) => ({ state: kind(STATE_BYTES), absorbed: open(8) });

export function hashOperations({ scalarSize, hashes }: FamilyShape) {
  return {
    /** Of the first item; zeros start afresh. It gives the hash after the message, and the digest of all so far. */
    hashUpdate: {
      input: { ...unfinished(secret), message: SECRET_MESSAGE },
      output: { ...unfinished(secret), digest: secret(Math.max(64, 2 * scalarSize)) },
      hashes,
      folds: true,
    },
  } as const satisfies Operations;
}
