/** Hex by arithmetic, as base64.ts does base64. */
import type { Scratch } from '../scratch.ts';
import { within } from './base64.ts';

const [ZERO, NINE, A, F, COLON, SPACE] = Array.from('09af: ', (character) => character.charCodeAt(0));
const LOWER_CASE = 0x20;
const CHECK_EVERY = 256;

/** Gives a digit's value in either letter case, and −1 for any other character. */
const digitOf = (code: number): number =>
  ((within(code, ZERO, NINE) & (code - ZERO + 1)) |
    (within(code | LOWER_CASE, A, F) & ((code | LOWER_CASE) - A + 11))) -
  1;

/** Skips white space, colons and a first 0x. Gives nothing if that leaves other than hex. */
export function fromHex(text: string, scratch: Scratch): Uint8Array | undefined {
  const bytes = scratch.allocate(Math.ceil(text.length / 2));
  let digits = 0;
  let invalid = 0;
  for (let i = (text[1] === 'x' || text[1] === 'X') && text[0] === '0' ? 2 : 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code <= SPACE || code === COLON) continue;
    const digit = digitOf(code);
    invalid |= digit;
    bytes[digits >> 1] |= (digit & 15) << (digits & 1 ? 0 : 4);
    digits++;
    // This may be a secret in base64, so it must not show which character is the first that is not hex.
    if (digits % CHECK_EVERY === 0 && invalid < 0) break;
  }
  return invalid >= 0 && digits % 2 === 0 ? bytes.subarray(0, digits / 2) : undefined;
}
