/** An error's advice must be the one that works. */
import { generateKeyPairSync } from 'node:crypto';
import { ed25519, p256, schnorr, x25519 } from 'curvelanes';
import { importKey } from 'curvelanes/keys';
import { sm2dsa } from 'curvelanes/sm2';
import { describe, expect, test } from 'vitest';
import { concat, seeded } from '../../support/bytes.ts';
import { expectError, expectRejection } from '../../support/errors.ts';

const hello = Buffer.from('hello');
const secretKey = seeded('advice', 32);

describe('in place of bytes', () => {
  const { publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });

  test.each([
    ['a KeyObject', publicKey],
    ['a JWK', publicKey.export({ format: 'jwk' })],
    ['a PEM', publicKey.export({ format: 'pem', type: 'spki' })],
  ])('%s is sent to importKey, which reads it', (_, key) => {
    const { message } = expectError(() => p256.verify(hello, hello, key), 'INVALID_ARGUMENT', 'importKey');
    expect(message).not.toMatch(/wrap|TextEncoder/);
    expect(importKey(key, { curves: [p256] }).publicKey).toHaveLength(33);
  });

  test('a key pair is told which half to pass', () => {
    expectError(() => p256.sign(hello, p256.keygen()), 'INVALID_ARGUMENT', 'pass its .secretKey');
    expectError(() => x25519.deriveSecret(secretKey, x25519.keygen()), 'INVALID_ARGUMENT', 'pass its .publicKey');
  });

  test.each([
    ['an ArrayBuffer', new ArrayBuffer(5), 'wrap it'],
    ['an array', [1, 2], 'wrap it'],
    ['a Blob', new Blob(['hello']), 'get its bytes'],
    ['a DataView', new DataView(new ArrayBuffer(5)), 'get its bytes'],
    ['a promise', Promise.resolve(hello), 'await it'],
    ['a string', 'hello', 'TextEncoder'],
  ])('%s as a message gets its own advice', (_, message, advice) => {
    expectError(() => ed25519.sign(message, secretKey), 'INVALID_ARGUMENT', advice);
  });
});

test("Signal's key is told to drop its first byte, and is not sent elsewhere", () => {
  const key = concat(Uint8Array.of(5), x25519.getPublicKey(secretKey));
  const { message } = expectError(() => x25519.deriveSecret(secretKey, key), 'INVALID_PUBLIC_KEY', 'drop a first byte');
  expect(message).not.toContain('importKey');
});

describe.each([p256, schnorr, sm2dsa, ed25519, x25519])('$id', (curve) => {
  test('swapped arguments of sign get both lengths and the order', async () => {
    const { message } = expectError(() => curve.sign(secretKey, hello), 'INVALID_SECRET_KEY', '32 bytes, but is 5');
    expect(message).toContain('sign(message, secretKey)');
    expect(message).not.toMatch(/pad|importKey/);
    await expectRejection(curve.signAsync(secretKey, hello), 'INVALID_SECRET_KEY', message);
    expectError(() => curve.sign(curve.prepareSecretKey(secretKey), secretKey), 'INVALID_ARGUMENT', 'order of the');
  });

  test('only a number that is a byte or two short is told to pad', () => {
    const padded = [0, 29, 30, 31, 33, 64].filter((length) =>
      expectError(() => curve.sign(hello, seeded('key', length)), 'INVALID_SECRET_KEY').message.includes('pad'),
    );
    expect(padded).toEqual(curve === ed25519 || curve === x25519 ? [] : [30, 31]);
  });
});

test.each([p256, schnorr, sm2dsa])('a key of $id that is out of range is not told to pad', (curve) => {
  const { message } = expectError(() => curve.sign(hello, new Uint8Array(32)), 'INVALID_SECRET_KEY', 'from 1 to r');
  expect(message).not.toContain('pad');
});
