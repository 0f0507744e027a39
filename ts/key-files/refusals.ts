/** Why a key file is refused. No message quotes more of a file than a name. */

import { CurveError } from '../core.ts';

export const MOST_BYTES = 1024 * 1024;
export const MOST_LEVELS = 16;
export const MOST_WRAPPINGS = 4;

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

export const several = (): CurveError =>
  badFile('holds several different keys', 'list them with importKeys, or pass only the one that you mean');

export const revoked = (): CurveError =>
  badFile('is a key that is marked as revoked', 'do not trust it, and ask its owner for the present one');

export const noKey = (): CurveError =>
  badFile(
    'holds no key in a format that is read here, or is truncated',
    "pass a file's contents, not its path, or ask for the key as PEM",
  );

export const notText = (cause: string): CurveError =>
  badFile(
    `is not UTF-8, or UTF-16 with a byte-order mark: it is probably ${cause}`,
    'save it as UTF-8 in an editor, or convert it with iconv -f ITS-ENCODING -t UTF-8',
  );

export const mismatched = (): CurveError =>
  badFile('has halves that do not match: its public key is not that of its secret key', 'export the key again');

export const tooLong = (): CurveError =>
  new CurveError('LIMIT_EXCEEDED', 'input must be at most 1 MiB; pass the one key alone');

export const tooDeep = (): CurveError =>
  new CurveError('LIMIT_EXCEEDED', `input must nest at most ${MOST_LEVELS} levels deep; pass the one key alone`);

export const tooWrapped = (): CurveError =>
  new CurveError(
    'LIMIT_EXCEEDED',
    `input must have at most ${MOST_WRAPPINGS} layers of base64, hex or percent-encoding; decode the outer ones first`,
  );

/** A name from a file, fit for a message. Anything longer or stranger could be a secret, or an escape sequence. */
export const quoted = (name: unknown): string =>
  typeof name === 'string' && /^[\w #.@-]{1,40}$/.test(name) ? `"${name}"` : '(unprintable)';
