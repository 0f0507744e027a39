/** Hashes chunks of any size, so that short ones cost neither a turn nor a call of the hash each. */
import { addInTurns, isTurnOver, lengthOf, PIECE_BYTES, plainView } from '../core.ts';
import type { Hashing } from '../runtime/digest.ts';

/**
 * All streams together may hash this many more bytes before one must queue for a step of its own. So short chunks do
 * not each wait, and a clock that stands still cannot keep a turn going.
 */
let allowance = 0;
/** A shorter chunk counts as this long, or a source of empty ones would hold the thread. */
const LEAST_COST_BYTES = 512;

/** Tells whether a chunk of this length may be hashed without waiting for a step. */
export function claimAtOnce(length: number): boolean {
  const cost = Math.max(LEAST_COST_BYTES, length);
  if (cost > allowance || isTurnOver()) return false;
  allowance -= cost;
  return true;
}

/** Each piece of the chunk gets a step of its own, which renews the allowance. */
export function addLater(hashing: Hashing, chunk: Uint8Array, isOver: () => boolean): Promise<void> {
  const add = (piece: Uint8Array): void => {
    allowance = PIECE_BYTES - Math.max(LEAST_COST_BYTES, piece.length);
    hashing.add(piece);
  };
  return addInTurns(add, plainView(chunk), isOver);
}

const GATHERED_BYTES = 16 * 1024;

/** Copies short pieces together before `hashing` gets them. An empty piece hands over what has been gathered. */
export function gathering(hashing: Hashing): Hashing {
  let buffer: Uint8Array | undefined;
  let [filled, total] = [0, 0];
  function flush(): void {
    if (buffer && filled > 0) hashing.add(buffer.subarray(0, filled));
    filled = 0;
  }
  return {
    add(piece) {
      const length = lengthOf(piece);
      total += length;
      // A short message gets no buffer, since very many of them may be under way.
      const isGathered = length > 0 && length <= GATHERED_BYTES / 2 && total > GATHERED_BYTES;
      if (!isGathered || filled + length > GATHERED_BYTES) flush();
      if (isGathered) {
        buffer ??= new Uint8Array(GATHERED_BYTES);
        buffer.set(piece, filled);
        filled += length;
      } else if (length > 0) hashing.add(plainView(piece));
    },
    finish() {
      flush();
      return hashing.finish();
    },
    wipe() {
      buffer?.fill(0);
      hashing.wipe();
    },
  };
}
