/**
 * Callers' byte arrays, read through the engine's own getters. A subclass or an own property can lie about a
 * length, or run code in the middle of a call; these cannot.
 */
import { badArgument, CurveError, wrongType } from './errors.ts';

function getter<T>(prototype: object, key: PropertyKey): (this: unknown) => T {
  return Object.getOwnPropertyDescriptor(prototype, key)?.get as (this: unknown) => T;
}

const typedArray: object = /* @__PURE__ */ Object.getPrototypeOf(Uint8Array.prototype);
const getTag = /* @__PURE__ */ getter<string | undefined>(typedArray, Symbol.toStringTag);
const getLength = /* @__PURE__ */ getter<number>(typedArray, 'length');
const getBuffer = /* @__PURE__ */ getter<ArrayBufferLike>(typedArray, 'buffer');
const getOffset = /* @__PURE__ */ getter<number>(typedArray, 'byteOffset');
const getUnsharedLength = /* @__PURE__ */ getter<number>(ArrayBuffer.prototype, 'byteLength');

/** Gives true for a Uint8Array of any realm, and false for a proxy of one. */
export const isBytes = (value: unknown): value is Uint8Array => getTag.call(value) === 'Uint8Array';

export const lengthOf = (bytes: Uint8Array): number => getLength.call(bytes);

/** Advises wrapping only what that converts: `new Uint8Array(blob)` is empty, and could be signed. */
function fixFor(name: string, value: unknown): string {
  const file = name.endsWith('Key') && 'use importKey for a PEM, a JWK, a KeyObject or an exported CryptoKey';
  if (typeof value === 'string')
    return `decode hex or base64 first, or ${file || 'use new TextEncoder().encode(text)'}`;
  try {
    const has = (key: string): boolean => key in (value as object);
    if (has('then')) return 'await it';
    if (has('exportBytes') || has('toBytes'))
      return 'check the order of the arguments; for a point, or a key from another copy of this library, pass its bytes';
    if (has(name)) return `pass its .${name}`;
    if (Array.isArray(value) || (has('byteLength') && !has('buffer'))) return 'wrap it in new Uint8Array()';
    return file || 'get its bytes first';
  } catch {
    // It is no object, or a proxy that throws.
    return '';
  }
}

export function checkBytes(name: string, value: unknown, expected = 'a Uint8Array'): Uint8Array {
  if (isBytes(value)) return value;
  throw wrongType(name, expected, value, fixFor(name, value));
}

export function checkAtMost(name: string, value: unknown, most: number): Uint8Array {
  const bytes = checkBytes(name, value);
  if (lengthOf(bytes) <= most) return bytes;
  throw badArgument(`${name} must be at most ${most} bytes, but is ${lengthOf(bytes)}; hash it first`);
}

/** A detached array looks empty, and must not be signed as if it were. */
export function checkAttached(name: string, bytes: Uint8Array): void {
  if (lengthOf(bytes) > 0) return;
  try {
    new Uint8Array(0).set(bytes);
  } catch {
    throw badArgument(`${name} has lost its buffer to a transfer or a resize; pass an earlier copy`);
  }
}

export const noMemoryFor = (name: string, cause: unknown): CurveError =>
  new CurveError(
    'LIMIT_EXCEEDED',
    `there is no memory for a copy of ${name}; use a synchronous call on unshared memory`,
    { cause },
  );

export function copyOf(name: string, bytes: Uint8Array): Uint8Array {
  checkAttached(name, bytes);
  try {
    return new Uint8Array(bytes);
  } catch (cause) {
    throw noMemoryFor(name, cause);
  }
}

export const plainView = (bytes: Uint8Array): Uint8Array =>
  new Uint8Array(getBuffer.call(bytes), getOffset.call(bytes), lengthOf(bytes));

export function isShared(bytes: Uint8Array): boolean {
  try {
    return getUnsharedLength.call(getBuffer.call(bytes)) < 0;
  } catch {
    return true;
  }
}

/** Makes one copy of each range of memory, however many views of it there are. */
export class Copies {
  #byBuffer: Map<ArrayBufferLike, Map<string, Uint8Array>> | undefined;

  of(name: string, bytes: Uint8Array): Uint8Array {
    const [buffer, range] = [getBuffer.call(bytes), `${getOffset.call(bytes)} ${lengthOf(bytes)}`];
    this.#byBuffer ??= new Map();
    const ranges = this.#byBuffer.get(buffer) ?? new Map<string, Uint8Array>();
    const copy = ranges.get(range) ?? copyOf(name, bytes);
    this.#byBuffer.set(buffer, ranges.set(range, copy));
    return copy;
  }

  wipe(): void {
    for (const ranges of this.#byBuffer?.values() ?? []) for (const copy of ranges.values()) copy.fill(0);
  }
}

/** Compares all of `a` with as much of `b`, which is no shorter. It takes the same time wherever they differ. */
export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  let difference = 0;
  for (let i = 0; i < a.length; i++) difference |= a[i] ^ b[i];
  return difference === 0;
}

/** Each step on a bigint allocates, so it is converted eight bytes at a time, through this word. */
const wordBytes = /* @__PURE__ */ new Uint8Array(8);
const word = /* @__PURE__ */ (() => new DataView(wordBytes.buffer))();

/**
 * Reads a number whose lowest byte is at `lowest`. With a `step` of -1 it is big-endian. No conversion to or from bigint
 * is constant time.
 */
export function readNumber(bytes: Uint8Array, lowest: number, length: number, step = 1): bigint {
  let value = 0n;
  for (let i = length; i > 0; ) {
    do wordBytes[--i & 7] = bytes[lowest + i * step];
    while (i & 7);
    const low = word.getBigUint64(0, true);
    value = value ? (value << 64n) | low : low;
  }
  word.setBigUint64(0, 0n);
  return value;
}

/** Writes a number on the same terms, and gives `bytes`. */
export function writeNumber(value: bigint, bytes: Uint8Array, lowest: number, length: number, step = 1): Uint8Array {
  for (let i = 0, rest = value; i < length; ) {
    if (i > 0) rest >>= 64n;
    word.setBigUint64(0, rest, true);
    do bytes[lowest + i * step] = wordBytes[i & 7];
    while (++i & 7 && i < length);
  }
  word.setBigUint64(0, 0n);
  return bytes;
}

/** These two are little-endian. */
export const bigintToBytes = (value: bigint, length: number): Uint8Array =>
  writeNumber(value, new Uint8Array(length), 0, length);

export const bytesToBigint = (bytes: Uint8Array): bigint => readNumber(bytes, 0, lengthOf(bytes));

export const toBigEndian = (value: bigint, length: number): Uint8Array =>
  writeNumber(value, new Uint8Array(length), length - 1, length, -1);

export const fromBigEndian = (bytes: Uint8Array): bigint => readNumber(bytes, lengthOf(bytes) - 1, lengthOf(bytes), -1);
