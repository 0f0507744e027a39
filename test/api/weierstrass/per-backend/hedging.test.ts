/** By default no nonce serves on two curves, and the pool of random bytes serves nothing but nonces. */
import { schnorr, secp256k1, x25519 } from 'curvelanes';
import { weierstrass } from 'curvelanes/custom';
import { ristretto255 } from 'curvelanes/group/ristretto255';
import { voprf } from 'curvelanes/oprf';
import { createPool } from 'curvelanes/pool';
import { sm2dsa } from 'curvelanes/sm2';
import { signStream } from 'curvelanes/stream';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { fromBigEndian, hex, range, seeded, toBigEndian } from '../../../support/bytes.ts';
import { expectError } from '../../../support/errors.ts';
import { UNHEDGED } from '../../../support/samples.ts';
import { holds, recordArrays } from '../../../support/spies.ts';
import { everyNamedSubject, subjectsCalled } from '../../../support/weierstrass/subjects.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

const message = seeded('hedged', 40);
const [p256, k256, custom] = subjectsCalled('p256', 'secp256k1', 'custom, 161 bits, h = 8');

/** As after a snapshot, every draw gives the same bytes. */
const repeatRandomness = () => vi.stubGlobal('crypto', { getRandomValues: (bytes: Uint8Array) => bytes.fill(0x5a) });

const mod = (value: bigint, n: bigint): bigint => ((value % n) + n) % n;
const inverse = (value: bigint, n: bigint): bigint =>
  value === 1n ? 1n : mod(-(n / value) * inverse(n % value, n), n);
const halvesOf = (signature: Uint8Array): bigint[] =>
  [0, 1].map((i) => fromBigEndian(signature.subarray((i * signature.length) / 2, ((i + 1) * signature.length) / 2)));

/** The nonce k satisfies sk = e + rd mod n. This gives the a and b for which k = a + bd. */
function nonceLine({ row: { r: n }, reference }, signature: Uint8Array) {
  const [r, s] = halvesOf(signature);
  return { n, a: (reference.scalarOfMessage(message) * inverse(s, n)) % n, b: (r * inverse(s, n)) % n };
}

/**
 * The keys that two signatures with one nonce could have, from those signatures alone. Their two lines join into
 * k = a + bd mod the product of the orders, and (d, k) is then a short vector in a coset of a plane lattice.
 */
function keysFrom(first, second): bigint[] {
  const product = first.n * second.n;
  const joined = (name: string): bigint =>
    first[name] + first.n * mod((second[name] - first[name]) * inverse(first.n % second.n, second.n), second.n);
  const nearest = (top: bigint, bottom: bigint): bigint =>
    bottom < 0n ? nearest(-top, -bottom) : (2n * top + bottom - mod(2n * top + bottom, 2n * bottom)) / (2n * bottom);
  const dot = (left: bigint[], right: bigint[]): bigint => left[0] * right[0] + left[1] * right[1];
  // This is Lagrange's reduction.
  let [u, v] = [
    [0n, product],
    [1n, joined('b')],
  ];
  do {
    const times = nearest(dot(u, v), dot(v, v));
    [u, v] = [v, [u[0] - times * v[0], u[1] - times * v[1]]];
  } while (dot(v, v) < dot(u, u));
  const [a, area] = [joined('a'), u[0] * v[1] - u[1] * v[0]];
  const centre = nearest(a * v[0], area) * u[0] + nearest(-a * u[0], area) * v[0];
  const steps = range(33).map((i) => BigInt(i - 16));
  return steps.flatMap((i) => steps.map((j) => centre + i * u[0] + j * v[0]));
}

describe('one key and one message on p256 and on secp256k1', () => {
  const secretKeys = range(10).map((i) => seeded(`shared key ${i}`, 32));
  const recomputed = (options = {}) =>
    secretKeys.filter((secretKey) => {
      const [first, second] = [p256, k256].map((subject) =>
        nonceLine(subject, subject.curve.sign(message, secretKey, { lowS: false, ...options })),
      );
      return keysFrom(first, second).includes(fromBigEndian(secretKey));
    });

  test('give the key away with no entropy, which is the control', () => {
    expect(recomputed(UNHEDGED)).toEqual(secretKeys);
  });

  test('do not by default', () => {
    expect(recomputed()).toEqual([]);
  });

  test('do not when the randomness repeats', () => {
    repeatRandomness();
    expect([recomputed(), recomputed({ extraEntropy: true })]).toEqual([[], []]);
  });
});

describe('when the randomness repeats', () => {
  /** The digest and the key are small, so that RFC 6979 reads the same bytes on all curves of one size. */
  function nonceOn(curve, options = {}): bigint {
    const [d, n] = [12345n, curve.params.r];
    const settings = { prehash: false, hash: 'sha256', lowS: false, ...options };
    const [r, s] = halvesOf(curve.sign(new Uint8Array(32), toBigEndian(d, curve.lengths.secretKey), settings));
    return (r * d * inverse(s, n)) % n;
  }
  const distinctNonces = (curves, options = {}) => new Set(curves.map((curve) => nonceOn(curve, options))).size;

  test('no two named curves share a nonce', () => {
    const curves = everyNamedSubject.map(({ curve }) => curve);
    repeatRandomness();
    expect(distinctNonces(curves, UNHEDGED)).toBeLessThan(curves.length);
    expect(distinctNonces(curves)).toBe(curves.length);
  });

  test('nor do custom curves of one order', () => {
    const { p, r, h, a, b } = p256.row;
    const twins = [1n, 2n].map((k) => {
      const { x: Gx, y: Gy } = p256.group.base(k);
      return weierstrass({ p, r, h, a, b, Gx, Gy });
    });
    repeatRandomness();
    expect([UNHEDGED, {}].map((options) => distinctNonces([p256.curve, ...twins], options))).toEqual([1, 3]);
  });
});

test.each([p256, custom, k256])('every form of sign on $id', async ({ id, curve, reference, sample }) => {
  const { secretKey, publicKey } = sample();
  const pool = createPool({ workers: 1 });
  onTestFinished(() => pool.close());
  const items = Array(2).fill({ message, secretKey });
  const signatures = async (options?: object) => [
    curve.sign(message, secretKey, options),
    curve.sign(message, curve.prepareSecretKey(secretKey), options),
    ...curve.signEach(items, options),
    await curve.signAsync(message, secretKey, options),
    ...(await curve.signEachAsync(items, options)),
    ...(await curve.signEachAsync(items, { ...options, pool })),
    await signStream(curve, [message], secretKey, options),
  ];
  const standard = hex(reference.sign(message, secretKey));
  const usual = [...(await signatures()), ...(await signatures({ extraEntropy: undefined }))];
  expect(new Set([standard, ...usual.map(hex)]).size).toBe(id === 'secp256k1' ? 1 : 1 + usual.length);
  expect(usual.map((signature) => curve.verify(signature, message, publicKey))).not.toContain(false);
  expect(new Set((await signatures(UNHEDGED)).map(hex))).toEqual(new Set([standard]));
});

test('with no randomness, the error says how to sign, and what that asks of the key', () => {
  const { secretKey } = p256.sample();
  vi.stubGlobal('crypto', undefined);
  expectError(() => p256.curve.sign(message, secretKey), 'NO_RANDOMNESS', 'extraEntropy: false');
  expectError(() => p256.curve.signEach([{ message, secretKey }]), 'NO_RANDOMNESS', 'one curve only');
  expect(hex(secp256k1.sign(message, secretKey))).toBe(hex(k256.reference.sign(message, secretKey)));
});

describe('the pool', () => {
  const secretKey = seeded('pool', 32);

  test.each([p256.curve, schnorr, sm2dsa, x25519])('gives $id other bytes each time, across its refills', (scheme) => {
    const draws = vi.spyOn(crypto, 'getRandomValues');
    const signatures = range(150).map(() => hex(scheme.sign(message, secretKey)));
    expect(new Set(signatures).size).toBe(150);
    expect([2, 3]).toContain(draws.mock.calls.length);
  });

  test('wipes the bytes that it has given, and only those', () => {
    const fresh = seeded('fresh', 4096);
    vi.stubGlobal('crypto', { getRandomValues: (bytes: Uint8Array) => bytes.set(fresh) });
    const arrays = recordArrays();
    schnorr.sign(message, secretKey);
    expect([0, 32].map((start) => holds(arrays(), fresh.subarray(start, start + 32)))).toEqual([false, true]);
  });

  test('serves no key, blind or proof', () => {
    const suite = voprf(ristretto255);
    const [pair, { blinded }] = [suite.generateKeyPair(), suite.blind(message)];
    const draws = vi.spyOn(crypto, 'getRandomValues');
    p256.curve.sign(message, secretKey);
    for (const call of [
      () => p256.curve.keygen(),
      () => p256.curve.Scalar.random(),
      () => suite.generateKeyPair(),
      () => suite.blind(message),
      () => suite.blindEvaluate(pair.secretKey, pair.publicKey, blinded),
    ]) {
      draws.mockClear();
      call();
      expect(new Set(draws.mock.calls.map(([bytes]) => bytes.byteLength))).toEqual(new Set([32]));
    }
  });
});
