/** Turns bytes into text. The formats are ASCII, so other characters matter only in names and restrictions. */

const [SPACE, TILDE] = [0x20, 0x7e];

/** Gives a character for each of a few bytes, such as a name or a public key. */
export const stringOf = (bytes: Uint8Array): string => Reflect.apply(String.fromCharCode, undefined, bytes);

/** The reverse, into `bytes`. A character above 255 becomes 255. */
export function bytesOf(text: string, bytes: Uint8Array = new Uint8Array(text.length)): Uint8Array {
  for (let i = 0; i < text.length; i++) bytes[i] = Math.min(255, text.charCodeAt(i));
  return bytes;
}

/** Decodes a comment in a binary format. It is only a label, so bytes that are not UTF-8 are replaced. */
export const fromUtf8 = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** Tests text that may hold a secret. The second match takes that text out of `RegExp.input`. */
export const matches = (pattern: RegExp, text: string): boolean => pattern.test(text) && /^/.test('');

const isInvisible = (character: string): boolean =>
  character <= ' ' || character === '\u200b' || (character > '~' && character.trim() === '');

/** Skips white space, control characters and byte-order marks, which `cat` leaves at the start of any line. */
export function fromFirstMark(text: string): string {
  let start = 0;
  while (start < text.length && isInvisible(text[start])) start++;
  return text.slice(start);
}

/** Every key in UTF-8 has this many printable bytes in a row, and no writing in UTF-16 does. */
const ASCII_RUN = 40;

/** A part in another encoding would pass for Chinese, and could hide a revocation. U+0A00 is a swapped line feed. */
function leavesUtf16(bytes: Uint8Array, text: string): boolean {
  let run = 0;
  for (let i = 0; i < bytes.length && run < ASCII_RUN; i++) run = bytes[i] >= SPACE && bytes[i] <= TILDE ? run + 1 : 0;
  return run === ASCII_RUN || text.includes('\u0a00') || text.includes('\ufffe');
}

/** A NUL may end a text, as in C. Within one, it shows that the text was decoded wrongly. */
export const hasInnerNul = (text: string): boolean =>
  text.includes('\0') && fromFirstMark(text.slice(text.indexOf('\0'))) !== '';

/** Gives nothing, unless all of the bytes are UTF-8, or UTF-16 after its byte-order mark. */
export function textOf(bytes: Uint8Array): string | undefined {
  const mark = 256 * bytes[0] + bytes[1];
  const label = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  const decoder = new TextDecoder(label, { fatal: true });
  try {
    const text = decoder.decode(bytes);
    return hasInnerNul(text) || (label !== 'utf-8' && leavesUtf16(bytes, text)) ? undefined : text;
  } catch {
    return undefined;
  }
}

/** Drops the escapes that nothing has expanded, and no-break spaces, from digits of base64 or hex. */
export const withoutStandIns = (digits: string): string =>
  ['\\n', '\\r', '\\', '\xa0'].reduce((rest, standIn) => rest.replaceAll(standIn, ''), digits);
