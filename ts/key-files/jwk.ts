/** JSON Web Keys (RFC 7517), of type EC (RFC 7518) and OKP (RFC 8037). */
import type { Curve } from '../types.ts';
import { fromBase64, toBase64 } from './base64.ts';
import { join } from './der.ts';
import { type Halves, toWidth } from './halves.ts';
import { type Allowed, isWeierstrass, JWK_NAMES } from './names.ts';
import {
  badFile,
  encrypted,
  MOST_BYTES,
  MOST_LEVELS,
  malformed,
  otherAlgorithm,
  quoted,
  RSA,
  tooDeep,
  tooLong,
} from './refusals.ts';
import type { WrittenJsonWebKey } from './types.ts';

const UNCOMPRESSED = Uint8Array.of(4);

const typeOf = (curve: Curve): string => (isWeierstrass(curve) ? 'EC' : 'OKP');

const [QUOTE, BACKSLASH, ...BRACKETS] = Array.from('"\\[{]}', (character) => character.charCodeAt(0));

function checkDepth(text: string): void {
  let [level, inString] = [0, false];
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === BACKSLASH) i++;
    else if (code === QUOTE) inString = !inString;
    else if (!inString && BRACKETS.includes(code)) level += BRACKETS.indexOf(code) < 2 ? 1 : -1;
    if (level > MOST_LEVELS) throw tooDeep();
  }
}

export function parseJson(text: string): object {
  checkDepth(text);
  try {
    return JSON.parse(text);
  } catch {
    // The engine's own message quotes the text.
    throw badFile('begins as a JWK but is not JSON, and may be truncated', 'copy the whole file again');
  }
}

function member(name: string, value: unknown): Uint8Array {
  if (typeof value === 'string' && value.length > MOST_BYTES) throw tooLong();
  const bytes = typeof value === 'string' ? fromBase64(value) : undefined;
  if (!bytes) throw malformed(`its JWK's ${name} is missing, or is not base64`);
  return bytes;
}

function coordinate(curve: Curve, name: string, value: unknown): Uint8Array {
  const bytes = toWidth(member(name, value), curve.lengths.sharedSecret);
  if (!bytes) throw malformed(`its JWK's ${name} is too long for ${curve.id}`);
  return bytes;
}

function* readJwk(jwk: unknown, allowed: Allowed): Generator<Halves> {
  const { kty, crv, x, y, d, ciphertext } = Object(jwk) as Record<string, unknown>;
  if (kty === undefined && ciphertext !== undefined) throw encrypted('it is a JWE, which a JOSE library opens');
  if (kty === undefined) throw badFile('is an object with no kty, so no JWK', 'export a key object as a JWK first');
  if (kty !== 'EC' && kty !== 'OKP') throw otherAlgorithm(kty === 'RSA' ? RSA : `a JWK of the type ${quoted(kty)}`);
  if (typeof crv !== 'string') throw malformed("its JWK's crv is missing");
  const curve = allowed.byName(JWK_NAMES, crv);
  if (kty !== typeOf(curve)) throw malformed(`a JWK on ${curve.id} has the kty ${typeOf(curve)}`);

  const readPublic = (): Uint8Array =>
    isWeierstrass(curve) ? join([UNCOMPRESSED, coordinate(curve, 'x', x), coordinate(curve, 'y', y)]) : member('x', x);
  const publicKeys = d !== undefined && x === undefined && y === undefined ? [] : [readPublic()];
  const secretKey = d === undefined ? undefined : member('d', d);
  try {
    yield { curve, secretKey, publicKeys };
  } finally {
    secretKey?.fill(0);
  }
}

/** A JWK, or a set of them. */
export function* jwkKeys(value: object, allowed: Allowed): Generator<Halves> {
  const { kty, keys } = value as Record<string, unknown>;
  for (const jwk of kty === undefined && Array.isArray(keys) ? keys : [value]) yield* readJwk(jwk, allowed);
}

/** A Weierstrass `publicKey` is uncompressed. */
export function jwkOf(curve: Curve, crv: string, publicKey: Uint8Array, secretKey?: Uint8Array): WrittenJsonWebKey {
  const encode = (bytes: Uint8Array): string => toBase64(bytes, true);
  const middle = 1 + curve.lengths.sharedSecret;
  const point = isWeierstrass(curve)
    ? { x: encode(publicKey.subarray(1, middle)), y: encode(publicKey.subarray(middle)) }
    : { x: encode(publicKey) };
  return { kty: typeOf(curve), crv, ...point, ...(secretKey && { d: encode(secretKey) }) };
}
