/** Why a key file is refused. No message quotes more of a file than a name. */
import { CurveError } from '../core.ts';

export const MOST_BYTES = 1024 * 1024;
export const MOST_LEVELS = 16;

export const badFile = (problem: string, fix: string): CurveError =>
  new CurveError('INVALID_KEY_FILE', `input ${problem}; ${fix}`);

export const truncated = (what: string): CurveError =>
  badFile(`is truncated: ${what} ends early`, 'copy the whole file again');

export const malformed = (what: string): CurveError =>
  badFile(`is malformed: ${what}`, 'export the key again from where it was made');

export const encrypted = (command: string): CurveError =>
  badFile('is an encrypted key', `decrypt it first: ${command}`);

export const OPENSSL_DECRYPTS = 'openssl pkey -in key.pem -out plain.pem';

export const otherAlgorithm = (kind: string): CurveError =>
  badFile(`is ${kind}, not a key on an elliptic curve`, 'make one with keygen(), or use node:crypto or WebCrypto');

export const RSA = 'an RSA key';
export const DSA = 'a DSA key';

export const mismatched = (): CurveError =>
  badFile('has halves that do not match: its public key is not that of its secret key', 'export the key again');

export const tooLong = (): CurveError =>
  new CurveError('LIMIT_EXCEEDED', 'input must be at most 1 MiB; pass the one key alone');

export const tooDeep = (): CurveError =>
  new CurveError('LIMIT_EXCEEDED', `input must nest at most ${MOST_LEVELS} levels deep; pass the one key alone`);

/** A name from a file, fit for a message. Anything longer or stranger could be a secret, or an escape sequence. */
export const quoted = (name: unknown): string =>
  typeof name === 'string' && /^[\w #.@-]{1,40}$/.test(name) ? `"${name}"` : 'one with no readable name';
