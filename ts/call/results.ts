/** Turns a kernel's result into a value, a null or an error. */
import { STATUS } from '../../native/abi/frame.ts';
import { isBytes } from '../bytes.ts';
import { CurveError, type CurveErrorCode, changed } from '../errors.ts';
import type { Result } from '../runtime/records.ts';
import type { Bytes } from '../types.ts';

/** A result's bytes are a fresh array, so they are on an ArrayBuffer. */
export const orNull = (result: Result): Bytes | null => (isBytes(result) ? (result as Bytes) : null);

export const outOfRange = (name: string): CurveError =>
  new CurveError(
    'INVALID_ARGUMENT',
    `${name} must be at least 0 and below the curve's order r; check its byte order, or reduce it mod r`,
  );

const CODES: Readonly<Record<string, CurveErrorCode>> = {
  secretKey: 'INVALID_SECRET_KEY',
  publicKey: 'INVALID_PUBLIC_KEY',
  bytes: 'INVALID_PUBLIC_KEY',
};

/** Gives only advice that can apply: no key file, for one, is shorter than its key. */
function fixFor(name: string, excess: number): string {
  if (!name.endsWith('Key')) return 'pass its raw bytes, with no text encoding';
  if (name === 'publicKey' && excess === 1) return "drop a first byte such as Signal's 05, or else check its curve";
  const order = name === 'secretKey' ? ', as in sign(message, secretKey)' : '';
  return `${excess > 1 ? 'decode text, read a key file with importKey, or ' : ''}check its curve and the order of the arguments${order}`;
}

export const wrongLength = (name: string, expected: number, actual: number, fix = fixFor(name, actual - expected)) =>
  new CurveError(CODES[name] ?? 'INVALID_ARGUMENT', `${name} must be ${expected} bytes, but is ${actual}; ${fix}`);

/** `badPoint` says what is wrong if the kernel refuses a point. */
export function orThrow(result: Result, badPoint = ''): Bytes {
  if (isBytes(result)) return result as Bytes;
  if (result === true) return new Uint8Array(0);
  if (result === STATUS.badScalar) throw outOfRange('scalar');
  if (result === STATUS.badSecretKey)
    throw new CurveError(
      'INVALID_SECRET_KEY',
      'secretKey must not be 0 mod r or out of range; check where it came from',
    );
  if (result === STATUS.messageChanged) throw changed('message');
  if (typeof result === 'number') throw new CurveError('INVALID_PUBLIC_KEY', badPoint);
  const { field, expected, actual } = result;
  throw wrongLength(field, expected, actual);
}
