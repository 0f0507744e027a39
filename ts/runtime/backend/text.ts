/** Wasm modules as text in JavaScript. scripts/lib/wasm-text.ts writes them. */

export const FIRST_CHARACTER = 35;
/** How many ranks take one character. The next two characters each start a pair. */
export const SHORT_RANKS = 90;

const OPCODES = 0;
const LOCALS = 1;
const OFFSETS = 2;
const CONSTANTS = 3;

/**
 * Gives the stream of the next byte. Code repeats itself with other operands, so it compresses a tenth better with each
 * kind of operand in a stream of its own. Where data looks like an opcode, this guesses wrong, and only size suffers.
 */
export function streamAfter(stream: number, previous: number, byte: number): number {
  // An operand goes on while its bytes have their top bit.
  if (stream !== OPCODES) return byte > 127 ? stream : OPCODES;
  // These are local.get, local.set and local.tee; i32.const; and a load or store with its alignment.
  if (byte >= 0x20 && byte <= 0x22) return LOCALS;
  if (byte === 0x41) return CONSTANTS;
  return byte < 4 && previous >= 0x28 && previous <= 0x3e ? OFFSETS : OPCODES;
}

/**
 * The text is the streams, with a space after each. Each byte is spelled by its rank, and the first stream begins with
 * the ranks of the 256 byte values. gzip shrinks this as far as the bytes themselves, and hex ends a tenth larger.
 */
export function fromRanks(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  const byRank = new Uint8Array(3 * SHORT_RANKS);
  const places = [0];
  for (let i = 0; i < CONSTANTS; i++) places.push(text.indexOf(' ', places[i]) + 1);
  for (let length = 0, stream = OPCODES, previous = 0; ; length++) {
    let rank = text.charCodeAt(places[stream]++) - FIRST_CHARACTER;
    if (rank < 0) return bytes.subarray(256, length);
    if (rank >= SHORT_RANKS)
      rank = (rank - SHORT_RANKS + 1) * SHORT_RANKS + text.charCodeAt(places[stream]++) - FIRST_CHARACTER;
    if (length < 256) {
      byRank[rank] = length;
    } else {
      const byte = byRank[rank];
      stream = streamAfter(stream, previous, byte);
      bytes[length] = previous = byte;
    }
  }
}
