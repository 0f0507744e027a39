/** Each format, read and written, against node:crypto, WebCrypto and libsodium. */
import { webcrypto } from 'node:crypto';
import { ed25519, p256, schnorr } from 'curvelanes';
import { getCurve } from 'curvelanes/all';
import { weierstrass } from 'curvelanes/custom';
import { exportPublicKey, exportSecretKey, importKey } from 'curvelanes/keys';
import sodium from 'sodium-native';
import { describe, expect, test } from 'vitest';
import { concat, hex, seeded } from '../support/bytes.ts';
import { expectError } from '../support/errors.ts';
import { table } from '../support/table.ts';
import { keyOn, OIDS, pkcs8Of, read } from './support.ts';

describe.each(Object.keys(OIDS))('%s', (id) => {
  const curve = getCurve(id);
  const key = keyOn(id);

  test("reads node:crypto's forms, as text, as bytes and as objects", () => {
    const forms = (texts) => texts.filter(Boolean).flatMap((text) => [text, Buffer.from(text)]);
    for (const input of [key.jwk, key.pkcs8Der, ...forms([key.pkcs8, key.sec1, JSON.stringify(key.jwk)])])
      expect(read(input)).toEqual(key.whole);
    for (const input of [key.publicJwk, key.spkiDer, ...forms([key.spki, JSON.stringify(key.publicJwk, null, 2)])])
      expect(read(input)).toEqual(key.half);
  });

  test('writes the bytes that node:crypto does, from raw keys and prepared ones', () => {
    for (const secretKey of [key.secretKey, curve.prepareSecretKey(key.secretKey)]) {
      expect(exportSecretKey(curve, secretKey, 'pem')).toBe(key.pkcs8);
      expect(hex(exportSecretKey(curve, secretKey, 'der'))).toBe(hex(key.pkcs8Der));
      expect(exportSecretKey(curve, secretKey, 'jwk')).toEqual(key.jwk);
    }
    for (const publicKey of [key.publicKey, key.uncompressed ?? key.publicKey, curve.preparePublicKey(key.publicKey)]) {
      expect(exportPublicKey(curve, publicKey, 'pem')).toBe(key.spki);
      expect(hex(exportPublicKey(curve, publicKey, 'der'))).toBe(hex(key.spkiDer));
      expect(exportPublicKey(curve, publicKey, 'jwk')).toEqual(key.publicJwk);
    }
  });

  test('gives fresh arrays and the curve that was passed, and leaves its input alone', () => {
    const input = concat(seeded('before', 7), key.pkcs8Der, seeded('after', 7)).subarray(7, -7);
    const imported = importKey(input, { curves: [curve] });
    expect(imported.curve).toBe(curve);
    expect(hex(input)).toBe(hex(key.pkcs8Der));
    for (const half of [imported.secretKey, imported.publicKey]) expect(half.buffer.byteLength).toBe(half.length);
  });
});

test.each([
  ['p256', { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }],
  ['p384', { name: 'ECDSA', namedCurve: 'P-384', hash: 'SHA-384' }],
  ['p521', { name: 'ECDSA', namedCurve: 'P-521', hash: 'SHA-512' }],
  ['ed25519', { name: 'Ed25519' }],
])('WebCrypto signs and verifies with what is written for %s, and its JWK is read back', async (id, algorithm) => {
  const [curve, key, message, { subtle }] = [getCurve(id), keyOn(id), seeded('message', 40), webcrypto];
  for (const [format, secretFormat, publicFormat] of [
    ['der', 'pkcs8', 'spki'],
    ['jwk', 'jwk', 'jwk'],
  ]) {
    const [secretFile, publicFile] = [
      exportSecretKey(curve, key.secretKey, format),
      exportPublicKey(curve, key.publicKey, format),
    ];
    const secret = await subtle.importKey(secretFormat, secretFile, algorithm, true, ['sign']);
    const open = await subtle.importKey(publicFormat, publicFile, algorithm, true, ['verify']);
    expect(curve.verify(new Uint8Array(await subtle.sign(algorithm, secret, message)), message, key.publicKey)).toBe(
      true,
    );
    expect(await subtle.verify(algorithm, open, curve.sign(message, key.secretKey), message)).toBe(true);
    expect(read(await subtle.exportKey('jwk', secret))).toEqual(key.whole);
  }
});

describe("libsodium's 64 bytes", () => {
  test.each([
    ['any seed', seeded('seed', 32)],
    ['a seed that begins as 64 bytes of PKCS #8 do', pkcs8Of('secp256k1', seeded('key', 32)).subarray(0, 32)],
    ['a seed that begins as PEM does', Buffer.from('-----BEGIN PRIVATE KEY-----\nMC4C')],
  ])('are read, with %s', (_, seed) => {
    const [publicKey, secret] = [Buffer.alloc(32), Buffer.alloc(64)];
    sodium.crypto_sign_seed_keypair(publicKey, secret, Buffer.from(seed));
    expect(read(secret)).toEqual({ id: 'ed25519', publicKey: hex(publicKey), secretKey: hex(seed) });
  });

  test('are not confused with PKCS #8 of that length', () => {
    const { secretKey, whole } = keyOn('secp256k1');
    const file = pkcs8Of('secp256k1', secretKey);
    expect(file).toHaveLength(64);
    expect(read(file)).toEqual(whole);
  });
});

test.each(table)('$id is written under its own names, or not at all', ({ id, row, sample }) => {
  const [curve, { secretKey, publicKey }] = [getCurve(id), sample()];
  const named = { pem: row.oid, der: row.oid, jwk: id in OIDS, openssh: /^(p256|p384|p521|ed25519)$/.test(id) };
  const half = { id, publicKey: hex(publicKey) };
  for (const [format, hasName] of Object.entries(named)) {
    const writers = [[() => exportPublicKey(curve, publicKey, format), half]];
    if (format !== 'openssh')
      writers.push([() => exportSecretKey(curve, secretKey, format), { ...half, secretKey: hex(secretKey) }]);
    for (const [write, expected] of writers) {
      if (hasName) expect(read(write())).toEqual(expected);
      else expectError(write, 'UNSUPPORTED_CURVE', id);
    }
  }
});

test("a custom curve has no name, even with a named one's parameters", () => {
  const { x: Gx, y: Gy } = p256.Point.BASE.toAffine();
  const custom = weierstrass({ ...p256.params, Gx, Gy });
  expectError(() => exportPublicKey(custom, keyOn('p256').publicKey, 'pem'), 'UNSUPPORTED_CURVE', 'no OID');
});

test('arguments are checked', () => {
  const { secretKey, publicKey, spki } = keyOn('p256');
  const destroyed = p256.prepareSecretKey(secretKey);
  destroyed.destroy();
  for (const [call, code, words] of [
    [() => importKey(spki), 'INVALID_ARGUMENT', 'options.curves'],
    [() => importKey(spki, { curves: p256 }), 'INVALID_ARGUMENT', 'options.curves'],
    [() => importKey(spki, { curves: ['p256'] }), 'INVALID_ARGUMENT', 'options.curves[0]'],
    [() => importKey(spki, { curves: [p256], password: 'x' }), 'INVALID_ARGUMENT', 'password'],
    ...[undefined, null, 5, [1], new Set()].map((input) => [() => read(input), 'INVALID_ARGUMENT', 'input']),
    [() => exportPublicKey(schnorr, publicKey, 'pem'), 'INVALID_ARGUMENT', 'curve'],
    [() => exportPublicKey(p256, publicKey), 'INVALID_ARGUMENT', 'format'],
    [() => exportSecretKey(p256, secretKey, 'openssh'), 'INVALID_ARGUMENT', 'format'],
    [() => exportSecretKey(p256, ed25519.prepareSecretKey(secretKey), 'pem'), 'INVALID_ARGUMENT', 'ed25519'],
    [() => exportPublicKey(p256, secretKey, 'pem'), 'INVALID_PUBLIC_KEY', 'publicKey'],
    [() => exportSecretKey(p256, publicKey, 'pem'), 'INVALID_SECRET_KEY', 'secretKey'],
    [() => exportSecretKey(p256, destroyed, 'jwk'), 'KEY_DESTROYED', 'secretKey'],
  ])
    expectError(call, code, words);
});
