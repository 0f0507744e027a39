/** Wasm modules as text in JavaScript. scripts/lib/wasm-text.ts writes them. */

export const FIRST_CHARACTER = 35;
/** How many ranks take one character. The next two characters each start a pair. */
export const SHORT_RANKS = 90;

/**
 * gzip shrinks this as far as the bytes themselves, and hex ends a tenth larger.
 * It lists the 256 byte values, commonest first, and then gives each byte's rank in that list.
 */
export function fromRanks(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; length++) {
    let rank = text.charCodeAt(i++) - FIRST_CHARACTER;
    if (rank >= SHORT_RANKS) rank = (rank - SHORT_RANKS + 1) * SHORT_RANKS + text.charCodeAt(i++) - FIRST_CHARACTER;
    bytes[length] = length < 256 ? rank : bytes[rank];
  }
  return bytes.subarray(256, length);
}
