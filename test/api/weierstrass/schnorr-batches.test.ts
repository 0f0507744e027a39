/** BIP 340's combined check: it settles every good batch, and passes no bad one. */
import { expect, test } from 'vitest';
import { MOST_ITEMS, REQUEST_BYTES } from '../../../native/abi/frame.ts';
import { concat, fromBigEndian, range, seeded } from '../../support/bytes.ts';
import { bucketsAnswered } from '../../support/weierstrass/buckets.ts';
import { schnorrSubject } from '../../support/weierstrass/schnorr.ts';

const { curve: schnorr, familyModule, group, reference, badKeys, sample, samples } = schnorrSubject;
const { p, r, Fp, Fr } = group;
const LEAST_TO_COMBINE = 32;

function expectRefused(items, places: number[]): void {
  expect(schnorr.verifyEach(items)).toEqual(items.map((_, i) => !places.includes(i)));
}

function expectSettled(items, refused: number[] = []): void {
  expectRefused(items, refused);
  expect(bucketsAnswered(familyModule)).toBe(true);
}

/** By the key d with the nonce k, whatever the parities of their points. */
function signedWith(k: bigint, d: bigint, message: Uint8Array, R = reference.evenPair(k).x) {
  const publicKey = reference.evenPair(d).x;
  return { signature: reference.respond(k, d, R, publicKey, message), message, publicKey };
}

const even = (k: bigint): bigint => reference.evenPair(k).scalar;

// A sum has 2n + 1 terms, and its window widens at 96 and at 240.
test.each([LEAST_TO_COMBINE, 47, 48, 119, 120, MOST_ITEMS])('buckets settle %i good signatures', (count) =>
  expectSettled(samples(count)),
);

test('a shorter batch is checked one by one', () => {
  expectRefused(samples(LEAST_TO_COMBINE - 1), []);
  expect(bucketsAnswered(familyModule)).toBe(false);
});

test('buckets settle one signature many times over, prepared keys and a streamed message', () => {
  expectSettled(Array(LEAST_TO_COMBINE).fill(sample()));
  const prepared = samples(LEAST_TO_COMBINE).map((item, i) =>
    i % 2 ? item : { ...item, publicKey: schnorr.preparePublicKey(item.publicKey) },
  );
  expectSettled(prepared.with(5, signedWith(even(5n), even(6n), seeded('long', REQUEST_BYTES + 1))));
});

test('buckets settle keys and commitments that are G, or each other', () => {
  const logs = [1n, 2n, 3n].map(even);
  expectSettled(range(36).map((i) => signedWith(logs[i % 3], logs[(i >> 2) % 3], Uint8Array.of(i))));
});

test('buckets settle the rest when some items are malformed', () => {
  const items = samples(LEAST_TO_COMBINE + 3);
  items[0] = { ...items[0], publicKey: badKeys[0] };
  items[9] = { ...items[9], signature: concat(items[9].signature.subarray(0, 32), Fr.toBytes(r)) };
  items[34] = { ...items[34], signature: new Uint8Array(63) };
  expectSettled(items, [0, 9, 34]);
});

test("good signatures whose points are the buckets' offset", () => {
  const log = even(1n << 64n);
  expectRefused(
    range(LEAST_TO_COMBINE).map((i) => signedWith(log, log, Uint8Array.of(i))),
    [],
  );
});

test('one bad signature in each place', () => {
  const [k, d, { message }] = [even(12345n), even(678n), sample()];
  const faults = [
    signedWith(-k, d, message),
    signedWith(k, -d, message),
    { ...signedWith(k, d, message), message: Uint8Array.of(1) },
    ...[0n, p].map((x) => signedWith(0n, d, message, Fp.toBytes(x))),
    signedWith(k, d, message, badKeys[0]),
  ];
  for (const { signature, message, publicKey } of faults)
    expect(reference.verify(signature, message, publicKey)).toBe(false);
  for (const place of range(LEAST_TO_COMBINE)) {
    expectRefused(samples(LEAST_TO_COMBINE).with(place, faults[place % faults.length]), [place]);
    expect(bucketsAnswered(familyModule)).toBe(false);
  }
});

// These pairs would share a weight if weights repeated with a hash, a vector or a byte.
test.each([1, 2, 4, 8, 16, 32, 128])('errors that cancel in a plain sum, %i places apart', (distance) => {
  const shifted = ({ signature, ...item }, by: bigint) => {
    const s = Fr.mod(fromBigEndian(signature.subarray(32)) + by);
    return { ...item, signature: concat(signature.subarray(0, 32), Fr.toBytes(s)) };
  };
  const items = samples(Math.max(LEAST_TO_COMBINE, distance + 1));
  expectRefused(items.with(0, shifted(items[0], 1n)).with(distance, shifted(items[distance], -1n)), [0, distance]);
});
