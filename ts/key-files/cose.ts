/** COSE keys (RFC 9052), of type OKP and EC2 (RFC 9053), as passkeys have them. */
import { CurveError, isBytes } from '../core.ts';
import type { Curve } from '../types.ts';
import { CborReader, head, integer, MAJOR } from './cbor.ts';
import { coordinatesOf, halvesOf } from './coordinates.ts';
import { join } from './der.ts';
import type { Entry, Reading } from './entries.ts';
import { COSE_NAMES, isWeierstrass } from './names.ts';
import { isForeign, malformed, otherAlgorithm, RSA } from './refusals.ts';
import { fromUtf8 } from './text.ts';

const LABEL = { kty: 1, kid: 2, alg: 3, crv: -1, x: -2, y: -3, d: -4 } as const;
const TYPE = { okp: 1, ec2: 2, rsa: 3 } as const;

export const COSE_LABELS: readonly number[] = Object.values(LABEL);

const typeOf = (curve: Curve): number => (isWeierstrass(curve) ? TYPE.ec2 : TYPE.okp);

type Members = ReadonlyMap<number, unknown>;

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
  const curve = allowed.byName([...COSE_NAMES].find(([, names]) => names.crv === crv)?.[0], `crv ${crv}`);
  if (isForeign(curve)) return curve;
  if (kty !== typeOf(curve)) throw malformed(`a COSE key on ${curve.id} has the kty ${typeOf(curve)}`);
  const [x, d] = [bytesAt(members, 'x'), bytesAt(members, 'd')];
  return halvesOf(curve, { x, y: typeof y === 'boolean' ? y : bytesAt(members, 'y'), d }, 'COSE key', scratch);
}

export function coseEntry(members: Members, reading: Reading): Entry {
  const kid = members.get(LABEL.kid);
  return { key: keyOf(members, reading), name: isBytes(kid) ? fromUtf8(kid) : undefined };
}

function membersIn(bytes: Uint8Array): Members | undefined {
  const reader = new CborReader(bytes);
  if (bytes[0] >> 5 === MAJOR.array) return void reader.skip(1);
  const members = reader.map(COSE_LABELS);
  if (!reader.isDone) throw malformed('bytes follow its COSE key, such as the extensions in authenticator data');
  return members;
}

/**
 * Nothing, unless the bytes are a COSE key, or begin as one does. A raw key may begin as CBOR does, and must not be
 * called damaged. No text in UTF-8 begins as an array or a map.
 */
export function coseIn(bytes: Uint8Array, reading: Reading): Entry | undefined {
  const major = bytes[0] >> 5;
  if (major !== MAJOR.map && major !== MAJOR.array) return undefined;
  let members: Members | undefined;
  try {
    members = membersIn(bytes);
  } catch (error) {
    const beginsAsKey = major === MAJOR.map && bytes[1] === LABEL.kty && !(bytes[2] > TYPE.rsa);
    if (beginsAsKey || !(error instanceof CurveError) || error.code === 'LIMIT_EXCEEDED') throw error;
  }
  return members?.has(LABEL.kty) ? coseEntry(members, reading) : undefined;
}

/** Deterministic CBOR (RFC 8949, section 4.2.1). A Weierstrass `publicKey` is uncompressed. */
export function coseOf(curve: Curve, { crv, alg }: { crv: number; alg?: number }, publicKey: Uint8Array): Uint8Array {
  const members = [
    [integer(LABEL.kty), integer(typeOf(curve))],
    ...(alg ? [[integer(LABEL.alg), integer(alg)]] : []),
    [integer(LABEL.crv), integer(crv)],
    ...coordinatesOf(curve, publicKey).map((bytes, i) => [
      integer(LABEL.x - i),
      head(MAJOR.bytes, bytes.length),
      bytes,
    ]),
  ];
  return join([head(MAJOR.map, members.length), ...members.flat()]);
}
