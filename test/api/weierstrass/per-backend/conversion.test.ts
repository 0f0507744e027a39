/** Signatures as key services make them and as Ethereum wants them; other spellings of a hash; and a short secret key. */
import { createPrivateKey, sign } from 'node:crypto';
import { schnorr } from 'curvelanes';
import { weierstrass } from 'curvelanes/custom';
import { describe, expect, test } from 'vitest';
import { expectAnswers } from '../../../support/answers.ts';
import { concat, flipBit, fromBigEndian, hex, range } from '../../../support/bytes.ts';
import { expectError } from '../../../support/errors.ts';
import { UNHEDGED } from '../../../support/samples.ts';
import { pointFrom } from '../../../support/weierstrass/points.ts';
import { constructions } from '../../../support/weierstrass/signatures.ts';
import { subjectsCalled } from '../../../support/weierstrass/subjects.ts';

describe.each(subjectsCalled('secp256k1', 'p256', 'p521'))('$id', ({ curve, group, reference, sample }) => {
  const { write, lower, mirror } = reference;
  const rsv = (parts, offset = 27) => concat(write(parts), Uint8Array.of(offset + parts.id));
  const signed = range(4).map((i) => {
    const { message, secretKey, publicKey } = sample(i);
    return { message, secretKey, publicKey, parts: reference.signatureOf(message, secretKey) };
  });
  const [{ message, secretKey, publicKey, parts }] = signed;

  test('rsv is written with a v of 27 or 28, and read with 0 or 1 too', () => {
    const format = { format: 'rsv' };
    expectAnswers(
      curve,
      'sign',
      signed.map((item) => ({ ...item, answer: rsv(item.parts) })),
      format,
    );
    const items = (offsets, answer) =>
      signed.flatMap((item) =>
        offsets.map((offset) => ({ ...item, signature: rsv(item.parts, offset), answer: answer(item) })),
      );
    const bad = [2, 25, 29, 35, 54];
    expectAnswers(curve, 'verify', [...items([0, 27], () => true), ...items(bad, () => false)], format);
    expectAnswers(
      curve,
      'recover',
      [...items([0, 27], (item) => item.publicKey), ...items(bad, () => 'INVALID_SIGNATURE')],
      format,
    );
    expectError(() => curve.recoverPublicKey(rsv(parts, 37), message, format), 'INVALID_SIGNATURE', '27 or 28');
    expect(curve.verify(rsv({ ...parts, id: parts.id ^ 1 }), message, publicKey, format)).toBe(false);
  });

  test('recovery gives an uncompressed key if asked', async () => {
    const [signature, answer] = [write(parts, 'recovered'), reference.getPublicKey(secretKey, false)];
    const options = { compressed: false };
    expectAnswers(curve, 'recover', [{ signature, message, answer }], options);
    const later = [
      curve.recoverPublicKeyAsync(signature, message, options),
      curve.recoverPublicKeyAsync(signature, message),
    ];
    expect(await Promise.all(later)).toEqual([answer, publicKey]);
    expect(await curve.recoverEachAsync([{ signature, message }], options)).toEqual([answer]);
    expectError(() => curve.verify(signature, message, publicKey, options), 'INVALID_ARGUMENT', 'compressed');
  });

  test('conversion finds the id from either s, and lowers s for rsv alone', () => {
    for (const { message, publicKey, parts } of signed) {
      for (const given of [parts, mirror(parts)]) {
        const convert = (from, more) =>
          hex(curve.convertSignature(write(given, from), { from, message, publicKey, ...more }));
        for (const from of ['der', 'compact', 'recovered']) {
          expect(convert(from, { to: 'rsv' })).toBe(hex(rsv(lower(given))));
          expect(convert(from, { to: 'recovered' })).toBe(hex(write(given, 'recovered')));
        }
        expect(convert('der', { to: 'rsv', lowS: false })).toBe(hex(rsv(given)));
        expect(convert('der', { to: 'recovered', lowS: true })).toBe(hex(write(lower(given), 'recovered')));
        expect(hex(curve.convertSignature(rsv(given), { from: 'rsv', to: 'recovered' }))).toBe(
          hex(write(given, 'recovered')),
        );
      }
    }
  });

  test("conversion refuses another's signature, and names a bad argument", () => {
    const convert = (more) => () =>
      curve.convertSignature(write(parts, 'der'), { from: 'der', to: 'rsv', message, publicKey, ...more });
    for (const more of [
      { publicKey: signed[1].publicKey },
      { message: concat(message, message, Uint8Array.of(1)) },
      { hash: 'sha224' },
    ])
      expectError(convert(more), 'INVALID_SIGNATURE', 'options.publicKey');
    expectError(convert({ publicKey: flipBit(publicKey, 7) }), 'INVALID_PUBLIC_KEY');
    expectError(convert({ publicKey: undefined }), 'INVALID_ARGUMENT', 'message and publicKey');
    expectError(convert({ message: new Uint8Array(5), prehash: false }), 'INVALID_ARGUMENT', 'digest');
    expect(convert({ publicKey: curve.preparePublicKey(publicKey) })()).toEqual(rsv(parts));
  });

  test('conversion takes each half from 1 to r - 1, and no other', () => {
    const width = curve.lengths.secretKey;
    const convert = (given) => () => curve.convertSignature(write(given), { from: 'compact', to: 'der' });
    const top = 1n << BigInt(8 * width - 8);
    for (const half of ['r', 's']) {
      for (const value of [1n, 256n, top, group.r - 256n, group.r - 1n]) {
        const given = { r: 1n, s: 1n, [half]: value };
        expect(hex(convert(given)())).toBe(hex(write(given, 'der')));
      }
      for (const value of [0n, group.r, group.r + 1n, group.r + 256n, 256n * top - 1n])
        expectError(convert({ r: 1n, s: 1n, [half]: value }), 'INVALID_SIGNATURE', 'from 1 to r - 1');
    }
  });

  test('an id above 1 is found, and does not fit rsv', () => {
    const { parts, message, Q } = constructions(group, reference).at(pointFrom(group, group.r + 1n), 5n);
    const options = { from: 'compact', message, publicKey: group.encode(Q), prehash: false };
    expect(parts.id).toBeGreaterThan(1);
    expect(hex(curve.convertSignature(write(parts), { ...options, to: 'recovered' }))).toBe(
      hex(write(parts, 'recovered')),
    );
    expectError(() => curve.convertSignature(write(parts), { ...options, to: 'rsv' }), 'INVALID_SIGNATURE', 'above 1');
  });

  test("a hash may have WebCrypto's name, in any letter case", () => {
    for (const bits of [224, 256, 384, 512]) {
      const expected = reference.sign(message, secretKey, { hash: `sha${bits}` });
      for (const hash of [`SHA-${bits}`, `sha-${bits}`, `Sha${bits}`]) {
        expect(hex(curve.sign(message, secretKey, { ...UNHEDGED, hash }))).toBe(hex(expected));
        expect(curve.verify(expected, message, publicKey, { hash })).toBe(true);
      }
    }
    for (const hash of ['SHA-1', 'SHA3-256', 'SHA--256'])
      expectError(() => curve.sign(message, secretKey, { hash }), 'INVALID_ARGUMENT', 'hash');
  });

  test('a secret key that lacks its leading zero is told to pad, and not to make another', () => {
    const short = secretKey.subarray(1);
    for (const call of [curve.getPublicKey, curve.prepareSecretKey, (key) => curve.sign(message, key)])
      expect(expectError(() => call(short), 'INVALID_SECRET_KEY', 'leading zeros').message).not.toContain('keygen');
    expectError(() => schnorr.getPublicKey(secretKey.subarray(-31)), 'INVALID_SECRET_KEY', 'leading zeros');
  });
});

const [koblitz, withCofactor] = subjectsCalled('secp256k1', 'wei25519');

test("node:crypto's DER becomes a low rsv, from which the reference recovers the key", () => {
  const { curve, group, reference, sample } = koblitz;
  const { message, secretKey, publicKey } = sample();
  const der = Buffer.concat([
    Buffer.from('302e0201010420', 'hex'),
    secretKey,
    Buffer.from('a00706052b8104000a', 'hex'),
  ]);
  const key = createPrivateKey({ key: der, format: 'der', type: 'sec1' });
  for (const _ of range(6)) {
    const rsv = curve.convertSignature(sign('sha256', message, key), { from: 'der', to: 'rsv', message, publicKey });
    const parts = { r: fromBigEndian(rsv.subarray(0, 32)), s: fromBigEndian(rsv.subarray(32, 64)), id: rsv[64] - 27 };
    expect(reference.isHigh(parts)).toBe(false);
    expect(hex(group.encode(reference.recover(parts, reference.scalarOfMessage(message)), true))).toBe(hex(publicKey));
  }
});

test('with a cofactor, every id is found, and rsv is refused', () => {
  const { curve, reference, sample } = withCofactor;
  for (const { message, secretKey, publicKey } of range(6).map((i) => sample(i))) {
    const parts = reference.signatureOf(message, secretKey);
    const convert = (to) => curve.convertSignature(reference.write(parts), { from: 'compact', to, message, publicKey });
    expect(hex(convert('recovered'))).toBe(hex(reference.write(parts, 'recovered')));
    for (const call of [() => convert('rsv'), () => curve.sign(message, secretKey, { format: 'rsv' })])
      expectError(call, 'INVALID_ARGUMENT', 'cofactor');
  }
});

test("a custom curve's hash may have WebCrypto's name", () => {
  const { curve, reference, sample } = koblitz;
  const [{ message, secretKey }, { x: Gx, y: Gy }] = [sample(), curve.Point.BASE.toAffine()];
  const custom = weierstrass({ ...curve.params, Gx, Gy, hash: 'SHA-512' });
  expect(hex(custom.sign(message, secretKey, UNHEDGED))).toBe(
    hex(reference.sign(message, secretKey, { hash: 'sha512' })),
  );
});
