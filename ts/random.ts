import { CurveError } from './errors.ts';

/** The most that getRandomValues gives in one call. */
const QUOTA = 65536;

export function randomBytes(length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  try {
    for (let start = 0; start < length; start += QUOTA) {
      globalThis.crypto.getRandomValues(length > QUOTA ? bytes.subarray(start, start + QUOTA) : bytes);
    }
  } catch (cause) {
    throw new CurveError('NO_RANDOMNESS', 'crypto.getRandomValues is missing or failed; provide it on globalThis', {
      cause,
    });
  }
  return bytes;
}
