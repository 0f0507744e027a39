/** The same bytes as noble and two builds of libsecp256k1. */
import { createRequire } from 'node:module';
import { brainpoolP256r1, brainpoolP384r1, brainpoolP512r1 } from '@noble/curves/misc.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import * as tiny from 'tiny-secp256k1';
import { describe, expect, test } from 'vitest';
import { answering, expectAnswers } from '../../support/answers.ts';
import { concat, hex, range, seeded } from '../../support/bytes.ts';
import { UNHEDGED } from '../../support/samples.ts';
import { subjectsCalled } from '../../support/weierstrass/subjects.ts';

const bindings = createRequire(import.meta.url)('secp256k1/bindings');

const NOBLE = { p256, p384, p521, secp256k1, brainpoolP256r1, brainpoolP384r1, brainpoolP512r1 };

test.each(subjectsCalled(...Object.keys(NOBLE)))('noble on $id', ({ id, curve, sample }) => {
  const noble = NOBLE[id];
  const { secretKey, peerKey } = sample();
  // Its default table takes longer to build than these few calls would save.
  noble.Point.BASE.precompute(2);
  expect(hex(curve.getSharedSecret(secretKey, peerKey))).toBe(hex(noble.getSharedSecret(secretKey, peerKey)));
  const message = seeded('noble', 64);
  for (const options of [
    undefined,
    { format: 'der', lowS: false, prehash: false },
    { format: 'recovered', extraEntropy: seeded('entropy', 32) },
  ]) {
    expect(hex(curve.sign(message, secretKey, { ...UNHEDGED, ...options }))).toBe(
      hex(noble.sign(message, secretKey, options)),
    );
  }
});

describe('libsecp256k1', () => {
  const [{ curve, reference }] = subjectsCalled('secp256k1');
  const options = { prehash: false, format: 'recovered' };
  const inputs = range(16).map((i) => ({
    message: seeded(`digest ${i}`, 32),
    secretKey: reference.secretKeyFrom(seeded(`key ${i}`, 32)),
    extraEntropy: i % 2 ? seeded(`entropy ${i}`, 32) : undefined,
  }));

  test.each([
    [
      'secp256k1/bindings',
      ({ message, secretKey, extraEntropy }) => {
        const { recid, signature } = bindings.ecdsaSign(message, secretKey, { data: extraEntropy });
        return [recid, signature, bindings.publicKeyCreate(secretKey)];
      },
    ],
    [
      'tiny-secp256k1',
      ({ message, secretKey, extraEntropy }) => {
        const { recoveryId, signature } = tiny.signRecoverable(message, secretKey, extraEntropy);
        return [recoveryId, signature, tiny.pointFromScalar(secretKey)];
      },
    ],
  ])('signatures and recovered keys: %s', (_, theirs) => {
    const items = inputs.map((input) => {
      const [id, compact, publicKey] = theirs(input);
      return { ...input, publicKey, signature: concat(Uint8Array.of(id), compact) };
    });
    expectAnswers(curve, 'sign', answering('signature', items), options);
    expectAnswers(curve, 'recover', answering('publicKey', items), options);
  });

  test('DER and shared points', () => {
    for (const { message, secretKey } of inputs) {
      const der = bindings.signatureExport(bindings.ecdsaSign(message, secretKey).signature);
      expect(hex(curve.sign(message, secretKey, { prehash: false, format: 'der' }))).toBe(hex(der));
      const peerKey = bindings.publicKeyCreate(message);
      expect(hex(curve.getSharedSecret(secretKey, peerKey, false))).toBe(
        hex(tiny.pointMultiply(peerKey, secretKey, false)),
      );
    }
  });
});
