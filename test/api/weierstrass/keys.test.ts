/** Keys and ECDH on every Weierstrass curve. */
import { describe, expect, test } from 'vitest';
import { answering, outcomeOf } from '../../support/answers.ts';
import { concat, fromBigEndian, hex } from '../../support/bytes.ts';
import { rarePoints } from '../../support/weierstrass/points.ts';
import {
  edgeScalars,
  endomorphismScalars,
  highDigitScalars,
  lowDigitScalars,
  patternScalars,
} from '../../support/weierstrass/scalars.ts';
import { weierstrassSubjects } from '../../support/weierstrass/subjects.ts';

describe.each(weierstrassSubjects)('$id', (subject) => {
  const { curve, row, group, badKeys, badSecrets, sample, samples, few, check } = subject;
  const { G, Fp, Fr, base, multiply, encode, decode } = group;
  const uncompressed = (key: Uint8Array) => encode(decode(key), false);

  test('public keys and secrets, from either encoding, raw or prepared', () => {
    const items = few(samples(3), 1);
    check('getPublicKey', answering('publicKey', items));
    for (const secretKey of [items[0].secretKey, curve.prepareSecretKey(items[0].secretKey)]) {
      check('getPublicKey', [{ secretKey, answer: uncompressed(items[0].publicKey) }], {
        compressed: false,
      });
    }
    const agreements = items.flatMap(({ secretKey, peerKey, shared }) => {
      const prepared = curve.preparePublicKey(uncompressed(peerKey));
      expect(hex(prepared.toBytes())).toBe(hex(peerKey));
      return [peerKey, uncompressed(peerKey), prepared].map((publicKey) => ({ secretKey, publicKey, answer: shared }));
    });
    check('deriveSecret', agreements);
  });

  test('scalars that would make an addition exceptional', () => {
    const others = [...few(edgeScalars(group), 3), ...few(patternScalars(group), 1)];
    const fixed = [...highDigitScalars(group), ...others].map((k) => ({
      name: k,
      secretKey: Fr.toBytes(k),
      answer: encode(base(k), false),
    }));
    check('getPublicKey', fixed, { compressed: false });
    const variable = [...lowDigitScalars(group), ...endomorphismScalars(group, row.glv), ...others].map((k) => ({
      name: k,
      secretKey: Fr.toBytes(k),
      publicKey: encode(G, false),
      answer: Fp.toBytes(base(k).x),
    }));
    check('deriveSecret', variable);
  });

  // Random inputs reach neither a zero x nor the last subtraction of p, so work back from the output.
  test('points with a coordinate just above 0 or just below p, as the key and as the secret', () => {
    const { secretKey } = sample();
    const k = fromBigEndian(secretKey);
    const giving = rarePoints(group).map((P) => [multiply(Fr.invert(k), P), P]);
    const taking = few(rarePoints(group), 1).map((P) => [P, multiply(k, P)]);
    const items = [...giving.slice(0, 2), ...taking].map(([peer, shared]) => ({
      secretKey,
      publicKey: encode(peer),
      answer: Fp.toBytes(shared.x),
    }));
    check('deriveSecret', items);
    for (const [peer, shared] of few(giving, 2)) {
      expect(hex(curve.getSharedSecret(secretKey, encode(peer, false), false))).toBe(hex(encode(shared, false)));
    }
  });

  test('getSharedSecret gives the compressed point by default', () => {
    for (const { secretKey, peerKey } of few(samples(3), 1)) {
      const expected = encode(multiply(fromBigEndian(secretKey), decode(peerKey)));
      expect(hex(curve.getSharedSecret(secretKey, peerKey))).toBe(hex(expected));
    }
  });

  test('refuses off-curve, twist, small, mixed, unreduced and mistagged points, and the identity', () => {
    const { secretKey, peerKey, shared } = sample();
    const good = { secretKey, publicKey: peerKey, answer: shared };
    const items = few(badKeys, 3).map((publicKey) => ({
      name: hex(publicKey),
      secretKey,
      publicKey,
      answer: 'INVALID_PUBLIC_KEY',
    }));
    check('deriveSecret', [...items, good]);

    const uses = [curve.preparePublicKey, curve.Point.fromBytes];
    const accepted = (key) =>
      decode(key) ||
      curve.utils.isValidPublicKey(key) ||
      uses.some((use) => outcomeOf(() => use(key)) !== 'INVALID_PUBLIC_KEY');
    expect(badKeys.filter(accepted).map(hex)).toEqual([]);
    expect(outcomeOf(() => curve.getSharedSecret(secretKey, badKeys[0]))).toBe('INVALID_PUBLIC_KEY');
    expect([peerKey, uncompressed(peerKey)].map((key) => curve.utils.isValidPublicKey(key))).toEqual([true, true]);
  });

  test('refuses a secret key out of range, or not the width of r', () => {
    const good = sample();
    const secretKeys = [...badSecrets, good.secretKey.slice(1), concat(Uint8Array.of(0), good.secretKey)];
    const bad = few(secretKeys, 1).map((secretKey) => ({ ...good, secretKey, answer: 'INVALID_SECRET_KEY' }));
    check('getPublicKey', [...bad, { ...good, answer: good.publicKey }]);
    check('sign', [...bad, { ...good, answer: good.signature }]);
    check('deriveSecret', [...bad, { ...good, publicKey: good.peerKey, answer: good.shared }]);
    for (const secretKey of secretKeys) {
      expect(curve.utils.isValidSecretKey(secretKey)).toBe(false);
      expect(outcomeOf(() => curve.prepareSecretKey(secretKey))).toBe('INVALID_SECRET_KEY');
    }
    expect(outcomeOf(() => curve.getSharedSecret(badSecrets[1], good.peerKey))).toBe('INVALID_SECRET_KEY');
    expect([1n, group.r - 1n].map((k) => curve.utils.isValidSecretKey(Fr.toBytes(k)))).toEqual([true, true]);
  });
});
