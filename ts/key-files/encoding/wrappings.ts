/** The encodings that carry a whole file: hex, base64 and percent-encoding. */
import type { Scratch } from '../scratch.ts';
import { fromBase64 } from './base64.ts';
import { bytesOf, fromFirstMark, withoutStandIns } from './characters.ts';
import { fromHex } from './hex.ts';

const WHITE_SPACE = [' ', '\t', '\n', '\r'];

function unquoted(given: string): string {
  const text = fromFirstMark(given).trimEnd();
  return ['"', "'"].some((quote) => text.startsWith(quote) && text.endsWith(quote)) ? text.slice(1, -1) : text;
}

/** Text with white space or a first # was not percent-encoded, and its escapes must not start new lines. */
export function fromPercents(given: string, scratch: Scratch): Uint8Array | undefined {
  const text = unquoted(given);
  if (WHITE_SPACE.some((space) => text.includes(space)) || text.startsWith('#')) return undefined;
  // Unlike decodeURIComponent, this takes bytes that are not UTF-8, such as DER's.
  const decoded = unescape(text);
  return decoded !== text ? bytesOf(decoded, scratch.allocate(decoded.length)) : undefined;
}

/** Gives nothing, unless the text is hex or base64. */
export function fromDigits(text: string, scratch: Scratch): Uint8Array | undefined {
  const digits = withoutStandIns(unquoted(text));
  return fromHex(digits, scratch) ?? fromBase64(digits, scratch);
}
