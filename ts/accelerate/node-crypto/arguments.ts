/** Reads the arguments of Node's verifiers without running a caller's code. Each reader gives nothing if it has any doubt. */
import { types } from 'node:util';
import { isBytes, lengthOf, plainView } from '../../bytes.ts';

/** Hashing is most of the work on a longer message, and Node does that as fast. */
export const MOST_MESSAGE_BYTES = 32 * 1024;

type Fields = Readonly<Record<string, unknown>>;

/** Node reads these from whatever is passed as the key, even from a KeyObject or through a prototype. */
const NODE_OPTIONS = ['dsaEncoding', 'padding', 'saltLength', 'context', 'format', 'encoding', 'passphrase'];
const hasOptions = (value: object): boolean => NODE_OPTIONS.some((name) => name in value);

const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !types.isProxy(value);

/** Gives a copy of a plain object that has no getter, and no value but under the names that are known. */
export function fieldsOf(value: unknown, known: readonly string[]): Fields | undefined {
  if (!isObject(value)) return undefined;
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== null && prototype !== Object.prototype) return undefined;
  const fields = Object.create(null);
  for (const name of Object.getOwnPropertyNames(value)) {
    const field = Object.getOwnPropertyDescriptor(value, name) as PropertyDescriptor;
    if (!('value' in field) || (field.value !== undefined && !known.includes(name))) return undefined;
    fields[name] = field.value;
  }
  return fields;
}

/** Gives the key in any form of a key argument, with as little work as can be. It judges nothing else there. */
export function keyIn(value: unknown): string | object | undefined {
  if (!isObject(value)) return typeof value === 'string' ? value : undefined;
  if (types.isKeyObject(value)) return value;
  const key = Object.getOwnPropertyDescriptor(value, 'key')?.value;
  return typeof key === 'string' || (isObject(key) && types.isKeyObject(key)) ? key : undefined;
}

/** Gives the key argument of `crypto.verify` or `Verify.verify` in its long form. */
export function keyOptionsOf(value: unknown): Fields | undefined {
  if (hasOptions(Object.prototype)) return undefined;
  if (typeof value === 'string') return { key: value };
  if (!isObject(value)) return undefined;
  if (types.isKeyObject(value)) return hasOptions(value) ? undefined : { key: value };
  return fieldsOf(value, ['key', 'dsaEncoding']);
}

/**
 * Gives a plain view, since `Buffer.from` believes an array's own `length` and `valueOf`, and Node's verifiers do not.
 * Releases of Node differ on memory that is shared, resizable or detached. The last of these looks empty.
 */
export function bytesOf(value: unknown): Uint8Array | undefined {
  if (!isBytes(value) || lengthOf(value) === 0 || lengthOf(value) > MOST_MESSAGE_BYTES) return undefined;
  const bytes = plainView(value);
  return types.isArrayBuffer(bytes.buffer) && !Reflect.get(bytes.buffer, 'resizable') ? bytes : undefined;
}

/** WebCrypto also takes an ArrayBuffer. */
export const sourceOf = (value: unknown): Uint8Array | undefined =>
  bytesOf(types.isArrayBuffer(value) && value.byteLength > 0 ? new Uint8Array(value) : value);

const ENCODINGS: readonly unknown[] = [undefined, 'utf8', 'utf-8', 'base64', 'base64url'];

export function bytesOrTextOf(value: unknown, encoding?: unknown): Uint8Array | undefined {
  if (typeof value !== 'string') return bytesOf(value);
  if (value.length > MOST_MESSAGE_BYTES) return undefined;
  // Node refuses some hex that Buffer.from cuts short.
  const isKnown = encoding === 'hex' ? /^([\da-f]{2})+$/i.test(value) : ENCODINGS.includes(encoding);
  return isKnown ? bytesOf(Buffer.from(value, encoding as BufferEncoding)) : undefined;
}

/** OpenSSL takes a name such as `RSA-SHA256` for its hash alone, whatever the key is. */
export function hashOf(name: unknown): string | undefined {
  const bits = typeof name === 'string' && /^(?:rsa-)?sha-?(1|224|256|384|512)$/i.exec(name)?.[1];
  return bits ? `sha${bits}` : undefined;
}
