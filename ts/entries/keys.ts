/** `curvelanes/keys`: checks the arguments, and writes each format. */

import {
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
import { Allowed, isWeierstrass, nameOf } from '../key-files/names.ts';
import { Scratch } from '../key-files/scratch.ts';
import { pemOf } from '../key-files/text/pem.ts';
import type { KeyFiles } from '../key-files/types.ts';
import type { Curve } from '../types.ts';

export type { ImportedKey } from '../key-files/types.ts';

const SECRET_FORMATS = ['pem', 'der', 'jwk'] as const;
const PUBLIC_FORMATS = [...SECRET_FORMATS, 'openssh', 'cose'] as const;

function checkCurve(name: string, value: unknown): Curve {
  const { id, form, preparePublicKey } = Object(value) as Partial<Curve>;
  if (typeof id === 'string' && form && typeof preparePublicKey === 'function') return value as Curve;
  throw wrongType(name, 'a curve', value, "import it, as in import { p256 } from 'curvelanes/p256'");
}

function withReading<T>(given: unknown, read: (reading: Reading) => T): T {
  const curves = readList('options.curves', given).map((curve, i) => checkCurve(`options.curves[${i}]`, curve));
  const scratch = new Scratch();
  try {
    return read({ allowed: new Allowed(curves), scratch });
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

function encoded(pieces: Pieces, format: 'pem' | 'der', label: string): Uint8Array | string {
  const der = join(pieces);
  if (format === 'der') return der;
  const pem = pemOf(label, der);
  der.fill(0);
  return pem;
}

export const exportPublicKey = ((given: unknown, key: unknown, wanted: unknown): unknown => {
  const [curve, format] = [checkCurve('curve', given), readChoice('format', wanted, PUBLIC_FORMATS)];
  if (format === 'cose') return coseOf(curve, nameOf(curve, 'cose'), fullPublicKey(curve, key));
  if (format === 'jwk') return jwkOf(curve, nameOf(curve, 'jwk'), fullPublicKey(curve, key));
  if (format === 'openssh') return publicLine(curve, nameOf(curve, 'ssh'), fullPublicKey(curve, key));
  return encoded(spki(curve, nameOf(curve, 'oid'), fullPublicKey(curve, key)), format, 'PUBLIC KEY');
}) as KeyFiles['exportPublicKey'];

export const exportSecretKey = ((given: unknown, key: unknown, wanted: unknown): unknown => {
  const [curve, format] = [checkCurve('curve', given), readChoice('format', wanted, SECRET_FORMATS)];
  const name = nameOf(curve, format === 'jwk' ? 'jwk' : 'oid');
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
