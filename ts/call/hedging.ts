/**
 * Fresh bytes that a signature's nonce depends on, besides the key and the message. They come from a pool, which a
 * snapshot of the process would repeat. That only repeats a signature, but it would ruin a key, a blind or a proof, so
 * those call `randomBytes` themselves.
 */
import { randomBytes } from './random.ts';

/** Stands, after an item's other values, for randomness that is yet to be drawn. */
export const FRESH: unique symbol = /* @__PURE__ */ Symbol();

/** This describes the randomness that a scheme adds to each signature. */
export interface Hedge {
  /** An item of a batch may bring its own under this name. */
  readonly name: string;
  readonly bytes: number;
  /** Checks an item's own, and gives bytes, `FRESH` or nothing. Without this, the definition's `row` checks it. */
  read?(value: unknown): unknown;
  /** Gives the bytes of one or more signatures, in the place of `pooledBytes`. */
  draw?(length: number): Uint8Array;
}

/** One draw of this size costs little more than one of 32 bytes. */
const POOL_BYTES = 4096;

let pool: Uint8Array | undefined;
let taken = 0;
/** The function that filled the pool. A program that replaces it gets the new one's bytes at once. */
let source: unknown;

/** No byte is given twice, and the caller wipes those that it gets. */
export function pooledBytes(length: number): Uint8Array {
  if (length > POOL_BYTES) return randomBytes(length);
  const current = globalThis.crypto?.getRandomValues;
  if (!pool || taken + length > POOL_BYTES || current !== source) {
    pool = randomBytes(POOL_BYTES);
    taken = 0;
    source = current;
  }
  taken += length;
  return pool.subarray(taken - length, taken);
}

/**
 * Replaces each `FRESH` at that place in an item by bytes of its own. Gives all those bytes, if there are any, and the
 * caller must wipe them.
 */
export function drawFresh(items: unknown[][], place: number, { bytes, draw = pooledBytes }: Hedge) {
  const lacking = items.filter((item) => item[place] === FRESH);
  if (lacking.length === 0) return undefined;
  const fresh = draw(bytes * lacking.length);
  if (lacking.length === 1) lacking[0][place] = fresh;
  else for (const [i, item] of lacking.entries()) item[place] = fresh.subarray(bytes * i, bytes * (i + 1));
  return fresh;
}
