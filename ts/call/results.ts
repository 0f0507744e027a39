/** Turns a kernel's result into a value, a null or an error. */
import { STATUS } from '../../native/abi/frame.ts';
import { checkBytes, isBytes, lengthOf } from '../bytes.ts';
import { badArgument, CurveError, type CurveErrorCode, changed } from '../errors.ts';
import type { Result } from '../runtime/records.ts';
import type { Bytes } from '../types.ts';

/** A result's bytes are a fresh array, so they are on an ArrayBuffer. */
export const orNull = (result: Result): Bytes | null => (isBytes(result) ? (result as Bytes) : null);

export const outOfRange = (): CurveError =>
  badArgument("scalar must be at least 0 and below the curve's order r; check its byte order, or reduce it mod r");

const CODES: Readonly<Record<string, CurveErrorCode>> = {
  secretKey: 'INVALID_SECRET_KEY',
  publicKey: 'INVALID_PUBLIC_KEY',
  bytes: 'INVALID_PUBLIC_KEY',
};

/** Gives only advice that can apply: no key file, for one, is shorter than its key. */
function fixFor(name: string, excess: number): string {
  if (!name.endsWith('Key')) return 'pass its raw bytes, with no text encoding';
  const order = name === 'secretKey' ? ', as in sign(message, secretKey)' : '';
  return `${excess > 1 ? 'decode text, read a key file with importKey, or ' : ''}check its curve and the order of the arguments${order}`;
}

export const wrongLength = (name: string, expected: number, actual: number, fix = fixFor(name, actual - expected)) =>
  new CurveError(CODES[name] ?? 'INVALID_ARGUMENT', `${name} must be ${expected} bytes, but is ${actual}; ${fix}`);

export function checkSized(name: string, value: unknown, length: number, type?: string): Uint8Array {
  const bytes = checkBytes(name, value, type);
  if (lengthOf(bytes) === length) return bytes;
  throw wrongLength(name, length, lengthOf(bytes));
}

/** `badPoint` says what is wrong if the kernel refuses a point. */
export function orThrow(result: Result, badPoint = ''): Bytes {
  if (isBytes(result)) return result as Bytes;
  if (result === true) return new Uint8Array(0);
  if (result === STATUS.badScalar) throw outOfRange();
  if (result === STATUS.badSecretKey)
    throw new CurveError(
      'INVALID_SECRET_KEY',
      'secretKey must not be 0 mod r or out of range; check where it came from',
    );
  if (result === STATUS.messageChanged) throw changed('message');
  if (typeof result === 'number') throw new CurveError('INVALID_PUBLIC_KEY', badPoint);
  throw wrongLength(result.field, result.expected, result.actual);
}
