/** DER's tags, lengths and values (X.690). Only headers steer the reading, never a value's bytes. */
import { MOST_LEVELS, malformed, tooDeep, truncated } from './refusals.ts';

export const TAG = { integer: 2, bits: 3, octets: 4, null: 5, oid: 6, sequence: 0x30 } as const;

const CONSTRUCTED = 0x20;

/** The tag [n], around other elements or in place of a value's own. */
export const explicit = (n: number): number => 0xa0 + n;
export const implicit = (n: number): number => 0x80 + n;

export interface Element {
  readonly tag: number;
  /** A view of the input. */
  readonly body: Uint8Array;
  readonly children: readonly Element[];
  readonly level: number;
}

/** The element at the start of `bytes`, and how many it takes. */
export function readElement(bytes: Uint8Array, level = 1): [element: Element, length: number] {
  const cutOff = (): Error =>
    level === 1 ? truncated('its DER') : malformed('a DER element overruns the one around it');
  if (bytes.length < 2) throw cutOff();
  const [tag, first] = bytes;
  if (tag & CONSTRUCTED && level > MOST_LEVELS) throw tooDeep();
  if ((tag & 0x1f) === 0x1f || first === 0x80 || first > 0x84) throw malformed('a tag or a length is not DER');
  const start = first < 0x80 ? 2 : 2 + first - 0x80;
  const length = first < 0x80 ? first : bytes.subarray(2, start).reduce((sum, byte) => 256 * sum + byte, 0);
  if (start + length > bytes.length) throw cutOff();

  const body = bytes.subarray(start, start + length);
  const children: Element[] = [];
  for (let position = 0; tag & CONSTRUCTED && position < length; ) {
    const [child, taken] = readElement(body.subarray(position), level + 1);
    children.push(child);
    position += taken;
  }
  return [{ tag, body, children, level }, start + length];
}

export function expect(element: Element | undefined, tag: number, what: string): Element {
  if (element?.tag !== tag) throw malformed(`${what} is missing`);
  return element;
}

/** The one element that an octet string holds. */
export function encapsulated({ body, level }: Element): Element {
  const [element, length] = readElement(body, level + 1);
  if (length !== body.length) throw malformed('bytes follow its secret key');
  return element;
}

/** A bit string's contents, which must be whole bytes. */
export function bytesOfBits({ body }: Element): Uint8Array {
  if (body[0] !== 0) throw malformed('its public key is not whole bytes');
  return body.subarray(1);
}

/** No OID that names a curve or an algorithm is half as long. */
const MOST_OID_BYTES = 24;

export function readOid(element: Element | undefined, what: string): string {
  const { body } = expect(element, TAG.oid, what);
  if (body.length > MOST_OID_BYTES || !(body[body.length - 1] < 0x80)) throw malformed(`${what} is not an OID`);
  const arcs: bigint[] = [];
  let arc = 0n;
  for (const byte of body) {
    arc = (arc << 7n) | BigInt(byte & 0x7f);
    if (byte & 0x80) continue;
    arcs.push(arc);
    arc = 0n;
  }
  const root = arcs[0] < 80n ? arcs[0] / 40n : 2n;
  return [root, arcs[0] - 40n * root, ...arcs.slice(1)].join('.');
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

/** For up to 255 bytes, which every key fits. */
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
