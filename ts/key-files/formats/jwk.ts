/** JSON Web Keys (RFC 7517), of type EC (RFC 7518) and OKP (RFC 8037). */

import type { Curve } from '../../types.ts';
import { fromBase64, toBase64 } from '../encoding/base64.ts';
import { type Entry, entriesAt, type Reading } from '../entries.ts';
import { isWeierstrass, NAMES } from '../names.ts';
import {
  badFile,
  checkLength,
  encrypted,
  type Foreign,
  isForeign,
  malformed,
  notBase64,
  otherAlgorithm,
  quoted,
  RSA,
} from '../refusals.ts';
import type { Scratch } from '../scratch.ts';
import type { WrittenJsonWebKey } from '../types.ts';
import { coordinatesOf, halvesOf } from './coordinates.ts';

/** Finds an id by a name in lower case. The names after JWK's own are Azure's, and SEC 2's and X9.62's own. */
const CURVE_IDS: ReadonlyMap<string, string> = new Map([
  ...NAMES.map(({ id, jwk }) => [jwk.toLowerCase(), id] as const),
  ['p-256k', 'secp256k1'],
  ['prime256v1', 'p256'],
  ['secp256r1', 'p256'],
  ['secp384r1', 'p384'],
  ['secp521r1', 'p521'],
]);

/** Azure adds this to the type of a key that it keeps in hardware. */
const IN_HARDWARE = '-HSM';

/** A kty or a crv with other characters is damaged, and does not name another kind of key. */
const NAME = /^[\w+-]+$/;

type Members = Readonly<Record<string, unknown>>;

const typeOf = (curve: Curve): string => (isWeierstrass(curve) ? 'EC' : 'OKP');

const incomplete = (name: string): Foreign => ({
  isIncomplete: true,
  refusal: () =>
    name === 'kty'
      ? badFile('is an object with no kty, or a damaged one, so no JWK', 'pass the member that holds the key')
      : malformed(`its JWK's ${name} is missing`),
});

const textOrNothing = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

function member(name: string, value: unknown, scratch: Scratch): Uint8Array | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value !== 'string') throw malformed(`its JWK's ${name} is not a string`);
  checkLength(value.length);
  const bytes = fromBase64(value, scratch);
  if (!bytes) throw notBase64(`its JWK's ${name}`);
  return bytes;
}

function keyOf({ kty, crv, x, y, d, ciphertext }: Members, { allowed, scratch }: Reading): Entry['key'] {
  if (kty === undefined && ciphertext !== undefined) throw encrypted('it is a JWE, which a JOSE library opens');
  if (typeof kty !== 'string' || !NAME.test(kty)) return incomplete('kty');
  const capitals = kty.toUpperCase();
  const type = capitals.endsWith(IN_HARDWARE) ? capitals.slice(0, -IN_HARDWARE.length) : capitals;
  if (type !== 'EC' && type !== 'OKP')
    return type === 'RSA' ? RSA : otherAlgorithm(() => `a JWK of the type ${quoted(kty)}`);
  if (typeof crv !== 'string') return incomplete('crv');
  const curve = allowed.byName(CURVE_IDS.get(crv.toLowerCase()), crv);
  if (isForeign(curve)) return { ...curve, isIncomplete: !NAME.test(crv) };
  if (type !== typeOf(curve)) throw malformed(`a JWK on ${curve.id} has the kty ${typeOf(curve)}`);
  if (!x && (y || !d)) return incomplete('x');
  if (x && !y && isWeierstrass(curve)) return incomplete('y');
  const yBytes = isWeierstrass(curve) ? member('y', y, scratch) : undefined;
  return halvesOf(curve, { x: member('x', x, scratch), y: yBytes, d: member('d', d, scratch) }, 'JWK', scratch);
}

function readJwk(jwk: unknown, reading: Reading): Entry {
  const { kty, crv, x, y, d, k, kid, use, alg, ciphertext } = Object(jwk) as Members;
  return {
    key: keyOf({ kty, crv, x, y, d, ciphertext }, reading),
    role: (d ?? (kty === 'oct' ? k : undefined)) === undefined ? undefined : 'secret',
    name: textOrNothing(kid),
    use: textOrNothing(use),
    alg: textOrNothing(alg),
  };
}

/** A JWK, a set or an array of them, or Azure's answer, which has one as its `key`. */
export function jwkEntries(value: object, reading: Reading): Entry[] {
  const { kty, keys, key } = value as Members;
  const list = Array.isArray(value) ? value : kty === undefined && keys;
  if (!Array.isArray(list)) return [readJwk(kty === undefined && typeof key === 'object' ? key : value, reading)];
  return list.flatMap((jwk, i) => entriesAt(`keys[${i}]`, () => [readJwk(jwk, reading)]));
}

/** Tells whether `jwkEntries` would meet a kty. */
export function holdsJwk(value: unknown): boolean {
  const { keys, key } = Object(value) as Members;
  const candidates = Array.isArray(value) ? value : [value, key].concat(keys);
  return candidates.some((each) => Object(each).kty !== undefined);
}

/** A Weierstrass `publicKey` is uncompressed. */
export function jwkOf(curve: Curve, crv: string, publicKey: Uint8Array, secretKey?: Uint8Array): WrittenJsonWebKey {
  const [x, y] = coordinatesOf(curve, publicKey);
  const jwk: WrittenJsonWebKey = { kty: typeOf(curve), crv, x: toBase64(x, true) };
  if (y) jwk.y = toBase64(y, true);
  if (secretKey) jwk.d = toBase64(secretKey, true);
  return jwk;
}
