import { describe, expect, test } from 'vitest';
import { flipBit, hex, range, seeded, toBytes, toNumber } from '../support/bytes.ts';
import { extremeNumbers, spareBits } from '../support/edge-cases.ts';
import { expectError } from '../support/errors.ts';
import { primeField } from '../support/reference/field.ts';
import { bitsOf } from '../support/reference/group.ts';
import { edwardsSubjects, littleEndianSubjects, montgomerySubjects } from '../support/subjects.ts';
import { nonEmpty } from '../support/suites.ts';
import { multiplesOn } from '../support/vectors.ts';

/** Checks the single call and the batch. */
function expectSecrets(curve, items, expected): void {
  expect(nonEmpty(items).map((item) => hex(curve.deriveSecret(item.secretKey, item.publicKey)))).toEqual(
    expected.map(hex),
  );
  expect(curve.deriveSecretEach(items).map(hex)).toEqual(expected.map(hex));
}

describe.each(littleEndianSubjects)('$id', ({ curve, form, size, group, reference, badKeys, sample, some }) => {
  test('refuses each bad public key, and the next call works', () => {
    const { secretKey, peerKey, shared } = sample();
    for (const publicKey of badKeys) {
      expect([reference.isValidPublicKey(publicKey), curve.utils.isValidPublicKey(publicKey)]).toEqual([false, false]);
      expectError(() => curve.preparePublicKey(publicKey), 'INVALID_PUBLIC_KEY', 'publicKey');
    }
    for (const publicKey of some(badKeys, 4)) {
      expectError(() => curve.deriveSecret(secretKey, publicKey), 'INVALID_PUBLIC_KEY', 'publicKey');
      expect(hex(curve.deriveSecret(secretKey, peerKey))).toBe(hex(shared));
    }
    const items = badKeys.map((publicKey) => ({ secretKey, publicKey }));
    expect(curve.deriveSecretEach(items)).toEqual(items.map(() => null));
  });

  test('a key with torsion gives the same secret as the key without', () => {
    const { secretKey } = sample();
    const encode = (point) => (form === 'edwards' ? point.toBytes() : toBytes(group.uOf(point), size));
    const items = group.torsion.map((small) => ({ secretKey, publicKey: encode(group.base(12345n).add(small)) }));
    expectSecrets(curve, items, Array(items.length).fill(reference.deriveSecret(secretKey, items[0].publicKey)));
    for (const { publicKey } of items) expect(curve.utils.isValidPublicKey(publicKey)).toBe(true);
  });
});

describe.each(montgomerySubjects)('$id', ({ id, curve, row, size, reference, badSecrets, sample, some, byDepth }) => {
  const { p, r, h } = row;
  const top = 1n << BigInt(bitsOf(p));
  const fromReference = (items) => items.map((item) => reference.deriveSecret(item.secretKey, item.publicKey));

  test('extreme values of u, unreduced ones included', () => {
    const values = [...extremeNumbers(p), ...range(19).map((i) => p + BigInt(i))];
    const usable = values.filter((u) => u < top && ![0n, 1n, p - 1n].includes(u % p));
    const items = [...some(usable, 4), top - 1n].map((u, i) => ({
      secretKey: sample(i).secretKey,
      publicKey: toBytes(u, size),
    }));
    expectSecrets(curve, items, fromReference(items));
    for (const { publicKey } of items) expect(curve.utils.isValidPublicKey(publicKey)).toBe(true);
  });

  test('extreme secret keys', () => {
    const [least, bound] = row.clamp ? [0n, 1n << BigInt(8 * size)] : [1n, r];
    const values = [least, bound - 1n, ...some(extremeNumbers(bound), 6).filter((k) => k > 0n)];
    const secretKeys = values.map((k) => toBytes(k, size));
    const publicKeys = secretKeys.map(reference.getPublicKey);
    expect(secretKeys.map((key) => hex(curve.getPublicKey(key)))).toEqual(publicKeys.map(hex));
    expect(curve.getPublicKeyEach(secretKeys).map(hex)).toEqual(publicKeys.map(hex));
    const items = secretKeys.map((secretKey) => ({ secretKey, publicKey: toBytes(row.generator.u, size) }));
    expectSecrets(curve, items, publicKeys);
  });

  // Random inputs never reach the last conditional subtraction of p, so work back from the output.
  test.each([
    ['above 0', (i: number) => BigInt(i)],
    ['below p', (i: number) => p - BigInt(i)],
  ])('secrets just %s come out reduced', (_, uAt) => {
    const { secretKey } = sample();
    const wanted = [];
    for (let i = 2; wanted.length < byDepth(4, 1); i++) {
      if (reference.ladder(r + 1n, uAt(i)) === uAt(i)) wanted.push(uAt(i));
    }
    const inverse = primeField(r).div(1n, reference.scalarsOf(secretKey).exchange);
    const items = wanted.map((u) => ({ secretKey, publicKey: toBytes(reference.ladder(inverse, u), size) }));
    const expected = wanted.map((u) => toBytes(u, size));
    expectSecrets(curve, items, expected);
  });

  test('ignores any spare bits of u and clamped bits of the secret key', () => {
    const { secretKey, peerKey, shared } = sample();
    const clamped = row.clamp ? [...range(bitsOf(h) - 1), bitsOf(p) - 1, ...spareBits(p)] : [];
    const items = [
      { secretKey, publicKey: peerKey },
      ...clamped.map((bit) => ({ secretKey: flipBit(secretKey, bit), publicKey: peerKey })),
      ...spareBits(p).map((bit) => ({ secretKey, publicKey: flipBit(peerKey, bit) })),
    ];
    expectSecrets(curve, items, Array(items.length).fill(shared));
  });

  test.each(badSecrets)('refuses bad secret key %# in every call, whatever the public key', (secretKey) => {
    const { peerKey, message } = sample();
    expect([reference.scalarsOf(secretKey), curve.utils.isValidSecretKey(secretKey)]).toEqual([null, false]);
    for (const call of [
      () => curve.getPublicKey(secretKey),
      () => curve.prepareSecretKey(secretKey),
      () => curve.deriveSecret(secretKey, peerKey),
      () => curve.deriveSecret(secretKey, new Uint8Array(size)),
      () => curve.sign(message, secretKey),
    ]) {
      expectError(call, 'INVALID_SECRET_KEY', 'secretKey');
    }
    const item = { secretKey, publicKey: peerKey, message };
    const results = [curve.getPublicKeyEach([secretKey]), curve.deriveSecretEach([item]), curve.signEach([item])];
    expect(results).toEqual([[null], [null], [null]]);
  });

  if (row.clamp) return;

  test("the secret key for which 3r + k is a multiple of the twist's order fails on the twist only", () => {
    const twistOrder = (p + 1n) / 2n - r;
    const secretKey = toBytes(3n * (twistOrder - r), size);
    const onTwist = toBytes(BigInt(multiplesOn(id).twist[0].P), size);
    expectError(() => curve.deriveSecret(secretKey, onTwist), 'INVALID_PUBLIC_KEY');
    const items = [onTwist, sample().peerKey].map((publicKey) => ({ secretKey, publicKey }));
    expect(curve.deriveSecretEach(items).map(hex)).toEqual(fromReference(items).map(hex));
  });
});

describe.each(edwardsSubjects)('$id', ({ curve, size, group, reference, badKeys, byDepth }) => {
  const { F, signBit } = group;
  /** With y reduced, since random padding would spoil almost all of them. */
  const anyKeys = range(byDepth(64, 8)).map((i) => {
    const number = toNumber(seeded(`any key ${i}`, size));
    return toBytes(F.toNumber(F.fromNumber(number % signBit)) + (number & signBit), size);
  });

  test('any y is a public key exactly when it decodes to a point that is not small', () => {
    expect(anyKeys.map(curve.utils.isValidPublicKey)).toEqual(anyKeys.map(reference.isValidPublicKey));
  });

  if (!reference.toMontgomery) {
    test('has no conversions to a Montgomery curve', () => {
      expect(Object.keys(curve.utils).sort()).toEqual(['isValidPublicKey', 'isValidSecretKey', 'randomSecretKey']);
    });
    return;
  }

  test('toMontgomery maps each valid public key, and refuses each bad one', () => {
    for (const key of nonEmpty(anyKeys.filter(reference.isValidPublicKey))) {
      expect(hex(curve.utils.toMontgomery(key))).toBe(hex(reference.toMontgomery(key)));
    }
    for (const key of badKeys) expectError(() => curve.utils.toMontgomery(key), 'INVALID_PUBLIC_KEY', 'publicKey');
  });
});
