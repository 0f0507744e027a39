/** `curvelanes/custom`. Its generated curves also go through every other test in this folder. */
import { checkPrimeSync } from 'node:crypto';
import { weierstrass } from 'curvelanes/custom';
import { describe, expect, test } from 'vitest';
import { expectAnswers } from '../../../support/answers.ts';
import { fromBigEndian, hex, range } from '../../../support/bytes.ts';
import { expectError } from '../../../support/errors.ts';
import { argumentsOf, generated } from '../../../support/weierstrass/custom-curves.ts';
import { smallPoints } from '../../../support/weierstrass/points.ts';
import { customSubjects, namedSubjects, subjectsCalled } from '../../../support/weierstrass/subjects.ts';

const [p192, secp256k1, wei25519, bn254] = subjectsCalled('p192', 'secp256k1', 'wei25519', 'bn254');
const [prime, even] = [p192, wei25519].map(({ row }) => argumentsOf(row));

test.each(namedSubjects.filter(({ id }) => id !== bn254.id))(
  '$id from its parameters',
  ({ row, reference, sample }) => {
    const curve = weierstrass(argumentsOf(row));
    const item = sample();
    const recovered = reference.sign(item.message, item.secretKey, { format: 'recovered' });
    expectAnswers(curve, 'sign', [{ ...item, answer: item.signature }]);
    expectAnswers(curve, 'deriveSecret', [{ ...item, publicKey: item.peerKey, answer: item.shared }]);
    expect(hex(curve.getPublicKey(item.secretKey))).toBe(hex(item.publicKey));
    expect(curve.verify(item.signature, item.message, item.publicKey)).toBe(true);
    expect(hex(curve.recoverPublicKey(recovered, item.message))).toBe(hex(item.publicKey));
  },
);

test.each(customSubjects)('$id describes itself, and makes keys', ({ curve, row: { p, r, h, a, b }, reference }) => {
  expect(curve).toMatchObject({ id: 'custom', status: 'custom', form: 'weierstrass' });
  expect([curve.params, curve.lengths]).toEqual([{ p, r, h, a, b }, reference.lengths]);
  const keys = range(200).map(() => fromBigEndian(curve.utils.randomSecretKey()));
  expect(new Set(keys.map((k) => (4n * k) / r))).toEqual(new Set([0n, 1n, 2n, 3n]));
  const { secretKey, publicKey } = curve.keygen();
  expect(hex(publicKey)).toBe(hex(reference.getPublicKey(secretKey)));
});

test('curves of one size can take turns, on the same backend as the named ones', () => {
  const pair = subjectsCalled('p192', 'ssc192').map(({ row, sample }) => [weierstrass(argumentsOf(row)), sample()]);
  for (const [curve, { message, secretKey, signature, fixed }] of [...pair, ...pair]) {
    expect(hex(curve.sign(message, secretKey, fixed))).toBe(hex(signature));
  }
  for (const { curve } of customSubjects) expect(curve.backend()).toEqual(p192.curve.backend());
});

test('keeps no hold on its argument, and cannot be changed', () => {
  const given = { ...prime };
  const curve = weierstrass(given);
  for (const name of Object.keys(given)) given[name] = 1n;
  expect(hex(curve.getPublicKey(p192.sample().secretKey))).toBe(hex(p192.sample().publicKey));
  expect([curve, curve.params, curve.lengths, curve.utils].map(Object.isFrozen)).toEqual([true, true, true, true]);
});

test("`hash` sets the curve's default", () => {
  const curve = weierstrass({ ...prime, hash: 'sha512' });
  const { message, secretKey, publicKey, signature: withSha256 } = p192.sample();
  const signature = p192.reference.sign(message, secretKey, { hash: 'sha512' });
  expectAnswers(curve, 'sign', [{ message, secretKey, answer: signature }]);
  expectAnswers(curve, 'sign', [{ message, secretKey, answer: withSha256 }], { hash: 'sha256' });
  expect([signature, withSha256].map((each) => curve.verify(each, message, publicKey))).toEqual([true, false]);
});

test("a high s is valid by default, even on secp256k1's parameters", () => {
  const { row, reference, sample } = secp256k1;
  const { message, secretKey, publicKey } = sample();
  const high = reference.write(reference.mirror(reference.signatureOf(message, secretKey)));
  expect(weierstrass(argumentsOf(row)).verify(high, message, publicKey)).toBe(true);
});

test("one curve's prepared keys and points are refused by another of the same size", () => {
  const [first, second] = subjectsCalled('p192', 'prime192v2').map(({ row }) => weierstrass(argumentsOf(row)));
  const { message, secretKey, publicKey, signature } = p192.sample();
  for (const other of [second, p192.curve]) {
    expectError(() => other.sign(message, first.prepareSecretKey(secretKey)), 'INVALID_ARGUMENT', 'secretKey');
    expectError(
      () => other.verify(signature, message, first.preparePublicKey(publicKey)),
      'INVALID_ARGUMENT',
      'publicKey',
    );
    expectError(() => other.Point.BASE.add(first.Point.BASE), 'INVALID_ARGUMENT');
  }
});

test('takes bigints under the known names, and nothing else', () => {
  for (const given of [undefined, null, 'p256', [prime]]) expectError(() => weierstrass(given), 'INVALID_ARGUMENT');
  for (const name of Object.keys(prime)) {
    for (const value of [undefined, null, 1, `${prime[name]}`, new Uint8Array(24)]) {
      expectError(() => weierstrass({ ...prime, [name]: value }), 'INVALID_ARGUMENT', name);
    }
  }
  expectError(() => weierstrass({ ...prime, order: prime.r }), 'INVALID_ARGUMENT', 'order');
  for (const hash of ['sha1', 'md5', 256, () => {}])
    expectError(() => weierstrass({ ...prime, hash }), 'INVALID_ARGUMENT', 'hash');
});

describe('refuses', () => {
  const primeAfter = (n: bigint) => (checkPrimeSync(n + 1n) ? n + 1n : primeAfter(n + 1n));
  /** (1, 2) is on y² = x³ + x + 2 modulo anything, and r is a prime within Hasse's bound. */
  const modulo = (p: bigint) => ({ p, a: 1n, b: 2n, Gx: 1n, Gy: 2n, r: primeAfter(p), h: 1n });
  const withGenerator = ({ x, y }) => ({ ...even, Gx: x, Gy: y });
  const small = smallPoints(wei25519.group);
  const { anomalous, supersingular, cofactor9, bits159, bits577 } = generated.bad;

  test.each([
    ['an even p', /composite/, modulo(prime.p + 1n)],
    ['a p that is the square of a prime', /composite/, modulo(primeAfter(1n << 96n) ** 2n)],
    ['a p that passes the Miller-Rabin test to base 2', /composite/, modulo((1n << 163n) - 1n)],
    ['a p that passes it to each base up to 41', /composite/, modulo(generated.pseudoprime)],
    ['an r that takes in the cofactor', /composite/, { ...even, r: 8n * even.r, h: 1n }],
    ['an odd composite r', /composite/, { ...cofactor9, r: 3n * cofactor9.r, h: 3n }],
    ['a cusp', /singular/, { ...prime, a: 0n, b: 0n, Gx: 1n, Gy: 1n }],
    ['a node', /singular/, { ...prime, a: prime.p - 3n, b: 2n, Gx: 2n, Gy: 2n }],
    ['a curve with p points', /anomalous/, anomalous],
    ['a supersingular curve', /embedding degree/, supersingular],
    ['a pairing-friendly curve', /embedding degree/, argumentsOf(bn254.row)],
    ['a cofactor of 9', /cofactor/, cofactor9],
    ['a cofactor of 0', /cofactor/, { ...prime, h: 0n }],
    ['a negative cofactor and order', /cofactor|composite/, { ...prime, h: -1n, r: -prime.r }],
    ['a generator off the curve', /generator/, { ...prime, Gy: prime.Gy + 1n }],
    // The addition formulas that do not read b find the right order all the same.
    ['a b that the generator does not fit', /generator/, { ...prime, b: prime.b + 1n }],
    ['a prime r that is not the order', /generator/, { ...prime, r: primeAfter(prime.r) }],
    ...small.map((T, i) => [`small generator ${i}`, /generator/, withGenerator(T)]),
    ...small.map((T, i) => [
      `mixed generator ${i}`,
      /generator/,
      withGenerator(wei25519.group.add(T, wei25519.group.G)),
    ]),
    ['a cofactor too large for the field', /Hasse/, { ...prime, h: 2n }],
    ['a cofactor too small for the field', /Hasse/, { ...even, h: 7n }],
    ['a cofactor that is left out', /Hasse/, { ...even, h: 1n }],
    ['a p of 159 bits', /160/, bits159],
    ['a p of 577 bits', /576/, bits577],
    ['a p of a million bits', /576/, { ...prime, p: (1n << 1_000_000n) + 1n }],
    ['an r of a million bits', /Hasse/, { ...prime, r: (1n << 1_000_003n) - 1n }],
    ['a negative p', /\bp\b/, { ...prime, p: -prime.p }],
    ...['a', 'b', 'Gx', 'Gy'].flatMap((name) => [
      [`${name} + p`, new RegExp(`\\b${name}\\b`), { ...prime, [name]: prime[name] + prime.p }],
      [`${name} - p`, new RegExp(`\\b${name}\\b`), { ...prime, [name]: prime[name] - prime.p }],
    ]),
  ])('%s, saying %s', (_, reason, given) => {
    expect(expectError(() => weierstrass(given), 'INVALID_CURVE').message).toMatch(reason);
  });
});
