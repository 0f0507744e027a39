export type CurveErrorCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_SECRET_KEY'
  | 'INVALID_PUBLIC_KEY'
  | 'INVALID_SIGNATURE'
  | 'INVALID_KEY_FILE'
  | 'INVALID_CURVE'
  | 'UNSUPPORTED_CURVE'
  | 'KEY_DESTROYED'
  | 'LIMIT_EXCEEDED'
  | 'NO_RANDOMNESS'
  | 'BACKEND_UNAVAILABLE';

/** Every error that this library throws. Its message never holds secret bytes. */
export class CurveError extends Error {
  override readonly name = 'CurveError';
  readonly code: CurveErrorCode;

  constructor(code: CurveErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

export const badArgument = (message: string): CurveError => new CurveError('INVALID_ARGUMENT', message);

/** Names a value's type, never its contents: a misplaced argument may be a secret. */
function kindOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  return typeof value === 'object' ? 'another kind of object' : `a ${typeof value}`;
}

export function wrongType(name: string, expected: string, value: unknown, fix = ''): CurveError {
  return badArgument(`${name} must be ${expected}, but is ${kindOf(value)}${fix && `; ${fix}`}`);
}

export const changed = (name: string): CurveError =>
  badArgument(`${name} changed during the call; wait for its writer, or pass a copy`);

export const reasonOf = (error: unknown): string =>
  String(error instanceof Error ? error.message : error).split('\n')[0];
