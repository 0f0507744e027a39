/** Every function against the original: the same value, the same null, or the same error. */
import * as ours from 'curvelanes/compat/tiny-secp256k1';
import fc from 'fast-check';
import * as theirs from 'tiny-secp256k1';
import { expect, test } from 'vitest';
import { concat, flipBit, fromBigEndian, seeded, toBigEndian } from '../support/bytes.ts';
import { bytesOfLength, forAll } from '../support/properties.ts';
import { table } from '../support/table.ts';
import { describeCall, everyCombination, outcomeOf } from './differential.ts';

const { p, r } = table.find(({ id }) => id === 'secp256k1').row;
const word = (value: bigint) => toBigEndian(value, 32);

function expectSame(name: string, inputs: unknown[]): void {
  const [actual, expected] = [ours, theirs].map((library) => {
    const { value, error } = outcomeOf(() => library[name](...inputs));
    if (error && library === ours) expect(error.code).toMatch(/^INVALID_/);
    return error ? [error.constructor, error.message] : value;
  });
  expect(actual, describeCall(name, inputs)).toEqual(expected);
}

const [d, h] = [seeded('key', 32), seeded('hash', 32)];
const opposite = word(r - fromBigEndian(d));
const [P, long, x] = [theirs.pointFromScalar(d), theirs.pointFromScalar(d, false), theirs.xOnlyPointFromScalar(d)];
const withPrefix = (prefix: number, point: Uint8Array) => concat(Uint8Array.of(prefix), point.subarray(1));

const wrong = [undefined, 'ab'.repeat(16), new Uint8Array(31)];
const scalars = [d, opposite, ...[0n, 1n, r - 1n, r, 2n ** 256n - 1n].map(word), ...wrong];
const xOnly = [x, ...[0n, 1n, 5n, p, p + 1n].map(word), P, ...wrong];
const points = [
  ...[P, Buffer.from(long), theirs.pointFromScalar(opposite), theirs.pointFromScalar(h, false), x],
  ...[0, 2, 6, 7].map((prefix) => withPrefix(prefix, long)),
  ...[withPrefix(4, P), flipBit(long, 500), concat(Uint8Array.of(2), word(5n)), concat(Uint8Array.of(2), word(p + 1n))],
  ...wrong,
];
const flags = [undefined, true, false, 0];
const hashes = [h, word(0n), word(r), word(2n ** 256n - 1n), ...wrong];
const extras = [undefined, h, word(0n), null, new Uint8Array(33)];

const signature = theirs.sign(h, d);
const [R, S] = [signature.subarray(0, 32), signature.subarray(32)];
const signatures = [
  ...[signature, theirs.signSchnorr(h, d), concat(R, word(r - fromBigEndian(S)))],
  ...[0n, r].flatMap((half) => [concat(word(half), S), concat(R, word(half))]),
  // Small enough for the ids 2 and 3, with and without a point at r and at r + n.
  ...[1n, 2n, 3n, 4n, 5n, 7n, p - r - 1n, p - r].map((half) => concat(word(half), S)),
  // s·R = h·G, so the key would be the identity.
  concat(theirs.xOnlyPointFromScalar(word(1n)), h),
  ...wrong,
];
const tweaked = theirs.xOnlyPointAddTweak(x, h).xOnlyPubkey;

const INPUTS = {
  __initializeContext: [],
  isPoint: [points],
  isPointCompressed: [points],
  isXOnlyPoint: [xOnly],
  isPrivate: [scalars],
  pointAdd: [points, points, flags],
  pointAddScalar: [points, scalars, flags],
  pointCompress: [points, flags],
  pointFromScalar: [scalars, flags],
  pointMultiply: [points, scalars, flags],
  xOnlyPointFromScalar: [scalars],
  xOnlyPointFromPoint: [points],
  xOnlyPointAddTweak: [xOnly, scalars],
  xOnlyPointAddTweakCheck: [xOnly, [h, d, opposite, word(r)], [tweaked, x, word(5n), undefined], [undefined, 0, 1, 2]],
  privateAdd: [scalars, scalars],
  privateSub: [scalars, scalars],
  privateNegate: [scalars],
  sign: [hashes, scalars, extras],
  signRecoverable: [hashes, scalars, extras],
  signSchnorr: [hashes, scalars, extras],
  verify: [[h, d, undefined], points, signatures.slice(0, 8), [undefined, true, 1]],
  verifySchnorr: [[h, d, undefined], xOnly, signatures],
  recover: [[h, undefined], signatures, [0, 1, 2, 3, 4, '0'], [undefined, true]],
};

test('it has the same functions, and each is compared', () => {
  expect(Object.keys(ours).sort()).toEqual(Object.keys(theirs).sort());
  expect(Object.keys(INPUTS).sort()).toEqual(Object.keys(theirs).sort());
});

test.each(Object.entries(INPUTS))('%s, on every combination of edge cases', (name, choices) => {
  for (const inputs of everyCombination(...choices)) expectSame(name, inputs);
});

test('sums and differences of secrets, with carries through every word', () => {
  const carrying = fc.array(fc.constantFrom(0n, 1n, 2n ** 63n, 2n ** 64n - 1n), { minLength: 4, maxLength: 4 });
  const scalar = fc.oneof(
    bytesOfLength(32),
    carrying.map((words) => word(words.reduce((sum, each) => (sum << 64n) + each) % r)),
  );
  forAll(
    [scalar, scalar],
    (left, right) => {
      for (const name of ['privateAdd', 'privateSub', 'privateNegate']) expectSame(name, [left, right]);
    },
    400,
  );
});
