/** `curvelanes/keys`: checks the arguments, and writes each format. */

import { KEY_NAMES as NAMES } from 'generated/tables';
import {
  CurveError,
  isBytes,
  ordinarySecret,
  publicParts,
  readChoice,
  readList,
  readOptions,
  secretParts,
  wrongType,
} from '../core.ts';
import { allKeys, oneKey } from '../key-files/choose.ts';
import { join, type Pieces } from '../key-files/encoding/der.ts';
import type { Reading } from '../key-files/entries.ts';
import { coseOf } from '../key-files/formats/cose.ts';
import { jwkOf } from '../key-files/formats/jwk.ts';
import { publicLine } from '../key-files/formats/openssh.ts';
import { pkcs8, spki } from '../key-files/formats/pkix.ts';
import { Allowed, COSE_NAMES, isWeierstrass, JWK_NAMES, SSH_NAMES } from '../key-files/names.ts';
import { Scratch } from '../key-files/scratch.ts';
import { pemOf } from '../key-files/text/pem.ts';
import type { KeyFiles } from '../key-files/types.ts';
import type { Curve } from '../types.ts';

export type { ImportedKey } from '../key-files/types.ts';

const OIDS = /* @__PURE__ */ new Map(/* @__PURE__ */ NAMES.map(({ id, oid }) => [id, oid]));
const SECRET_FORMATS = ['pem', 'der', 'jwk'] as const;
const PUBLIC_FORMATS = [...SECRET_FORMATS, 'openssh', 'cose'] as const;
type Format = (typeof PUBLIC_FORMATS)[number];

function checkCurve(name: string, value: unknown): Curve {
  const { id, form, preparePublicKey } = Object(value) as Partial<Curve>;
  if (typeof id === 'string' && form && typeof preparePublicKey === 'function') return value as Curve;
  throw wrongType(name, 'a curve', value, "import it, as in import { p256 } from 'curvelanes/p256'");
}

function withReading<T>(given: unknown, read: (reading: Reading) => T): T {
  const curves = readList('options.curves', given).map((curve, i) => checkCurve(`options.curves[${i}]`, curve));
  const scratch = new Scratch();
  try {
    return read({ allowed: new Allowed(NAMES, curves), scratch });
  } finally {
    scratch.wipe();
  }
}

/** Gives the key uncompressed on a Weierstrass curve, since that is the encoding that every reader takes, and that a prepared key holds. */
function fullPublicKey(curve: Curve, key: unknown): Uint8Array {
  const given = publicParts(curve.id, key);
  const { publicKey, decoded } = given.decoded ? given : publicParts(curve.id, curve.preparePublicKey(given.publicKey));
  return decoded && isWeierstrass(curve) ? decoded : publicKey;
}

function encoded(pieces: Pieces, format: Format, label: string): Uint8Array | string {
  const der = join(pieces);
  if (format === 'der') return der;
  const pem = pemOf(label, der);
  der.fill(0);
  return pem;
}

/** `kind` is what the format calls its `names`. */
function nameIn<Name>(names: ReadonlyMap<string, Name | undefined>, kind: string, { id }: Curve): Name {
  const name = names.get(id);
  if (name) return name;
  const fix = OIDS.get(id) ? 'use pem or der' : "store the key's raw bytes";
  throw new CurveError('UNSUPPORTED_CURVE', `curve must have a name in this format, but ${id} has no ${kind}; ${fix}`);
}

const nameFor = (format: Format, curve: Curve): string =>
  format === 'jwk'
    ? nameIn(JWK_NAMES, 'JWK name', curve)
    : format === 'openssh'
      ? nameIn(SSH_NAMES, 'name in OpenSSH', curve)
      : nameIn(OIDS, 'OID', curve);

export const exportPublicKey = ((given: unknown, key: unknown, wanted: unknown): unknown => {
  const [curve, format] = [checkCurve('curve', given), readChoice('format', wanted, PUBLIC_FORMATS)];
  if (format === 'cose') return coseOf(curve, nameIn(COSE_NAMES, 'number in COSE', curve), fullPublicKey(curve, key));
  const [name, publicKey] = [nameFor(format, curve), fullPublicKey(curve, key)];
  if (format === 'jwk') return jwkOf(curve, name, publicKey);
  if (format === 'openssh') return publicLine(curve, name, publicKey);
  return encoded(spki(curve, name, publicKey), format, 'PUBLIC KEY');
}) as KeyFiles['exportPublicKey'];

export const exportSecretKey = ((given: unknown, key: unknown, wanted: unknown): unknown => {
  const [curve, format] = [checkCurve('curve', given), readChoice('format', wanted, SECRET_FORMATS)];
  const name = nameFor(format, curve);
  const bytes = ordinarySecret(curve.id, key, curve.lengths.secretKey);
  // Raw bytes are prepared here, so that one snapshot gives both halves.
  const own = isBytes(key) ? curve.prepareSecretKey(bytes) : undefined;
  const parts = secretParts(curve.id, own ?? key) as Required<ReturnType<typeof secretParts>>;
  const [publicKey, secretKey] = [isWeierstrass(curve) ? parts.expanded : parts.publicKey, parts.secretKey];
  try {
    if (format === 'jwk') return jwkOf(curve, name, publicKey, secretKey);
    return encoded(pkcs8(curve, name, publicKey, secretKey), format, 'PRIVATE KEY');
  } finally {
    own?.destroy();
  }
}) as KeyFiles['exportSecretKey'];

export const importKey = ((input: unknown, options: unknown): unknown =>
  withReading(readOptions(options, ['curves']).curves, (reading) => oneKey(input, reading))) as KeyFiles['importKey'];

export const importKeys = ((input: unknown, options: unknown): unknown => {
  const { curves, restricted = false } = readOptions(options, ['curves', 'restricted']);
  if (typeof restricted !== 'boolean') throw wrongType('options.restricted', 'true or false', restricted);
  return withReading(curves, (reading) => allKeys(input, reading, restricted));
}) as KeyFiles['importKeys'];
