/** `curvelanes/keys`: checks the arguments, and writes each format. */
import { CurveError, publicParts, readChoice, readList, readOptions, secretParts, wrongType } from '../core.ts';
import type { Curve } from '../types.ts';
import { join, type Pieces } from './der.ts';
import { jwkOf } from './jwk.ts';
import { Allowed, isWeierstrass, JWK_NAMES, type Names, SSH_NAMES } from './names.ts';
import { publicLine } from './openssh.ts';
import { pemOf } from './pem.ts';
import { pkcs8, spki } from './pkix.ts';
import { readKey } from './read.ts';
import type { KeyFiles } from './types.ts';

const SECRET_FORMATS = ['pem', 'der', 'jwk'] as const;
const PUBLIC_FORMATS = [...SECRET_FORMATS, 'openssh'] as const;
type Format = (typeof PUBLIC_FORMATS)[number];

function checkCurve(name: string, value: unknown): Curve {
  const { id, form, preparePublicKey } = Object(value) as Partial<Curve>;
  if (typeof id === 'string' && form && typeof preparePublicKey === 'function') return value as Curve;
  throw wrongType(name, 'a curve', value, "import it, as in import { p256 } from 'curvelanes/p256'");
}

function readCurves(options: unknown): Curve[] {
  const curves = readList('options.curves', readOptions(options, ['curves']).curves);
  return curves.map((curve, i) => checkCurve(`options.curves[${i}]`, curve));
}

/** Uncompressed on a Weierstrass curve: that is the form that every reader takes. */
function fullPublicKey(curve: Curve, publicKey: unknown): Uint8Array {
  const bytes = curve.preparePublicKey(publicParts(curve.id, publicKey).publicKey).toBytes();
  return isWeierstrass(curve) ? curve.Point.fromBytes(bytes).toBytes(false) : bytes;
}

function encoded(pieces: Pieces, format: Format, label: string): Uint8Array | string {
  const der = join(pieces);
  if (format === 'der') return der;
  const pem = pemOf(label, der);
  der.fill(0);
  return pem;
}

export function keyFiles(table: readonly Names[]): KeyFiles {
  function nameIn(format: Format, { id }: Curve): string {
    const oid = table.find((row) => row.id === id)?.oid;
    const name = format === 'jwk' ? JWK_NAMES.get(id) : format === 'openssh' ? SSH_NAMES.get(id) : oid;
    if (name) return name;
    const lacking = format === 'jwk' ? 'JWK name' : format === 'openssh' ? 'name in OpenSSH' : 'OID';
    const fix = oid ? 'use pem or der' : "store the key's raw bytes";
    throw new CurveError(
      'UNSUPPORTED_CURVE',
      `curve must have a name in this format, but ${id} has no ${lacking}; ${fix}`,
    );
  }

  function exportPublicKey(given: unknown, key: unknown, wanted: unknown): unknown {
    const [curve, format] = [checkCurve('curve', given), readChoice('format', wanted, PUBLIC_FORMATS)];
    const [name, publicKey] = [nameIn(format, curve), fullPublicKey(curve, key)];
    if (format === 'jwk') return jwkOf(curve, name, publicKey);
    if (format === 'openssh') return publicLine(curve, name, publicKey);
    return encoded(spki(curve, name, publicKey), format, 'PUBLIC KEY');
  }

  function exportSecretKey(given: unknown, key: unknown, wanted: unknown): unknown {
    const [curve, format] = [checkCurve('curve', given), readChoice('format', wanted, SECRET_FORMATS)];
    const name = nameIn(format, curve);
    // One snapshot gives both halves.
    const prepared = curve.prepareSecretKey(secretParts(curve.id, key).secretKey);
    const [publicKey, secretKey] = [fullPublicKey(curve, prepared.publicKey), prepared.exportBytes()];
    try {
      if (format === 'jwk') return jwkOf(curve, name, publicKey, secretKey);
      return encoded(pkcs8(curve, name, publicKey, secretKey), format, 'PRIVATE KEY');
    } finally {
      secretKey.fill(0);
      prepared.destroy();
    }
  }

  const importKey = (input: unknown, options: unknown): unknown =>
    readKey(input, new Allowed(table, readCurves(options)));

  return { importKey, exportPublicKey, exportSecretKey } as KeyFiles;
}
