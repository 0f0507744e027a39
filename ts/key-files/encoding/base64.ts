/** Base64 by arithmetic: no table is indexed by a digit, and every digit takes the same branches. */
import type { Scratch } from '../scratch.ts';

/** All ones if low ≤ value ≤ high, else zero. */
export const within = (value: number, low: number, high: number): number =>
  ((low - 1 - value) & (value - high - 1)) >> 31;

const isEither = (value: number, a: number, b: number): number => within(value, a, a) | within(value, b, b);

const [A, Z, a, z, ZERO, NINE, PLUS, SLASH, DASH, UNDERSCORE, EQUALS, SPACE] = Array.from('AZaz09+/-_= ', (character) =>
  character.charCodeAt(0),
);

/** In either alphabet; −1 for any other character. */
const digitOf = (code: number): number =>
  ((within(code, A, Z) & (code - A + 1)) |
    (within(code, a, z) & (code - a + 27)) |
    (within(code, ZERO, NINE) & (code - ZERO + 53)) |
    (isEither(code, PLUS, DASH) & 63) |
    (isEither(code, SLASH, UNDERSCORE) & 64)) -
  1;

const codeOf = (digit: number, forUrls: boolean): number =>
  (within(digit, 0, 25) & (digit + A)) |
  (within(digit, 26, 51) & (digit - 26 + a)) |
  (within(digit, 52, 61) & (digit - 52 + ZERO)) |
  (within(digit, 62, 62) & (forUrls ? DASH : PLUS)) |
  (within(digit, 63, 63) & (forUrls ? UNDERSCORE : SLASH));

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

/** For URLs, it is not padded. */
export function toBase64(bytes: Uint8Array, forUrls = false): string {
  const digits = Math.ceil((4 * bytes.length) / 3);
  const codes = new Uint8Array(forUrls ? digits : 4 * Math.ceil(digits / 4)).fill(EQUALS);
  for (let i = 0; i < digits; i++) {
    const byte = (6 * i) >> 3;
    const pair = (bytes[byte] << 8) | (bytes[byte + 1] ?? 0);
    codes[i] = codeOf((pair >> (10 - ((6 * i) & 7))) & 63, forUrls);
  }
  const text = String.fromCharCode(...codes);
  codes.fill(0);
  return text;
}
