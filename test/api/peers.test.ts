/** Seeded differential tests against node:crypto, libsodium and noble. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { flipBit, hex } from '../support/bytes.ts';
import { peersWith } from '../support/peers.ts';
import { anyMessage, bytesOfLength, forAll } from '../support/properties.ts';
import { littleEndianSubjects } from '../support/subjects.ts';

describe.each(littleEndianSubjects)('$id', ({ id, curve, form, size, reference, samples, byDepth }) => {
  const key = bytesOfLength(size);
  const forSome = (arbitraries, check) => forAll(arbitraries, check, byDepth(30, 4));
  const against = (call: string, title: string, check) =>
    test.each(peersWith(id, call))(`${title}: %s`, (_, peer) => check(peer));

  test('keys, secrets and signatures: the reference', () => {
    for (const { secretKey, publicKey, peerKey, shared, message, fixed, signature } of samples(byDepth(37, 5))) {
      expect(hex(curve.getPublicKey(secretKey))).toBe(hex(publicKey));
      expect(hex(curve.deriveSecret(secretKey, peerKey))).toBe(hex(shared));
      expect(hex(curve.sign(message, secretKey, fixed))).toBe(hex(signature));
      expect(curve.verify(signature, message, publicKey)).toBe(true);
    }
  });

  against('getPublicKey', 'public keys', (peer) =>
    forSome([key], (secretKey) => {
      expect(hex(curve.getPublicKey(secretKey))).toBe(hex(peer.getPublicKey(secretKey)));
    }),
  );

  // Any bytes are a u: half are on the twist, and half have the spare bit set.
  const publicKeys = form === 'montgomery' ? key : key.map(reference.getPublicKey);
  against('deriveSecret', 'shared secrets', (peer) =>
    forSome([key, publicKeys], (secretKey, publicKey) => {
      expect(hex(curve.deriveSecret(secretKey, publicKey))).toBe(hex(peer.deriveSecret(secretKey, publicKey)));
    }),
  );

  against('toMontgomery', 'Montgomery keys', (peer) =>
    forSome([key], (secretKey) => {
      const publicKey = peer.getPublicKey(secretKey);
      expect(hex(curve.utils.toMontgomery(publicKey))).toBe(hex(peer.toMontgomery(publicKey)));
      expect(hex(curve.utils.toMontgomerySecret(secretKey))).toBe(hex(peer.toMontgomerySecret(secretKey)));
    }),
  );

  against('sign', 'signatures', (peer) =>
    forSome([key, anyMessage], (secretKey, message) => {
      const signature = peer.sign(message, secretKey);
      expect(hex(curve.sign(message, secretKey))).toBe(hex(signature));
      expect(curve.verify(signature, message, peer.getPublicKey(secretKey))).toBe(true);
    }),
  );

  against('verify', 'verdicts with one bit changed', (peer) =>
    forSome([key, key, fc.nat(2), fc.nat(16 * size - 1)], (secretKey, message, part, bit) => {
      const given = [peer.sign(message, secretKey), message, peer.getPublicKey(secretKey)];
      given[part] = flipBit(given[part], bit % (8 * given[part].length));
      expect(curve.verify(...given)).toBe(peer.verify(...given));
    }),
  );

  const variant = fc.record({
    ph: fc.boolean(),
    context: fc.option(fc.uint8Array({ minLength: 1, maxLength: 255, size: 'max' }), { nil: undefined }),
  });
  against('signVariant', 'signatures with ph and context', (peer) =>
    forSome([key, anyMessage, variant], (secretKey, message, options) => {
      const signature = peer.signVariant(message, secretKey, options);
      expect(hex(curve.sign(message, secretKey, options))).toBe(hex(signature));
      expect(curve.verify(signature, message, peer.getPublicKey(secretKey), options)).toBe(true);
    }),
  );
});
