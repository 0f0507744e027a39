/** SSH's binary forms: RFC 4251's strings, and OpenSSH's PROTOCOL.key, PROTOCOL.certkeys and PROTOCOL.u2f. */

import type { Curve } from '../../types.ts';
import { fromBase64, toBase64 } from '../encoding/base64.ts';
import { bytesOf, fromUtf8, stringOf } from '../encoding/characters.ts';
import { Cursor } from '../encoding/cursor.ts';
import { join } from '../encoding/der.ts';
import type { Entry, Reading } from '../entries.ts';
import { type Allowed, isWeierstrass, NAMES } from '../names.ts';
import { DSA, encrypted, type Foreign, isForeign, malformed, notBase64, quoted, RSA } from '../refusals.ts';
import { seedAndKey } from './raw.ts';

const MAGIC = 'openssh-key-v1\0';
const MOST_NAME_BYTES = 64;
const [ECDSA, OPENSSH] = ['ecdsa-sha2-', '@openssh.com'];

/** A type of key: what it is for, and how many strings its public fields are. */
interface Kind {
  readonly algorithm: string | Foreign;
  readonly strings: number;
  /** An ECDSA key repeats the end of its type, as its first string. */
  readonly curveName?: string;
  /** Its secret stays in a security key, and its last string is the application that it serves. */
  readonly isToken?: boolean;
  readonly isCertificate?: boolean;
}

function kindsOf(id: string, type: string): [string, Kind][] {
  const curveName = type.startsWith(ECDSA) ? type.slice(ECDSA.length) : undefined;
  const kind = { algorithm: id, strings: curveName ? 2 : 1, curveName };
  return [
    [type, kind],
    [`sk-${type}${OPENSSH}`, { ...kind, strings: kind.strings + 1, isToken: true }],
  ];
}

const PLAIN_KINDS: [string, Kind][] = [
  ...NAMES.flatMap(({ id, ssh }) => (ssh ? kindsOf(id, ssh) : [])),
  // PuTTY has RFC 8709's Ed448. OpenSSH does not, so it is never written.
  ...kindsOf('ed448', 'ssh-ed448'),
  ...['ssh-rsa', 'rsa-sha2-256', 'rsa-sha2-512'].map((type): [string, Kind] => [type, { algorithm: RSA, strings: 2 }]),
  ['ssh-dss', { algorithm: DSA, strings: 4 }],
];

const KINDS: ReadonlyMap<string, Kind> = new Map([
  ...PLAIN_KINDS,
  ...PLAIN_KINDS.map(([type, kind]): [string, Kind] => [
    `${type.replace(OPENSSH, '')}-cert-v01${OPENSSH}`,
    { ...kind, isCertificate: true },
  ]),
]);

export const isKnownType = (type: string): boolean => KINDS.has(type);

/**
 * The bytes in each field after a certificate's key, or 0 for a string: serial, type, id, principals, two dates,
 * options, extensions, a reserved field, the CA's key and its signature.
 */
const CERTIFICATE_FIELDS = [8, 4, 0, 0, 8, 8, 0, 0, 0, 0, 0];

export class SshReader extends Cursor {
  constructor(bytes: Uint8Array) {
    super(bytes, 'its SSH key');
  }

  word(): number {
    return this.number(4);
  }

  string(): Uint8Array {
    return this.take(this.word());
  }

  name(): string {
    return stringOf(this.string().subarray(0, MOST_NAME_BYTES));
  }
}

interface SshKey {
  readonly type: string;
  readonly kind?: Kind;
  readonly key: { readonly curve: Curve; readonly publicKeys: readonly Uint8Array[] } | Foreign;
}

/** The fields that a public key and a private one both begin with. Of an unknown type, only the name is read. */
function readPublicFields(reader: SshReader, allowed: Allowed): SshKey {
  const type = reader.name();
  const kind = KINDS.get(type);
  if (!kind) return { type, key: allowed.byName(undefined, type) as Foreign };
  const { algorithm, strings, curveName, isCertificate } = kind;
  if (isCertificate) reader.string();
  if (curveName && reader.name() !== curveName) throw malformed('it names two curves');
  const publicKey = reader.string();
  for (let done = curveName ? 2 : 1; done < strings; done++) reader.string();
  for (const length of isCertificate ? CERTIFICATE_FIELDS : []) reader.take(length || reader.word());
  const curve = typeof algorithm === 'string' ? allowed.byId(algorithm) : algorithm;
  return { type, kind, key: isForeign(curve) ? curve : { curve, publicKeys: [publicKey] } };
}

function readPublicBlob(blob: Uint8Array, allowed: Allowed): SshKey {
  const reader = new SshReader(blob);
  const key = readPublicFields(reader, allowed);
  if (key.kind && !reader.isDone) throw malformed('bytes follow its public key');
  return key;
}

/** A public key, or a certificate's subject. `written` is the type that the text around it gives. */
export function readPublicKey(base64: string, { allowed, scratch }: Reading, written?: string): SshKey['key'] {
  const blob = fromBase64(base64, scratch);
  if (!blob) throw notBase64('its SSH key');
  const { type, key } = readPublicBlob(blob, allowed);
  // An RSA key's line may name the hash that it signs with.
  if (written === undefined || type === written || (key === RSA && KINDS.get(written)?.algorithm === RSA)) return key;
  throw malformed(`its line says ${quoted(written)}, but its key is ${quoted(type)}`);
}

function readPrivateFields(reader: SshReader, outer: SshKey['key'], allowed: Allowed): Entry {
  const { kind, key } = readPublicFields(reader, allowed);
  if (isForeign(outer) || isForeign(key) || key.curve !== outer.curve) throw malformed('it names two curves');
  const { curve } = key;
  const publicKeys = [...outer.publicKeys, ...key.publicKeys];
  if (kind?.isToken) {
    const [_flags, _handle, _reserved, comment] = [reader.take(1), reader.string(), reader.string(), reader.string()];
    return { key: { curve, publicKeys }, name: fromUtf8(comment) };
  }
  const [secretKey, comment] = [reader.string(), reader.string()];
  const halves = isWeierstrass(curve) ? { curve, secretKey, publicKeys } : seedAndKey(curve, secretKey, publicKeys);
  return { key: halves, role: 'secret', name: fromUtf8(comment) };
}

export function privateKeys(bytes: Uint8Array, allowed: Allowed): Entry[] {
  const file = new SshReader(bytes);
  if (stringOf(file.take(MAGIC.length)) !== MAGIC) throw malformed("it does not begin as OpenSSH's private keys do");
  const [cipher, _derivation, _options] = [file.name(), file.string(), file.string()];
  const stated: SshKey['key'][] = [];
  for (let count = file.word(); count > 0; count--) stated.push(readPublicBlob(file.string(), allowed).key);
  const secrets = new SshReader(file.string());
  const foreign = stated.find(isForeign);
  // The fields of such a key cannot be passed over, to reach those of another.
  if (foreign && stated.length > 1) throw foreign.refusal();
  if (foreign) return [{ key: foreign, role: 'secret' }];
  if (cipher !== 'none') throw encrypted("ssh-keygen -p -N '' -f on a copy of the file");
  const checks = [secrets.word(), secrets.word()];
  if (checks[0] !== checks[1]) throw malformed('its two check words differ');
  return stated.map((outer) => readPrivateFields(secrets, outer, allowed));
}

export function publicLine(curve: Curve, type: string, publicKey: Uint8Array): string {
  const names = isWeierstrass(curve) ? [type, type.slice(ECDSA.length)] : [type];
  const strings = [...names.map((name) => bytesOf(name)), publicKey];
  return `${type} ${toBase64(join(strings.flatMap((bytes) => [Uint8Array.of(0, 0, 0, bytes.length), bytes])))}`;
}
