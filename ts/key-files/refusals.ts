/** Why a key file is refused. No message quotes more of a file than a name. */

import { CurveError } from '../core.ts';

const MOST_BYTES = 1024 * 1024;
export const MOST_LEVELS = 16;

/** A key of another kind or curve. `importKeys` passes over these, so the error is made only if it is thrown. */
export interface Foreign {
  refusal(): CurveError;
  /** It is a JWK that lacks a member. */
  readonly isIncomplete?: boolean;
}

export const isForeign = (value: object): value is Foreign => 'refusal' in value;

export const badFile = (problem: string, fix: string): CurveError =>
  new CurveError('INVALID_KEY_FILE', `input ${problem}; ${fix}`);

export const located = ({ code, message }: CurveError, place: string | undefined): CurveError =>
  new CurveError(code, place ? message.replace(/^input /, `input at ${place} `) : message);

export const truncated = (what: string): CurveError =>
  badFile(`is truncated: ${what} ends early`, 'copy the whole file again');

export const malformed = (what: string): CurveError =>
  badFile(`is malformed: ${what}`, 'copy or export it again from where it was made');

export const notBase64 = (what: string): CurveError => malformed(`${what} is not base64, or is truncated`);

export const encrypted = (command: string): CurveError =>
  badFile('is an encrypted key', `decrypt it first: ${command}`);

export const OPENSSL_DECRYPTS = 'openssl pkey -in key.pem -out plain.pem';

export const otherAlgorithm = (kind: () => string): Foreign => ({
  refusal: () => badFile(`is ${kind()}, not a key on an elliptic curve`, 'use it with node:crypto or WebCrypto'),
});

export const RSA = otherAlgorithm(() => 'an RSA key');
export const DSA = otherAlgorithm(() => 'a DSA key');

export const noKey = (): CurveError =>
  badFile(
    'holds no key in a format that is read here, or is truncated',
    "pass a file's contents, not its path, with no code fence or comment around them; or ask for the key as PEM",
  );

export const exceeded = (limit: string, fix = 'pass the one key alone'): CurveError =>
  new CurveError('LIMIT_EXCEEDED', `input must ${limit}; ${fix}`);

export function checkLength(length: number): void {
  if (length > MOST_BYTES) throw exceeded('be at most 1 MiB');
}

export const tooDeep = (): CurveError => exceeded(`nest at most ${MOST_LEVELS} levels deep`);

/** A name from a file, fit for a message. Anything longer or stranger could be a secret, or an escape sequence. */
export const quoted = (name: unknown): string =>
  typeof name === 'string' && /^[\w #.@-]{1,40}$/.test(name) ? `"${name}"` : '(unprintable)';
