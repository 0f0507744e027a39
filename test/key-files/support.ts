/** Keys from node:crypto, DER built by hand, and the outside programs. Nothing here comes from the library's readers. */
import { execFileSync, spawnSync } from 'node:child_process';
import { createPrivateKey, createPublicKey } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { curves } from 'curvelanes/all';
import { importKey, importKeys } from 'curvelanes/keys';
import { afterAll } from 'vitest';
import { concat, fromHex, hex } from '../support/bytes.ts';
import { expectError } from '../support/errors.ts';
import { table } from '../support/table.ts';

const comparable = ({ curve, publicKey, ...rest }) => ({
  ...rest,
  id: curve.id,
  publicKey: hex(publicKey),
  ...('secretKey' in rest && { secretKey: hex(rest.secretKey) }),
});

/** What `importKey` and `importKeys` give, fit to compare. */
export const read = (input: unknown, allowed = curves) => comparable(importKey(input, { curves: allowed }));
export const list = (input: unknown, allowed = curves) => importKeys(input, { curves: allowed }).map(comparable);
export const listRestricted = (input: unknown) => importKeys(input, { curves, restricted: true }).map(comparable);

export const notListed = (input: unknown, words: string, code = 'INVALID_KEY_FILE', allowed = curves) =>
  expectError(() => importKeys(input, { curves: allowed }), code, words);

export const refused = (input: unknown, words: string, code = 'INVALID_KEY_FILE', allowed = curves) =>
  expectError(() => importKey(input, { curves: allowed }), code, words);

export function der(tag: number, ...parts: (Uint8Array | string)[]): Uint8Array {
  const body = concat(...parts.map((part) => (typeof part === 'string' ? fromHex(part) : part)));
  const digits = fromHex(body.length.toString(16).padStart(8, '0'));
  const length = digits.subarray(digits.findIndex(Boolean));
  return concat(Uint8Array.of(tag, ...(body.length < 128 ? [body.length] : [0x80 + length.length, ...length])), body);
}

export const sequence = (...parts: (Uint8Array | string)[]) => der(0x30, ...parts);
export const bitString = (bytes: Uint8Array) => der(3, '00', bytes);

export const pem = (label: string, bytes: Uint8Array): string =>
  `-----BEGIN ${label}-----\n${Buffer.from(bytes)
    .toString('base64')
    .replace(/.{1,64}/g, '$&\n')}-----END ${label}-----\n`;

/** OpenSSH's. */
export const word = (value: number) => Uint8Array.of(0, 0, value >> 8, value);
export const strings = (...parts) => concat(...parts.flatMap((part) => [word(part.length), Buffer.from(part)]));
export const sshLineOf = (publicKey: Uint8Array) =>
  `ssh-ed25519 ${Buffer.from(strings('ssh-ed25519', publicKey)).toString('base64')}`;

export const EC_PUBLIC_KEY = '06072a8648ce3d0201';
export const OIDS = {
  p256: '06082a8648ce3d030107',
  p384: '06052b81040022',
  p521: '06052b81040023',
  secp256k1: '06052b8104000a',
  x25519: '06032b656e',
  x448: '06032b656f',
  ed25519: '06032b6570',
  ed448: '06032b6571',
};

export const pkcs8Of = (id: string, secretKey: Uint8Array, ...inner: Uint8Array[]): Uint8Array =>
  /^[xe]/.test(id)
    ? sequence('020100', sequence(OIDS[id]), der(4, der(4, secretKey)))
    : sequence('020100', sequence(EC_PUBLIC_KEY, OIDS[id]), der(4, sequence('020101', der(4, secretKey), ...inner)));

/** A seeded key, with the reference's public half, and each form in which node:crypto writes it. */
export function keyOn(id: string, index = 0) {
  const { secretKey, publicKey } = table.find((each) => each.id === id).sample(index);
  const bare = createPrivateKey({ key: Buffer.from(pkcs8Of(id, secretKey)), format: 'der', type: 'pkcs8' });
  const jwk = bare.export({ format: 'jwk' });
  const secret = createPrivateKey({ key: jwk, format: 'jwk' });
  const open = createPublicKey(secret);
  const halves = { id, publicKey: hex(publicKey) };
  return {
    secretKey,
    publicKey,
    uncompressed: jwk.y && concat(Uint8Array.of(4), Buffer.from(jwk.x, 'base64url'), Buffer.from(jwk.y, 'base64url')),
    whole: { ...halves, secretKey: hex(secretKey) },
    half: halves,
    jwk,
    publicJwk: open.export({ format: 'jwk' }),
    pkcs8: secret.export({ type: 'pkcs8', format: 'pem' }),
    pkcs8Der: secret.export({ type: 'pkcs8', format: 'der' }),
    spki: open.export({ type: 'spki', format: 'pem' }),
    spkiDer: open.export({ type: 'spki', format: 'der' }),
    sec1: jwk.y && secret.export({ type: 'sec1', format: 'pem' }),
  };
}

/** `npm test` needs only Node, so it passes over a program that is missing. CI does not. */
export const has = (program: string): boolean => Boolean(process.env.CI) || !spawnSync(program, ['-?']).error;

export function scratchFolder() {
  const cwd = mkdtempSync(join(tmpdir(), 'curvelanes-keys-'));
  afterAll(() => rmSync(cwd, { recursive: true }));
  return {
    /** The words of `line` are the program and its arguments; '' stands for an empty one. */
    run(line: string, input?: string | Uint8Array): Buffer {
      const [program, ...args] = line.split(' ').map((word) => (word === "''" ? '' : word));
      return execFileSync(program, args, { cwd, input, stdio: 'pipe' });
    },
    file: (name: string): Buffer => readFileSync(join(cwd, name)),
    save: (name: string, contents: string | Uint8Array): void =>
      writeFileSync(join(cwd, name), contents, { mode: 0o600 }),
  };
}

export const ENCODINGS = {
  'a string': (text) => text,
  'a string with a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16 from PowerShell': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

export const ANY_TEXT = {
  clean: (text) => text,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'blank lines': (text) => `\n\n${text.replaceAll('\n', '\n\n')}`,
  indented: (text) => text.replace(/^/gm, ' \t  '),
  'no last newline': (text) => text.trimEnd(),
};
