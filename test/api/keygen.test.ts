/** A curve's description, and the calls that draw randomness. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { fromBigEndian, hex, range, seeded, toNumber } from '../support/bytes.ts';
import { isRepresentative } from '../support/depth.ts';
import { expectError } from '../support/errors.ts';
import { subjects } from '../support/subjects.ts';

afterEach(() => vi.unstubAllGlobals());

describe.each(subjects)('$id', ({ curve, row, form, size, reference, badSecrets, sample, byDepth }) => {
  test('describes itself as the table does, and cannot be changed', () => {
    const { id, status, p, r, h, a, b, d, A } = row;
    const coefficients = { edwards: { a, d }, montgomery: { A }, weierstrass: { a, b } };
    expect(curve).toMatchObject({ id, form, status });
    expect(curve.params).toEqual({ p, r, h, ...coefficients[form] });
    expect(curve.lengths).toEqual(reference.lengths);
    for (const part of [curve, curve.params, curve.lengths, curve.utils]) expect(Object.isFrozen(part)).toBe(true);
  });

  test('keygen gives a new, matching pair each time', () => {
    const pairs = range(byDepth(8, 2)).map(() => curve.keygen());
    for (const { secretKey, publicKey } of pairs) expect(hex(publicKey)).toBe(hex(reference.getPublicKey(secretKey)));
    const secretKeys = [
      ...pairs.map(({ secretKey }) => secretKey),
      ...range(8).map(() => curve.utils.randomSecretKey()),
    ];
    expect(new Set(secretKeys.map(hex)).size).toBe(secretKeys.length);
  });

  if (form !== 'edwards' && !row.clamp) {
    const numberOf = form === 'weierstrass' ? fromBigEndian : toNumber;

    test('secret keys are spread over 1 to r - 1', () => {
      const keys = range(200).map(() => numberOf(curve.utils.randomSecretKey()));
      expect(new Set(keys.map((k) => (4n * k) / row.r))).toEqual(new Set([0n, 1n, 2n, 3n]));
    });
  } else {
    test('every byte of a secret key comes from getRandomValues', () => {
      vi.stubGlobal('crypto', { getRandomValues: (bytes: Uint8Array) => bytes.fill(0x5a) });
      expect([curve.keygen().secretKey, curve.utils.randomSecretKey()].map(hex)).toEqual(
        Array(2).fill('5a'.repeat(size)),
      );
    });
  }

  test.each(badSecrets)('a secret key is valid even if the first draw is bad key %#', (bad) => {
    for (const draw of [curve.utils.randomSecretKey, () => curve.keygen().secretKey]) {
      let draws = 0;
      const getRandomValues = (bytes: Uint8Array) => {
        bytes.set(draws++ ? seeded(`draw ${draws}`, bytes.length) : bad);
        return bytes;
      };
      vi.stubGlobal('crypto', { getRandomValues });
      expect(reference.scalarsOf(draw())).not.toBeNull();
    }
  });

  if (!isRepresentative(row)) return;

  const failing = {
    getRandomValues() {
      throw new Error('no entropy');
    },
  };

  test.each([undefined, {}, failing])('with crypto as %o, only the calls that need randomness fail', (crypto) => {
    const { secretKey, message, fixed, signature } = sample();
    vi.stubGlobal('crypto', crypto);
    expectError(() => curve.keygen(), 'NO_RANDOMNESS');
    expectError(() => curve.utils.randomSecretKey(), 'NO_RANDOMNESS');
    if (fixed.random) {
      expectError(() => curve.sign(message, secretKey), 'NO_RANDOMNESS');
      expectError(() => curve.signEach([{ message, secretKey }]), 'NO_RANDOMNESS');
    }
    expect(hex(curve.sign(message, secretKey, fixed))).toBe(hex(signature));
  });
});
