import { describe, expect, test } from 'vitest';
import { flipBit, hex, range, seeded, toBytes } from '../support/bytes.ts';
import { extremeNumbers } from '../support/edge-cases.ts';
import { expectError } from '../support/errors.ts';
import { edwardsSubjects, montgomerySubjects, subjects } from '../support/subjects.ts';

/** Checks the single call and the batch. */
function expectSecrets(curve, items, expected): void {
  expect(items.map((item) => hex(curve.deriveSecret(item.secretKey, item.publicKey)))).toEqual(expected.map(hex));
  expect(curve.deriveSecretEach(items).map(hex)).toEqual(expected.map(hex));
}

describe.each(subjects)('$id', ({ curve, form, size, group, reference, badKeys, sample }) => {
  test('refuses each bad public key, and the next call works', () => {
    const { secretKey, peerKey, shared } = sample();
    for (const publicKey of badKeys) {
      expect(reference.deriveSecret(secretKey, publicKey)).toBeNull();
      expect(curve.utils.isValidPublicKey(publicKey)).toBe(false);
      expectError(() => curve.deriveSecret(secretKey, publicKey), 'INVALID_PUBLIC_KEY', 'publicKey');
      expectError(() => curve.preparePublicKey(publicKey), 'INVALID_PUBLIC_KEY', 'publicKey');
      expect(hex(curve.deriveSecret(secretKey, peerKey))).toBe(hex(shared));
    }
    const items = badKeys.map((publicKey) => ({ secretKey, publicKey }));
    expect(curve.deriveSecretEach(items)).toEqual(items.map(() => null));
  });

  test('a key with torsion gives the same secret as the key without', () => {
    const { secretKey } = sample();
    const encode = (point) => (form === 'edwards' ? point.toBytes() : toBytes(group.uOf(point), size));
    const items = group.torsion.map((small) => ({ secretKey, publicKey: encode(group.base(12345n).add(small)) }));
    const expected = items.map(() => reference.deriveSecret(secretKey, items[0].publicKey));
    expectSecrets(curve, items, expected);
    for (const { publicKey } of items) expect(curve.utils.isValidPublicKey(publicKey)).toBe(true);
  });
});

describe.each(montgomerySubjects)('$id', ({ curve, row, size, group, reference, sample }) => {
  const { p, signBit } = group;
  const fromReference = (items) => items.map((item) => reference.deriveSecret(item.secretKey, item.publicKey));

  test('extreme values of u, unreduced ones included', () => {
    const values = [...extremeNumbers(p), ...range(Number(signBit - p)).map((i) => p + BigInt(i))];
    const items = values
      .filter((u) => ![0n, 1n, p - 1n].includes(u % p))
      .map((u, i) => ({ secretKey: sample(i).secretKey, publicKey: toBytes(u, size) }));
    expectSecrets(curve, items, fromReference(items));
    for (const { publicKey } of items) expect(curve.utils.isValidPublicKey(publicKey)).toBe(true);
  });

  test('extreme secret keys', () => {
    const secretKeys = extremeNumbers(2n * signBit).map((k) => toBytes(k, size));
    const publicKeys = secretKeys.map(reference.getPublicKey);
    expect(secretKeys.map((key) => hex(curve.getPublicKey(key)))).toEqual(publicKeys.map(hex));
    expect(curve.getPublicKeyEach(secretKeys).map(hex)).toEqual(publicKeys.map(hex));
    const items = secretKeys.map((secretKey) => ({ secretKey, publicKey: toBytes(row.generator.u, size) }));
    expectSecrets(curve, items, publicKeys);
  });

  // Random inputs never reach the last conditional subtraction of p, so work back from the output.
  test('secrets just above 0 and just below p come out reduced', () => {
    const { secretKey } = sample();
    const inverse = group.Point.Fn.inv(group.modR(group.clamp(secretKey)));
    const wanted = range(48, 2)
      .flatMap((i) => [BigInt(i), p - BigInt(i)])
      .filter((u) => reference.ladder(group.r + 1n, u) === u);
    expect(wanted.length).toBeGreaterThan(3);
    const items = wanted.map((u) => ({ secretKey, publicKey: toBytes(reference.ladder(inverse, u), size) }));
    const expected = wanted.map((u) => toBytes(u, size));
    expectSecrets(curve, items, expected);
  });

  test('ignores the spare bit of u and the clamped bits of the secret key', () => {
    const { secretKey, peerKey, shared } = sample();
    const clamped = [...range(row.clamp.clear_low_bits), ...range(8 * size - row.clamp.top_bit, row.clamp.top_bit)];
    const items = clamped.map((bit) => ({
      secretKey: flipBit(secretKey, bit),
      publicKey: flipBit(peerKey, 8 * size - 1),
    }));
    expectSecrets(curve, items, Array(items.length).fill(shared));
  });
});

describe.each(edwardsSubjects)('$id', ({ curve, size, group, badKeys }) => {
  test('toMontgomery refuses each bad public key', () => {
    for (const key of badKeys) expectError(() => curve.utils.toMontgomery(key), 'INVALID_PUBLIC_KEY', 'publicKey');
  });

  test('any bytes are a public key exactly when they decode to a point that is not small', () => {
    for (const bytes of range(64).map((i) => seeded(`any key ${i}`, size))) {
      const point = group.decode(bytes);
      expect(curve.utils.isValidPublicKey(bytes)).toBe(point?.isSmallOrder() === false);
      if (point) expect(hex(curve.utils.toMontgomery(bytes))).toBe(hex(toBytes(group.uOf(point), size)));
    }
  });
});
