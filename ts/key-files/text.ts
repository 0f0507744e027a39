/** A file's text and its lines. The formats are ASCII, so other characters matter only in names. */
import { badFile } from './refusals.ts';

const [SPACE, NO_BREAK_SPACE, TILDE, BACKSLASH, SLASH, LETTER_N, LETTER_R] = Array.from(' \xa0~\\/nr', (character) =>
  character.charCodeAt(0),
);
const CHUNK = 4096;
const BYTE_ORDER_MARKS = [
  [0xef, 0xbb, 0xbf],
  [0xff, 0xfe],
  [0xfe, 0xff],
];

/** A character for each unit. Jest's jsdom has no TextDecoder. */
export function stringOf(units: Uint8Array | Uint16Array): string {
  if (units.length <= CHUNK) return Reflect.apply(String.fromCharCode, undefined, units);
  let text = '';
  for (let i = 0; i < units.length; i += CHUNK) text += stringOf(units.subarray(i, i + CHUNK));
  return text;
}

/** The reverse, into `bytes`. A character above 255 becomes 255. */
export function bytesOf(text: string, bytes: Uint8Array = new Uint8Array(text.length)): Uint8Array {
  for (let i = 0; i < text.length; i++) bytes[i] = Math.min(255, text.charCodeAt(i));
  return bytes;
}

function isAscii(bytes: Uint8Array): boolean {
  let bits = 0;
  for (let i = 0; i < bytes.length; i++) bits |= bytes[i];
  return bits < 0x80;
}

/** Bytes that are not UTF-8, as when `cat` has joined two encodings, keep a character each. */
export function fromUtf8(bytes: Uint8Array): string {
  const text = stringOf(bytes);
  try {
    return isAscii(bytes) ? text : decodeURIComponent(escape(text));
  } catch {
    return text;
  }
}

/** Whether any byte is not ASCII, but for a byte-order mark. */
export const isBinary = (bytes: Uint8Array): boolean =>
  !isAscii(bytes.subarray(BYTE_ORDER_MARKS.find((mark) => mark.every((byte, i) => bytes[i] === byte))?.length));

function fromUtf16(bytes: Uint8Array, isBigEndian: boolean): string {
  const [units, view] = [new Uint16Array(bytes.length >> 1), new DataView(bytes.buffer, bytes.byteOffset)];
  for (let i = 0; i < units.length; i++) units[i] = view.getUint16(2 * i, !isBigEndian);
  const text = stringOf(units);
  units.fill(0);
  return text;
}

function withoutZeros(bytes: Uint8Array): string {
  if (!bytes.includes(0)) return fromUtf8(bytes);
  const kept = new Uint8Array(bytes.length);
  let length = 0;
  for (let i = 0; i < bytes.length; i++) if (bytes[i] !== 0) kept[length++] = bytes[i];
  const text = fromUtf8(kept.subarray(0, length));
  kept.fill(0);
  return text;
}

function countOf(part: string, text: string): number {
  let count = 0;
  for (let i = text.indexOf(part); i >= 0; i = text.indexOf(part, i + part.length)) count++;
  return count;
}

/** Each key in text, and each revocation, has one of these. */
const SIGNS_OF_KEYS = ['AAAA', '-----', '"kty"', '@revoked'];

const hidesKeys = (narrow: string, wide: string): boolean =>
  SIGNS_OF_KEYS.some((sign) => countOf(sign, narrow) > countOf(sign, wide));

/** Where the first line starts that is of another encoding. Read as UTF-16, it does not begin in ASCII. */
function endOfWideLines(wide: string): number {
  let start = wide.indexOf('\n') + 1;
  while (start > 0 && (wide.charCodeAt(start) <= TILDE || wide[start] === '\ufeff'))
    start = wide.indexOf('\n', start) + 1;
  return start || wide.length;
}

/**
 * Dropping the NULs leaves the ASCII of any encoding, or of a mixture. A file that begins with UTF-16's mark is decoded
 * as that, unless it goes on in another encoding, and decoding would hide a key there.
 */
export function textOf(bytes: Uint8Array): string {
  const [narrow, mark] = [withoutZeros(bytes), 256 * bytes[0] + bytes[1]];
  if (mark !== 0xfeff && mark !== 0xfffe) return narrow;
  const wide = fromUtf16(bytes, mark === 0xfeff);
  if (!hidesKeys(narrow, wide) || fromFirstMark(narrow).startsWith('{')) return withoutNuls(wide);
  // Within a line, other bytes could as well be a comment in Chinese.
  const end = endOfWideLines(wide);
  if (hidesKeys(withoutZeros(bytes.subarray(0, 2 * end)), wide.slice(0, end)))
    throw badFile('changes from UTF-16 to another encoding within a line', 'save each part of it as UTF-8');
  return narrow;
}

/** For UTF-16 that was read as if it were UTF-8. */
export function withoutNuls(text: string): string {
  if (!text.includes('\0')) return text;
  const units = new Uint16Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) !== 0) units[length++] = text.charCodeAt(i);
  const rest = stringOf(units.subarray(0, length));
  units.fill(0);
  return rest;
}

/** Skips white space, and a byte-order mark in any reading. A pattern would leave the text in `RegExp.input`. */
export function fromFirstMark(text: string): string {
  let start = 0;
  while (start < text.length && (text.charCodeAt(start) <= SPACE || text.charCodeAt(start) > TILDE)) start++;
  return text.slice(start);
}

/** Puts NULs, which decoders skip, for escapes that nothing has expanded, and no-break spaces. */
export function withoutStandIns(digits: string): string {
  if (!digits.includes('\\') && !digits.includes('\xa0')) return digits;
  const units = new Uint16Array(digits.length);
  for (let i = 0; i < digits.length; i++) {
    const [code, next] = [digits.charCodeAt(i), digits.charCodeAt(i + 1)];
    const isEscape = code === BACKSLASH && (next === LETTER_N || next === LETTER_R);
    const isLead = code === BACKSLASH ? next === BACKSLASH || next === SLASH : code === 0xc2 && next === NO_BREAK_SPACE;
    if (isEscape) i++;
    else if (!isLead && code !== NO_BREAK_SPACE) units[i] = code;
  }
  const text = stringOf(units);
  units.fill(0);
  return text;
}

/** The lines that are not blank, in turn, without the white space around them. */
export class Lines {
  readonly #text: string;
  #position = 0;
  /** Where the next line feed and the next carriage return are, once they have been looked for. */
  #feed = -1;
  #return = -1;
  /** That of the line that `next` last gave, from 1. */
  number = 0;

  constructor(text: string) {
    this.#text = text;
  }

  #find(character: string, from: number): number {
    const position = this.#text.indexOf(character, from);
    return position < 0 ? this.#text.length : position;
  }

  next(): string | undefined {
    while (this.#position < this.#text.length) {
      const start = this.#position;
      if (this.#feed < start) this.#feed = this.#find('\n', start);
      if (this.#return < start) this.#return = this.#find('\r', start);
      const end = Math.min(this.#feed, this.#return);
      this.#position = this.#feed === end + 1 ? end + 2 : end + 1;
      this.number++;
      const line = end > start && this.#text.slice(start, end).trim();
      if (line) return line;
    }
    return undefined;
  }
}

/** Only white space and byte-order marks, in any reading, may come before the #. */
export const isComment = (line: string): boolean =>
  line.includes('#') && /^[\s\xef\xbb\xbf\xfe\xff\ufffd]*#/.test(line);
