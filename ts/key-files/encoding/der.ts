/** DER's tags, lengths and values (X.690). Only headers steer the reading, never a value's bytes. */
import { MOST_LEVELS, malformed, tooDeep, truncated } from '../refusals.ts';

export const TAG = { integer: 2, bits: 3, octets: 4, null: 5, oid: 6, sequence: 0x30 } as const;

const CONSTRUCTED = 0x20;
const MOST_FIELDS = 7;

/** The tag [n], around other elements or in place of a value's own. */
export const explicit = (n: number): number => 0xa0 + n;
export const implicit = (n: number): number => 0x80 + n;

/** Gives where the body of the element at `position` starts. */
const bodyStart = (bytes: Uint8Array, position: number): number =>
  position + 2 + Math.max(0, bytes[position + 1] - 0x80);

/** Gives where the element at `position` ends, by its own header. */
function endOf(bytes: Uint8Array, position: number): number {
  const start = bodyStart(bytes, position);
  let length = start > position + 2 ? 0 : bytes[position + 1];
  for (let i = position + 2; i < start; i++) length = 256 * length + bytes[i];
  return start + length;
}

/** Checks the element at `position` and all within it, and gives its end. It allocates nothing. */
function check(bytes: Uint8Array, position: number, limit: number, level: number): number {
  if (position + 2 > limit) throw cutOff(level);
  const [tag, first] = [bytes[position], bytes[position + 1]];
  if (tag & CONSTRUCTED && level > MOST_LEVELS) throw tooDeep();
  if ((tag & 0x1f) === 0x1f || first === 0x80 || first > 0x84) throw malformed('a tag or a length is not DER');
  const end = endOf(bytes, position);
  if (!(end <= limit)) throw cutOff(level);
  for (let next = bodyStart(bytes, position); tag & CONSTRUCTED && next < end; )
    next = check(bytes, next, end, level + 1);
  return end;
}

const cutOff = (level: number): Error =>
  level === 1 ? truncated('its DER') : malformed('a DER element overruns the one around it');

/** A checked element. Its parts are made only when they are asked for, since a file may have half a million. */
export class Element {
  readonly tag: number;
  /** Its body lies between these two places. */
  readonly start: number;
  readonly end: number;
  #children: Element[] | undefined;

  constructor(
    readonly bytes: Uint8Array,
    position: number,
    readonly level: number,
  ) {
    this.tag = bytes[position];
    this.start = bodyStart(bytes, position);
    this.end = endOf(bytes, position);
  }

  /** Gives a view of the input. */
  get body(): Uint8Array {
    return this.bytes.subarray(this.start, this.end);
  }

  /** Gives the first few, which is as many as any structure here has in fixed places. */
  get children(): readonly Element[] {
    if (this.#children) return this.#children;
    const { bytes, level, tag, start, end } = this;
    const children: Element[] = [];
    for (let next = start; tag & CONSTRUCTED && next < end && children.length < MOST_FIELDS; next = endOf(bytes, next))
      children.push(new Element(bytes, next, level + 1));
    this.#children = children;
    return children;
  }

  /** Gives the first child with one of `tags`, in any place; or the next, `after` another. */
  find(tags: readonly number[], after?: Element): Element | undefined {
    const { bytes, level, start, end } = this;
    for (let next = after?.end ?? start; next < end; next = endOf(bytes, next))
      if (tags.includes(bytes[next])) return new Element(bytes, next, level + 1);
    return undefined;
  }
}

/** Checks and gives the element at the start of `bytes`. */
export function readElement(bytes: Uint8Array, level = 1): Element {
  check(bytes, 0, bytes.length, level);
  return new Element(bytes, 0, level);
}

export function expect(element: Element | undefined, tag: number, what: string): Element {
  if (element?.tag !== tag) throw malformed(`${what} is missing`);
  return element;
}

/** Gives the one element that an octet string holds. */
export function encapsulated({ body, level }: Element): Element {
  const element = readElement(body, level + 1);
  if (element.end !== body.length) throw malformed('bytes follow its secret key');
  return element;
}

/** Gives a bit string's contents, which must be whole bytes. */
export function bytesOfBits({ bytes, start, end }: Element): Uint8Array {
  if (start === end || bytes[start] !== 0) throw malformed('its public key is not whole bytes');
  return bytes.subarray(start + 1, end);
}

/** No OID that names a curve or an algorithm is half as long. */
const MOST_OID_BYTES = 24;

export function readOid(element: Element | undefined, what: string): string {
  const { body } = expect(element, TAG.oid, what);
  if (body.length > MOST_OID_BYTES || !(body[body.length - 1] < 0x80)) throw malformed(`${what} is not an OID`);
  let [text, arc] = ['', 0];
  for (const byte of body) {
    // An arc past 2^53 is rounded. No curve has one, so only a message shows it.
    arc = 128 * arc + (byte & 0x7f);
    if (byte & 0x80) continue;
    const root = Math.min(2, Math.floor(arc / 40));
    text += text ? `.${arc}` : `${root}.${arc - 40 * root}`;
    arc = 0;
  }
  return text;
}

/** Bytes to be joined. Nesting them copies a secret only once, into the result. */
export type Pieces = readonly Uint8Array[];

const sizeOf = (pieces: Pieces): number => pieces.reduce((sum, { length }) => sum + length, 0);

export function join(pieces: Pieces): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(new ArrayBuffer(sizeOf(pieces)));
  let position = 0;
  for (const piece of pieces) {
    bytes.set(piece, position);
    position += piece.length;
  }
  return bytes;
}

/** Writes an element of up to 255 bytes, which every key fits. */
export function element(tag: number, ...contents: (Pieces | Uint8Array)[]): Pieces {
  const pieces = contents.flat();
  const length = sizeOf(pieces);
  return [length < 0x80 ? Uint8Array.of(tag, length) : Uint8Array.of(tag, 0x81, length), ...pieces];
}

export function oidElement(oid: string): Pieces {
  const [root, second, ...rest] = oid.split('.').map(Number);
  const leadingDigits = (arc: number): number[] => (arc ? [...leadingDigits(arc >> 7), 0x80 | (arc & 0x7f)] : []);
  const digits = [40 * root + second, ...rest].flatMap((arc) => [...leadingDigits(arc >> 7), arc & 0x7f]);
  return element(TAG.oid, Uint8Array.from(digits));
}
