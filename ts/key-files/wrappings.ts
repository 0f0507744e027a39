/** The encodings that carry a whole file: hex, base64 and percent-encoding. */

import { fromBase64 } from './base64.ts';
import { fromHex } from './hex.ts';
import type { Scratch } from './scratch.ts';
import { bytesOf, fromFirstMark, withoutStandIns } from './text.ts';

/** A web form writes a space as +, as in these parts of PEM, JSON and an SSH line. Elsewhere + is a digit of base64. */
const SIGNS_OF_FORMS = ['BEGIN+', '%3A+', '+AAAA'];

const WHITE_SPACE = [' ', '\t', '\n', '\r'];

/** Text with white space or a first # was not percent-encoded, and its escapes must not start new lines. */
function fromPercents(text: string, scratch: Scratch): Uint8Array | undefined {
  if (WHITE_SPACE.some((space) => text.includes(space)) || text.startsWith('#')) return undefined;
  const isForm = !text.includes('%20') && SIGNS_OF_FORMS.some((sign) => text.includes(sign));
  // Unlike decodeURIComponent, this takes bytes that are not UTF-8, such as DER's.
  const decoded = unescape(isForm ? text.split('+').join(' ') : text);
  return decoded !== text ? bytesOf(decoded, scratch.allocate(decoded.length)) : undefined;
}

/** What one layer holds, or nothing if the text is in none of them. Quotes around it are dropped. */
export function unwrap(given: string, scratch: Scratch): Uint8Array | undefined {
  const trimmed = fromFirstMark(given).trimEnd();
  const isQuoted = ['"', "'"].some((quote) => trimmed.startsWith(quote) && trimmed.endsWith(quote));
  const text = isQuoted ? trimmed.slice(1, -1) : trimmed;
  // A form leaves some SSH lines with no escape.
  if (text.includes('%') || /^[a-z]+-[\w-]+\+AAAA/.test(text)) return fromPercents(text, scratch);
  const digits = withoutStandIns(text);
  return fromHex(digits, scratch) ?? fromBase64(digits, scratch);
}
