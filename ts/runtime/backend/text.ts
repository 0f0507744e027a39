/** Wasm modules as text in JavaScript. scripts/lib/wasm-text.ts writes them. */

export const FIRST_CHARACTER = 35;
/** Each character is a digit, and this many digits are ranks. The three above them each start a pair. */
export const RANKS = 89;

/** A bundler puts an enum's numbers in place of their names. */
export enum Stream {
  opcodes,
  loads,
  stores,
  constants,
  gets,
  sets,
  furtherGets,
  count,
}

/**
 * Gives the stream of the next byte, from the last three. Code repeats itself with other operands, so it compresses a
 * tenth better with each kind of operand in a stream of its own. Where data looks like an opcode, this guesses wrong,
 * and only size suffers.
 */
export function streamAfter(stream: Stream, earlier: number, previous: number, byte: number): Stream {
  // An operand goes on while its bytes have their top bit.
  if (stream !== Stream.opcodes) return byte > 127 ? stream : Stream.opcodes;
  // These are local.get, which may follow another; local.set and local.tee; and i32.const.
  if (byte === 0x20) return earlier === 0x20 ? Stream.furtherGets : Stream.gets;
  if (byte === 0x21 || byte === 0x22) return Stream.sets;
  if (byte === 0x41) return Stream.constants;
  // A load or a store has its alignment before its offset. One of a vector has a prefix too.
  const isAccess = earlier === 0xfd ? previous < 0x0c || previous === 0x5d : previous >= 0x28 && previous <= 0x3e;
  if (!isAccess || byte > 4) return Stream.opcodes;
  return previous === 0x0b || (previous >= 0x36 && previous <= 0x3e) ? Stream.stores : Stream.loads;
}

/**
 * The text is the streams, with a space after each. Its first bytes are a table of the module's commonest ones. A byte is
 * spelled by its rank in that table, or else by a pair of digits. gzip shrinks this as far as the bytes themselves, and
 * hex ends a tenth larger.
 */
export function fromRanks(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  const places = [0];
  for (let i = 1; i < Stream.count; i++) places[i] = text.indexOf(' ', places[i - 1]) + 1;
  for (let length = 0, stream = Stream.opcodes, earlier = 0, previous = 0; ; length++) {
    const digit = text.charCodeAt(places[stream]++) - FIRST_CHARACTER;
    if (digit < 0) return bytes.subarray(RANKS, length);
    const byte =
      digit < RANKS ? bytes[digit] : (digit - RANKS) * RANKS + text.charCodeAt(places[stream]++) - FIRST_CHARACTER;
    stream = streamAfter(stream, earlier, previous, byte);
    earlier = previous;
    bytes[length] = previous = byte;
  }
}
