/** Arguments as noble takes them: a wrong type is a TypeError, and a wrong length or value a RangeError. */
import { CurveError, checkBytes, isBytes, lengthOf, wrongType } from '../../core.ts';
import type { CurveErrorCode } from '../../errors.ts';
import { rangeError, typeError } from '../errors.ts';
import type { Bytes } from './types.ts';

const OF_VALUES: readonly CurveErrorCode[] = ['INVALID_SECRET_KEY', 'INVALID_PUBLIC_KEY', 'INVALID_SIGNATURE'];

/** Runs a call of this library, and gives its refusals noble's classes. */
export function translated(call: () => Uint8Array): Bytes;
export function translated<T>(call: () => T): T;
export function translated(call: () => unknown): unknown {
  try {
    return call();
  } catch (error) {
    if (!(error instanceof CurveError)) throw error;
    if (error.code === 'INVALID_ARGUMENT') throw typeError(error.code, error.message);
    throw OF_VALUES.includes(error.code) ? rangeError(error.code, error.message) : error;
  }
}

export const mistyped = (name: string, expected: string, value: unknown): TypeError =>
  typeError('INVALID_ARGUMENT', wrongType(name, expected, value).message);

export const notCovered = (what: string): CurveError =>
  new CurveError('INVALID_ARGUMENT', `${what} is beyond this adapter; keep @noble/curves for that call`);

const CODES: Readonly<Record<string, CurveErrorCode>> = {
  secretKey: 'INVALID_SECRET_KEY',
  publicKey: 'INVALID_PUBLIC_KEY',
  point: 'INVALID_PUBLIC_KEY',
  signature: 'INVALID_SIGNATURE',
};

/** With no `lengths`, any passes. */
export function bytesIn(name: string, value: unknown, ...lengths: number[]): Uint8Array {
  const bytes = isBytes(value) ? value : translated(() => checkBytes(name, value));
  if (lengths.length === 0 || lengths.includes(lengthOf(bytes))) return bytes;
  const message = `${name} must be ${lengths.join(' or ')} bytes, but is ${lengthOf(bytes)}; pass its raw bytes`;
  throw rangeError(CODES[name] ?? 'INVALID_ARGUMENT', message);
}

export function booleanIn(name: string, value: unknown, usual: boolean): boolean {
  if (value !== undefined && typeof value !== 'boolean') throw mistyped(name, 'true or false', value);
  return value ?? usual;
}

export function bigintIn(name: string, value: unknown): bigint {
  if (typeof value !== 'bigint') throw mistyped(name, 'a bigint', value);
  return value;
}

/** Unknown keys are ignored. One that only a prototype has is refused, unless that is Object's, which may be polluted. */
export function optionsIn<Key extends string>(options: unknown, keys: readonly Key[]): Record<Key, unknown> {
  const given = options === undefined ? {} : (options as Record<Key, unknown>);
  if (Object.prototype.toString.call(given) !== '[object Object]') throw mistyped('options', 'an object', given);
  const values = {} as Record<Key, unknown>;
  for (const key of keys) {
    const isOwn = Object.hasOwn(given, key);
    if (!isOwn && key in given && !(key in Object.prototype))
      throw typeError('INVALID_ARGUMENT', `options.${key} must not be inherited; set it on the object itself`);
    values[key] = isOwn ? (given as Record<Key, unknown>)[key] : undefined;
  }
  return values;
}

/** Gives a digit's value, in either case. A letter's low bits count from 1, and it alone has the bit 0x40. */
const digitAt = (hex: string, i: number): number => (hex.charCodeAt(i) & 0xf) + 9 * (hex.charCodeAt(i) >> 6);

export function hexIn(hex: unknown): string {
  if (typeof hex !== 'string') throw mistyped('hex', 'a string', hex);
  if (hex.length % 2 === 0 && !/[^0-9a-f]/i.test(hex)) return hex;
  throw rangeError('INVALID_ARGUMENT', 'hex must be pairs of hexadecimal digits; remove any 0x and spaces');
}

/** Hex is for public values: both of these use tables. */
export function fromHex(given: unknown): Uint8Array {
  const hex = hexIn(given);
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * digitAt(hex, 2 * i) + digitAt(hex, 2 * i + 1);
  return bytes;
}

const PAIRS = /* @__PURE__ */ Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export function toHex(bytes: Uint8Array): string {
  let hex = '';
  for (let i = 0; i < bytes.length; i++) hex += PAIRS[bytes[i]];
  return hex;
}
