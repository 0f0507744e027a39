/** OpenSSH's keys: RFC 4251's strings, and the private format of its PROTOCOL.key. */
import type { Curve } from '../types.ts';
import { fromBase64, toBase64 } from './base64.ts';
import { join } from './der.ts';
import type { Halves } from './halves.ts';
import { type Allowed, isWeierstrass, SSH_NAMES } from './names.ts';
import { badFile, DSA, encrypted, malformed, otherAlgorithm, quoted, RSA, truncated } from './refusals.ts';

const MAGIC = 'openssh-key-v1\0';
const MOST_NAME_BYTES = 64;
const SEED_BYTES = 32;

const nameOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, MOST_NAME_BYTES));

/** An ECDSA key repeats the end of its type. */
const curveNameIn = (type: string): string => type.slice('ecdsa-sha2-'.length);

class Reader {
  #rest: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#rest = bytes;
  }

  get isDone(): boolean {
    return this.#rest.length === 0;
  }

  take(length: number): Uint8Array {
    if (length > this.#rest.length) throw truncated('its OpenSSH key');
    const bytes = this.#rest.subarray(0, length);
    this.#rest = this.#rest.subarray(length);
    return bytes;
  }

  word(): number {
    return this.take(4).reduce((sum, byte) => 256 * sum + byte, 0);
  }

  string(): Uint8Array {
    return this.take(this.word());
  }
}

/** The fields that a public key and a private one both begin with. */
function readPublicFields(reader: Reader, allowed: Allowed): { curve: Curve; type: string; publicKey: Uint8Array } {
  const type = nameOf(reader.string());
  if (type.startsWith('ssh-rsa')) throw otherAlgorithm(RSA);
  if (type.startsWith('ssh-dss')) throw otherAlgorithm(DSA);
  if (type.startsWith('sk-')) throw badFile('is a key held by a security token', 'pass an ordinary key');
  if (type.includes('-cert-')) throw badFile('is an OpenSSH certificate', "pass the key's own .pub file");
  const curve = allowed.byName(SSH_NAMES, type);
  if (isWeierstrass(curve) && nameOf(reader.string()) !== curveNameIn(type)) throw malformed('it names two curves');
  return { curve, type, publicKey: reader.string() };
}

function readPublicBlob(blob: Uint8Array, allowed: Allowed): ReturnType<typeof readPublicFields> {
  const reader = new Reader(blob);
  const key = readPublicFields(reader, allowed);
  if (!reader.isDone) throw malformed('bytes follow its public key');
  return key;
}

/** The lines of a .pub, authorized_keys or known_hosts file. Options, hosts and comments are passed over. */
export function* publicLines(text: string, allowed: Allowed): Generator<Halves> {
  for (const line of text.split(/[\r\n]/)) {
    const words = line.trim().split(/[\s"']+/);
    const place = words.findIndex((word, i) => /^(ssh|ecdsa|sk)-/.test(word) && words[i + 1]?.startsWith('AAAA'));
    if (place < 0 || words[0].startsWith('#')) continue;
    const blob = fromBase64(words[place + 1]);
    if (!blob) throw malformed('its OpenSSH key is not base64');
    const { curve, type, publicKey } = readPublicBlob(blob, allowed);
    if (type !== words[place]) throw malformed(`its line says ${quoted(words[place])}, but its key is ${type}`);
    yield { curve, publicKeys: [publicKey] };
  }
}

export function* privateKeys(bytes: Uint8Array, allowed: Allowed): Generator<Halves> {
  const file = new Reader(bytes);
  if (nameOf(file.take(MAGIC.length)) !== MAGIC) throw malformed("it does not begin as OpenSSH's private keys do");
  const [cipher, _derivation, _options] = [file.string(), file.string(), file.string()];
  const stated: ReturnType<typeof readPublicBlob>[] = [];
  for (let count = file.word(); count > 0; count--) stated.push(readPublicBlob(file.string(), allowed));
  if (nameOf(cipher) !== 'none') throw encrypted("ssh-keygen -p -N '' -f on a copy of the file");

  const secrets = new Reader(file.string());
  const checks = [secrets.word(), secrets.word()];
  if (checks[0] !== checks[1]) throw malformed('its two check words differ');
  for (const outer of stated) {
    const { curve, publicKey } = readPublicFields(secrets, allowed);
    const [secret, _comment] = [secrets.string(), secrets.string()];
    if (curve !== outer.curve) throw malformed('it names two curves');
    const publicKeys = [outer.publicKey, publicKey];
    yield isWeierstrass(curve) ? { curve, secretKey: secret, publicKeys } : seedAndKey(curve, secret, publicKeys);
  }
}

/** Ed25519's seed and then its public key, as OpenSSH and libsodium keep a secret. */
export const seedAndKey = (curve: Curve, bytes: Uint8Array, others: readonly Uint8Array[] = []): Halves => ({
  curve,
  secretKey: bytes.subarray(0, SEED_BYTES),
  publicKeys: [...others, bytes.subarray(SEED_BYTES)],
});

export function publicLine(curve: Curve, type: string, publicKey: Uint8Array): string {
  const names = isWeierstrass(curve) ? [type, curveNameIn(type)] : [type];
  const strings = [...names.map((name) => Uint8Array.from(name, (letter) => letter.charCodeAt(0))), publicKey];
  return `${type} ${toBase64(join(strings.flatMap((bytes) => [Uint8Array.of(0, 0, 0, bytes.length), bytes])))}`;
}
