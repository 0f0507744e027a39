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

/** At least half of all draws are keys, so only a broken source fails this often. */
const MOST_DRAWS = 128;

/** What `judge` makes of the first `length` random bytes that it does not refuse. */
export function drawKey<T>(length: number, judge: (bytes: Uint8Array) => T | false): T {
  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    const key = judge(randomBytes(length));
    if (key) return key;
  }
  throw new CurveError(
    'NO_RANDOMNESS',
    'crypto.getRandomValues gives no valid key; provide a working one on globalThis',
  );
}

/** Stands, as an item's third value, for randomness that is yet to be drawn. */
export const FRESH: unique symbol = /* @__PURE__ */ Symbol();

/** Replaces each `FRESH` by that many bytes, in one draw, and wipes them after `sign`. */
export function withRandomness<T>(items: unknown[][], length: number, sign: () => T): T {
  const lacking = items.filter((item) => item[2] === FRESH);
  if (lacking.length === 0) return sign();
  const fresh = randomBytes(length * lacking.length);
  for (const [i, item] of lacking.entries()) item[2] = fresh.subarray(length * i, length * (i + 1));
  try {
    return sign();
  } finally {
    fresh.fill(0);
  }
}
