/** `curvelanes/keys`: checks the arguments, and writes each format. */
import { CurveError, ordinarySecret, publicParts, readChoice, readList, readOptions, wrongType } from '../core.ts';
import type { Curve } from '../types.ts';
import { allKeys, oneKey } from './choose.ts';
import { coseOf } from './cose.ts';
import { join, type Pieces } from './der.ts';
import { withReading } from './entries.ts';
import { jwkOf } from './jwk.ts';
import { Allowed, COSE_NAMES, isWeierstrass, JWK_NAMES, type Names, SSH_NAMES } from './names.ts';
import { publicLine } from './openssh.ts';
import { pemOf } from './pem.ts';
import { pkcs8, spki } from './pkix.ts';
import type { KeyFiles } from './types.ts';

const SECRET_FORMATS = ['pem', 'der', 'jwk'] as const;
const PUBLIC_FORMATS = [...SECRET_FORMATS, 'openssh', 'cose'] as const;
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
  const oids = new Map(table.map(({ id, oid }) => [id, oid]));

  /** `kind` is what the format calls its `names`. */
  function nameIn<Name>(names: ReadonlyMap<string, Name | undefined>, kind: string, { id }: Curve): Name {
    const name = names.get(id);
    if (name) return name;
    const fix = oids.get(id) ? 'use pem or der' : "store the key's raw bytes";
    throw new CurveError(
      'UNSUPPORTED_CURVE',
      `curve must have a name in this format, but ${id} has no ${kind}; ${fix}`,
    );
  }

  const nameFor = (format: Format, curve: Curve): string =>
    format === 'jwk'
      ? nameIn(JWK_NAMES, 'JWK name', curve)
      : format === 'openssh'
        ? nameIn(SSH_NAMES, 'name in OpenSSH', curve)
        : nameIn(oids, 'OID', curve);

  function exportPublicKey(given: unknown, key: unknown, wanted: unknown): unknown {
    const [curve, format] = [checkCurve('curve', given), readChoice('format', wanted, PUBLIC_FORMATS)];
    if (format === 'cose') return coseOf(curve, nameIn(COSE_NAMES, 'number in COSE', curve), fullPublicKey(curve, key));
    const [name, publicKey] = [nameFor(format, curve), fullPublicKey(curve, key)];
    if (format === 'jwk') return jwkOf(curve, name, publicKey);
    if (format === 'openssh') return publicLine(curve, name, publicKey);
    return encoded(spki(curve, name, publicKey), format, 'PUBLIC KEY');
  }

  function exportSecretKey(given: unknown, key: unknown, wanted: unknown): unknown {
    const [curve, format] = [checkCurve('curve', given), readChoice('format', wanted, SECRET_FORMATS)];
    const name = nameFor(format, curve);
    // One snapshot gives both halves.
    const prepared = curve.prepareSecretKey(ordinarySecret(curve.id, key, curve.lengths.secretKey));
    const [publicKey, secretKey] = [fullPublicKey(curve, prepared.publicKey), prepared.exportBytes()];
    try {
      if (format === 'jwk') return jwkOf(curve, name, publicKey, secretKey);
      return encoded(pkcs8(curve, name, publicKey, secretKey), format, 'PRIVATE KEY');
    } finally {
      secretKey.fill(0);
      prepared.destroy();
    }
  }

  const allowedBy = (options: unknown): Allowed => new Allowed(table, readCurves(options));
  const importKey = (input: unknown, options: unknown): unknown => withReading(allowedBy(options), oneKey, input);
  const importKeys = (input: unknown, options: unknown): unknown => withReading(allowedBy(options), allKeys, input);

  return { importKey, importKeys, exportPublicKey, exportSecretKey } as KeyFiles;
}
