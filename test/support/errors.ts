import { CurveError } from 'curvelanes';
import { expect } from 'vitest';

/** Asserts that `action` throws a CurveError with this code and these words, and returns it. */
export function expectError(action: () => unknown, code: string, words = ''): CurveError {
  let thrown: unknown;
  try {
    action();
  } catch (error) {
    thrown = error;
  }
  expect(thrown, `${code} from ${action}`).toBeInstanceOf(CurveError);
  const error = thrown as CurveError;
  expect(error.code, error.message).toBe(code);
  expect(error.message).toContain(words);
  return error;
}

/** Matches a message that asks for this many bytes, or for SEC 1's longer form instead. */
export const namingLength = (length: number) => new RegExp(` ${length}( or ${2 * length - 1})? (big-endian )?bytes`);

/** The same for a promise, which a call must return rather than throw. */
export async function expectRejection(pending: Promise<unknown>, code: string, words = ''): Promise<void> {
  await expect(pending).rejects.toBeInstanceOf(CurveError);
  await expect(pending).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
}
