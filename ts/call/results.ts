/** Turns a kernel's result into a value, a null or an error. */
import { STATUS } from '../../native/abi/frame.ts';
import { isBytes } from '../bytes.ts';
import { CurveError, type CurveErrorCode, changed } from '../errors.ts';
import type { Result } from '../runtime/records.ts';

export const orNull = (result: Result): Uint8Array | null => (isBytes(result) ? result : null);

export const outOfRange = (name: string): CurveError =>
  new CurveError('INVALID_ARGUMENT', `${name} must be at least 0 and below the curve's order r; reduce it mod r`);

const CODES: Readonly<Record<string, CurveErrorCode>> = {
  secretKey: 'INVALID_SECRET_KEY',
  publicKey: 'INVALID_PUBLIC_KEY',
  bytes: 'INVALID_PUBLIC_KEY',
};

/** `badPoint` says what is wrong if the kernel refuses a point. */
export function orThrow(result: Result, badPoint = ''): Uint8Array {
  if (isBytes(result)) return result;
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
  const other = field.endsWith('Key') ? 'or read it with importKey' : 'with no text encoding';
  const message = `${field} must be ${expected} bytes, but is ${actual}; pass its raw bytes, ${other}`;
  throw new CurveError(CODES[field] ?? 'INVALID_ARGUMENT', message);
}
