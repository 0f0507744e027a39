/** JSON Web Keys (RFC 7517), of type EC (RFC 7518) and OKP (RFC 8037). */

import type { Curve } from '../types.ts';
import { fromBase64, toBase64 } from './base64.ts';
import { coordinatesOf, halvesOf } from './coordinates.ts';
import { at, type Entry, placed, type Reading } from './entries.ts';
import { parseJson } from './json.ts';
import { isWeierstrass, JWK_NAMES } from './names.ts';
import {
  badFile,
  encrypted,
  type Foreign,
  isForeign,
  MOST_BYTES,
  malformed,
  notBase64,
  otherAlgorithm,
  quoted,
  RSA,
  tooLong,
} from './refusals.ts';
import type { Scratch } from './scratch.ts';
import type { WrittenJsonWebKey } from './types.ts';

/** Every JWK has this member. */
export const KEY_TYPE = '"kty"';

/** By name in lower case. The others are Azure's, and SEC 2's and X9.62's own. */
const CURVE_IDS: ReadonlyMap<string, string> = new Map([
  ...Array.from(JWK_NAMES, ([id, name]) => [name.toLowerCase(), id] as const),
  ['p-256k', 'secp256k1'],
  ['prime256v1', 'p256'],
  ['secp256r1', 'p256'],
  ['secp384r1', 'p384'],
  ['secp521r1', 'p521'],
]);

/** Azure adds this to the type of a key that it keeps in hardware. */
const IN_HARDWARE = '-HSM';

type Members = Readonly<Record<string, unknown>>;

const typeOf = (curve: Curve): string => (isWeierstrass(curve) ? 'EC' : 'OKP');

/** A class, since a set may have tens of thousands, and closures would cost more. */
class OtherType implements Foreign {
  constructor(readonly kty: string) {}

  refusal(): ReturnType<Foreign['refusal']> {
    return otherAlgorithm(() => `a JWK of the type ${quoted(this.kty)}`).refusal();
  }
}

function member(name: string, value: unknown, scratch: Scratch): Uint8Array | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value !== 'string') throw malformed(`its JWK's ${name} is not a string`);
  if (value.length > MOST_BYTES) throw tooLong();
  const bytes = fromBase64(value, scratch);
  if (!bytes) throw notBase64(`its JWK's ${name}`);
  return bytes;
}

function keyOf({ kty, crv, x, y, d, ciphertext }: Members, { allowed, scratch }: Reading): Entry['key'] {
  if (kty === undefined && ciphertext !== undefined) throw encrypted('it is a JWE, which a JOSE library opens');
  if (typeof kty !== 'string')
    throw badFile('is an object with no kty, so no JWK', 'pass the member that holds the key');
  const capitals = kty.toUpperCase();
  const type = capitals.endsWith(IN_HARDWARE) ? capitals.slice(0, -IN_HARDWARE.length) : capitals;
  if (type !== 'EC' && type !== 'OKP') return type === 'RSA' ? RSA : new OtherType(kty);
  if (typeof crv !== 'string') throw malformed("its JWK's crv is missing");
  const curve = allowed.byName(CURVE_IDS.get(crv.toLowerCase()), crv);
  if (isForeign(curve)) return curve;
  if (type !== typeOf(curve)) throw malformed(`a JWK on ${curve.id} has the kty ${typeOf(curve)}`);
  const hasY = isWeierstrass(curve) || x === undefined;
  const coordinates = {
    x: member('x', x, scratch),
    y: hasY ? member('y', y, scratch) : undefined,
    d: member('d', d, scratch),
  };
  return halvesOf(curve, coordinates, 'JWK', scratch);
}

function readJwk(jwk: unknown, reading: Reading): Entry {
  const { kty, crv, x, y, d, k, kid, ciphertext } = Object(jwk) as Members;
  return {
    key: keyOf({ kty, crv, x, y, d, ciphertext }, reading),
    role: (d ?? (kty === 'oct' ? k : undefined)) === undefined ? undefined : 'secret',
    name: typeof kid === 'string' ? kid : undefined,
  };
}

/** A JWK, a set or an array of them, or Azure's answer, which has one as its `key`. */
export function jwkEntries(value: object, reading: Reading): Entry[] {
  const { kty, keys, key } = value as Members;
  const list = Array.isArray(value) ? value : kty === undefined && keys;
  if (!Array.isArray(list)) return [readJwk(kty === undefined && typeof key === 'object' ? key : value, reading)];
  const entries: Entry[] = [];
  const place = (): string => `keys[${entries.length}]`;
  at(place, () => {
    for (const jwk of list) entries.push(placed(readJwk(jwk, reading), place));
  });
  return entries;
}

/** The JWK or the set in some other text, if there is one, and that text without it. */
export function jwkAmid(text: string, reading: Reading): [entries: readonly Entry[], rest: string] {
  if (!text.includes(KEY_TYPE)) return [[], text];
  const [start, end] = [text.indexOf('{'), text.lastIndexOf('}') + 1];
  const json = text.slice(start, end);
  return [
    reading.parts.of(KEY_TYPE, json, () => jwkEntries(parseJson(json), reading)),
    `${text.slice(0, start)}\n${text.slice(end)}`,
  ];
}

/** A Weierstrass `publicKey` is uncompressed. */
export function jwkOf(curve: Curve, crv: string, publicKey: Uint8Array, secretKey?: Uint8Array): WrittenJsonWebKey {
  const [x, y] = coordinatesOf(curve, publicKey).map((bytes) => toBase64(bytes, true));
  return { kty: typeOf(curve), crv, x, ...(y && { y }), ...(secretKey && { d: toBase64(secretKey, true) }) };
}
