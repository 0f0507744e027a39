/** Wasm modules as text in JavaScript. scripts/lib/wasm-text.ts writes them. */

export const FIRST_CHARACTER = 35;
/** How many ranks take one character. The next two characters each start a pair. */
export const SHORT_RANKS = 90;

/**
 * gzip shrinks this as far as the bytes themselves, and hex ends a tenth larger.
 * It gives a rank to each of the 256 byte values in turn, and then spells each byte by its rank.
 */
export function fromRanks(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  const byRank = new Uint8Array(3 * SHORT_RANKS);
  let length = 0;
  for (let i = 0; i < text.length; length++) {
    let rank = text.charCodeAt(i++) - FIRST_CHARACTER;
    if (rank >= SHORT_RANKS) rank = (rank - SHORT_RANKS + 1) * SHORT_RANKS + text.charCodeAt(i++) - FIRST_CHARACTER;
    if (length < 256) byRank[rank] = length;
    bytes[length] = byRank[rank];
  }
  return bytes.subarray(256, length);
}
