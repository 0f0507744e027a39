/** Errors of the classes that other libraries throw. Each still has a CurveError's `code`. */
import type { CurveErrorCode } from '../errors.ts';

export const typeError = (code: CurveErrorCode, message: string): TypeError =>
  Object.assign(new TypeError(message), { code });

export const rangeError = (code: CurveErrorCode, message: string): RangeError =>
  Object.assign(new RangeError(message), { code });
