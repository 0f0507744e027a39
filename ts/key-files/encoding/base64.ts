/** Base64 by arithmetic: no table is indexed by a digit, and every digit takes the same branches. */
import type { Scratch } from '../scratch.ts';

/** Gives all ones if low ≤ value ≤ high, else zero. */
export const within = (value: number, low: number, high: number): number =>
  ((low - 1 - value) & (value - high - 1)) >> 31;

const isEither = (value: number, a: number, b: number): number => within(value, a, a) | within(value, b, b);

const [A, Z, a, z, ZERO, NINE, PLUS, SLASH, DASH, UNDERSCORE, EQUALS, SPACE] = Array.from('AZaz09+/-_= ', (character) =>
  character.charCodeAt(0),
);

/** Gives a digit's value in either alphabet, and −1 for any other character. */
const digitOf = (code: number): number =>
  ((within(code, A, Z) & (code - A + 1)) |
    (within(code, a, z) & (code - a + 27)) |
    (within(code, ZERO, NINE) & (code - ZERO + 53)) |
    (isEither(code, PLUS, DASH) & 63) |
    (isEither(code, SLASH, UNDERSCORE) & 64)) -
  1;

/** An alphabet is runs of characters. Past the end of each run, the step to the next is added. */
const codeOf = (digit: number, to62: number, to63: number): number =>
  digit +
  0x41 +
  (((25 - digit) >> 31) & (0x61 - 0x41 - 26)) +
  (((51 - digit) >> 31) & (0x30 - 0x61 - 26)) +
  (((61 - digit) >> 31) & to62) +
  (((62 - digit) >> 31) & to63);

/** Skips white space, and takes padding or none. Gives nothing if that leaves other than base64. */
export function fromBase64(text: string, scratch: Scratch): Uint8Array | undefined {
  const bytes = scratch.allocate(Math.floor(0.75 * text.length));
  let length = 0;
  let pending = 0;
  let pendingBits = 0;
  let padding = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code <= SPACE) continue;
    if (code === EQUALS) {
      padding++;
      continue;
    }
    const digit = digitOf(code);
    if (digit < 0 || padding > 0) return undefined;
    pending = ((pending << 6) | digit) & 0xfff;
    pendingBits += 6;
    if (pendingBits < 8) continue;
    pendingBits -= 8;
    bytes[length++] = pending >> pendingBits;
  }
  if (padding > 2 || pendingBits === 6) return undefined;
  return length < bytes.length ? bytes.subarray(0, length) : bytes;
}

/** The form for URLs is not padded. */
export function toBase64(bytes: Uint8Array, forUrls = false): string {
  const to62 = (forUrls ? DASH : PLUS) - NINE - 1;
  const to63 = (forUrls ? UNDERSCORE - DASH : SLASH - PLUS) - 1;
  const digits = Math.ceil((4 * bytes.length) / 3);
  // One size keeps the engine from copying the array as it grows, which would leave digits that are not wiped.
  const codes = new Array<number>(forUrls ? digits : 4 * Math.ceil(digits / 4)).fill(EQUALS);
  for (let i = 0, next = 0, pending = 0, pendingBits = 0; i < digits; i++, pendingBits -= 6) {
    if (pendingBits < 6) {
      pending = ((pending << 8) | (next < bytes.length ? bytes[next++] : 0)) & 0xffff;
      pendingBits += 8;
    }
    codes[i] = codeOf((pending >> (pendingBits - 6)) & 63, to62, to63);
  }
  const text = String.fromCharCode(...codes);
  codes.fill(0);
  return text;
}
