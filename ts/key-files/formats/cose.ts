/** COSE keys (RFC 9052), of type OKP and EC2 (RFC 9053), and what a passkey puts around them. */

import { isBytes } from '../../core.ts';
import type { Curve } from '../../types.ts';
import { CborReader, head, integer, MAJOR } from '../encoding/cbor.ts';
import { fromUtf8, stringOf } from '../encoding/characters.ts';
import { join } from '../encoding/der.ts';
import type { Entry, Reading } from '../entries.ts';
import { type CoseNumbers, isWeierstrass, NAMES } from '../names.ts';
import { isForeign, malformed, otherAlgorithm, RSA } from '../refusals.ts';
import { coordinatesOf, halvesOf } from './coordinates.ts';

const LABEL = { kty: 1, kid: 2, alg: 3, crv: -1, x: -2, y: -3, d: -4 } as const;
const TYPE = { okp: 1, ec2: 2, rsa: 3 } as const;

export const COSE_LABELS: readonly number[] = Object.values(LABEL);

const typeOf = (curve: Curve): number => (isWeierstrass(curve) ? TYPE.ec2 : TYPE.okp);

type Members = ReadonlyMap<unknown, unknown>;

function bytesAt(members: Members, name: 'x' | 'y' | 'd'): Uint8Array | undefined {
  const value = members.get(LABEL[name]);
  if (value === undefined || isBytes(value)) return value;
  throw malformed(`its COSE key's ${name} is not bytes`);
}

function keyOf(members: Members, { allowed, scratch }: Reading): Entry['key'] {
  const [kty, crv, y] = [LABEL.kty, LABEL.crv, LABEL.y].map((label) => members.get(label));
  if (typeof kty !== 'number') throw malformed('its COSE key has no number as its kty, under the label 1');
  if (kty !== TYPE.okp && kty !== TYPE.ec2)
    return kty === TYPE.rsa ? RSA : otherAlgorithm(() => `a COSE key of the type ${kty}`);
  if (typeof crv !== 'number') throw malformed('its COSE key has no number as its crv, under the label -1');
  const curve = allowed.byName(NAMES.find(({ cose }) => cose.crv === crv)?.id, `crv ${crv}`);
  if (isForeign(curve)) return curve;
  if (kty !== typeOf(curve)) throw malformed(`a COSE key on ${curve.id} has the kty ${typeOf(curve)}`);
  const [x, d] = [bytesAt(members, 'x'), bytesAt(members, 'd')];
  return halvesOf(curve, { x, y: typeof y === 'boolean' ? y : bytesAt(members, 'y'), d }, 'COSE key', scratch);
}

export function coseEntry(members: Members, reading: Reading): Entry {
  const kid = members.get(LABEL.kid);
  return { key: keyOf(members, reading), name: isBytes(kid) ? fromUtf8(kid) : undefined };
}

const AUTHENTICATOR_DATA = 'authData';

/** Gives nothing, unless the bytes are a map or begin as a key does. A raw key must not be called damaged CBOR. */
function membersIn(bytes: Uint8Array, hasExtensions = false): Members | undefined {
  if (bytes[0] >> 5 !== MAJOR.map) return undefined;
  try {
    const reader = new CborReader(bytes, 'its CBOR');
    const members = reader.map([...COSE_LABELS, AUTHENTICATOR_DATA]);
    if (hasExtensions) reader.skip(1);
    if (!reader.isDone) throw malformed('bytes follow its COSE key');
    return members;
  } catch (error) {
    const beginsAsKey = bytes[1] === LABEL.kty && !(bytes[2] > TYPE.rsa);
    if (beginsAsKey || stringOf(bytes.subarray(2, 5)) === 'fmt') throw error;
    return undefined;
  }
}

/** WebAuthn, section 6.5: the places of the flags and of the credential's id, which its length comes before. */
const [FLAGS, ID, MOST_ID_BYTES] = [32, 55, 1023];
const [HAS_CREDENTIAL, HAS_EXTENSIONS] = [0x40, 0x80];

/** Reads the credential's key in authenticator data. Nothing else in it is checked. */
export function passkey(bytes: Uint8Array, reading: Reading): Entry[] {
  const idLength = 256 * bytes[ID - 2] + bytes[ID - 1];
  if (!(bytes[FLAGS] & HAS_CREDENTIAL && idLength <= MOST_ID_BYTES)) return [];
  const members = membersIn(bytes.subarray(ID + idLength), (bytes[FLAGS] & HAS_EXTENSIONS) !== 0);
  return members?.has(LABEL.kty) ? [coseEntry(members, reading)] : [];
}

/** Reads a COSE key that is alone, or in an attestation object. */
export function coseKey(bytes: Uint8Array, reading: Reading): Entry[] {
  const members = membersIn(bytes);
  const data = members?.get(AUTHENTICATOR_DATA);
  const entries = members?.has(LABEL.kty) ? [coseEntry(members, reading)] : [];
  if (!isBytes(data)) return entries;
  const credential = passkey(data, reading);
  if (credential.length === 0) throw malformed('its attestation object holds no credential');
  return [...entries, ...credential];
}

/** Deterministic CBOR (RFC 8949, section 4.2.1). A Weierstrass `publicKey` is uncompressed. */
export function coseOf(curve: Curve, { crv, alg }: CoseNumbers, publicKey: Uint8Array): Uint8Array {
  const coordinate = (bytes: Uint8Array, i: number) => [integer(LABEL.x - i), head(MAJOR.bytes, bytes.length), bytes];
  const members = [
    [integer(LABEL.kty), integer(typeOf(curve))],
    ...(alg ? [[integer(LABEL.alg), integer(alg)]] : []),
    [integer(LABEL.crv), integer(crv)],
    ...coordinatesOf(curve, publicKey).map(coordinate),
  ];
  return join([head(MAJOR.map, members.length), ...members.flat()]);
}
