import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { hex } from '../support/bytes.ts';
import { isRepresentative } from '../support/depth.ts';
import { expectError } from '../support/errors.ts';
import { edwardsSubjects, subjects } from '../support/subjects.ts';

describe.each(subjects)('$id', ({ id, curve, family, sample, samples, byDepth }) => {
  const { secretKey, publicKey, peerKey, message, signature, fixed } = sample();

  const usesOfSecret = (key) => [
    () => curve.getPublicKey(key),
    () => curve.deriveSecret(key, peerKey),
    () => curve.sign(message, key),
    () => curve.getPublicKeyEach([secretKey, key]),
    () => curve.deriveSecretEach([{ secretKey: key, publicKey }]),
    () => curve.signEach([{ message, secretKey: key }]),
  ];
  const usesOfPublic = (key) => [
    () => curve.deriveSecret(secretKey, key),
    () => curve.verify(signature, message, key),
    () => curve.deriveSecretEach([{ secretKey, publicKey: key }]),
    () => curve.verifyEach([{ signature, message, publicKey: key }]),
  ];

  test.each([undefined, { precompute: false }, { precompute: true }])('give the right answers with %o', (options) => {
    for (const item of samples(byDepth(12, 2, 1))) {
      const secret = curve.prepareSecretKey(item.secretKey);
      const [own, peer] = [item.publicKey, item.peerKey].map((bytes) => curve.preparePublicKey(bytes, options));
      expect([secret.publicKey, curve.getPublicKey(secret), own.toBytes()].map(hex)).toEqual(
        Array(3).fill(hex(item.publicKey)),
      );
      expect(hex(secret.exportBytes())).toBe(hex(item.secretKey));
      expect(hex(curve.deriveSecret(secret, peer))).toBe(hex(item.shared));
      expect(hex(curve.sign(item.message, secret, item.fixed))).toBe(hex(item.signature));
      expect([own, peer].map((key) => curve.verify(item.signature, item.message, key))).toEqual([true, false]);
    }
  });

  if (!isRepresentative({ id })) return;

  test('share no memory with what they were given or what they give', () => {
    const given = [Buffer.from(secretKey), Buffer.from(publicKey)];
    const [secret, shown] = [curve.prepareSecretKey(given[0]), curve.preparePublicKey(given[1])];
    const taken = [secret.exportBytes(), secret.publicKey, shown.toBytes(), curve.getPublicKey(secret)];
    for (const bytes of [...given, ...taken, ...curve.getPublicKeyEach([secret])]) bytes.fill(0);
    expect([secret.exportBytes(), secret.publicKey].map(hex)).toEqual([secretKey, publicKey].map(hex));
    expect(hex(curve.sign(message, secret, fixed))).toBe(hex(signature));
    expect(curve.verify(signature, message, shown)).toBe(true);
  });

  test('a secret key shows nothing of itself in logs, JSON or clones', () => {
    const views = (key) => [
      JSON.stringify({ key }),
      `${key}`,
      inspect(key),
      inspect(key, { showHidden: true, customInspect: false, depth: null }),
      inspect(structuredClone(key)),
      inspect({ ...key }),
    ];
    const [first, second] = samples(2).map((item) => views(curve.prepareSecretKey(item.secretKey)));
    expect(first).toEqual(second);
    for (const view of first.slice(0, 3)) expect(view).toContain('redacted');
  });

  test('a destroyed key is refused everywhere, and its source and its twin are untouched', () => {
    const bytes = secretKey.slice();
    const [key, twin] = [bytes, bytes].map((source) => curve.prepareSecretKey(source));
    key.destroy();
    key.destroy();
    for (const use of [...usesOfSecret(key), () => key.exportBytes()]) expectError(use, 'KEY_DESTROYED');
    expect(hex(bytes)).toBe(hex(secretKey));
    expect(hex(curve.sign(message, twin, fixed))).toBe(hex(signature));
  });

  const others = subjects.filter((other) => other.id !== id && (other.family === family || isRepresentative(other)));

  test.each(others)('keys prepared for $id are refused', (other) => {
    const uses = [
      ...usesOfSecret(other.curve.prepareSecretKey(other.sample().secretKey)),
      ...usesOfPublic(other.curve.preparePublicKey(other.sample().publicKey)),
    ];
    for (const use of uses) expectError(use, 'INVALID_ARGUMENT', other.id);
  });

  test('a secret key is not a public key, nor the reverse, nor is an heir of either', () => {
    const [secret, shown] = [curve.prepareSecretKey(secretKey), curve.preparePublicKey(publicKey)];
    const uses = [
      ...[shown, Object.create(secret)].flatMap(usesOfSecret),
      ...[secret, Object.create(shown)].flatMap(usesOfPublic),
    ];
    for (const use of uses) expectError(use, 'INVALID_ARGUMENT');
  });
});

describe.each(edwardsSubjects.filter(({ reference }) => reference.toMontgomery))('$id', ({ id, curve, sample }) => {
  test('prepared keys convert to the Montgomery curve', () => {
    const { reference } = subjects.find(({ row }) => row.form === 'montgomery' && row.partner.id === id);
    const { secretKey, peerKey, shared } = sample();
    const converted = [
      curve.utils.toMontgomerySecret(curve.prepareSecretKey(secretKey)),
      curve.utils.toMontgomery(curve.preparePublicKey(peerKey)),
    ];
    expect(hex(reference.deriveSecret(...converted))).toBe(hex(shared));
  });
});
