/** The members that noble's clients use beside signing: field arithmetic, hashes, expanded keys and coordinates. */
import { hkdf } from '@noble/hashes/hkdf.js';
import { hmac } from '@noble/hashes/hmac.js';
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { describe, expect, test } from 'vitest';
import { range, seeded, seededBelow } from '../support/bytes.ts';
import { expectError } from '../support/errors.ts';
import { everyCombination } from './differential.ts';
import { comparing, message, messages, objects, samplesFor } from './noble-objects.ts';

const having = (has) => objects.filter(({ theirs }) => has(theirs));

describe.each(having((curve) => curve.Point))('$name', (object) => {
  const compare = comparing(object);

  test.each(['Fp', 'Fn'])('%s', (name) => {
    const [ours, { ORDER }] = [object.ours.Point[name], object.theirs.Point[name]];
    const values = [0n, 1n, 2n, ORDER - 1n, seededBelow('value', ORDER)];
    for (const method of ['create', 'is0', 'isOdd', 'neg', 'sqr', 'sqrN', 'inv'])
      compare(({ Point }, a) => Point[name][method](a), everyCombination([...values, -3n, ORDER + 2n]));
    for (const method of ['eql', 'add', 'sub', 'mul', 'div', 'addN', 'subN', 'mulN'])
      compare(({ Point }, a, b) => Point[name][method](a, b), everyCombination(values, values));
    compare(({ Point }, power) => Point[name].pow(values[4], power), everyCombination([...values, -1n]));
    compare(({ Point }, flag) => Point[name].cmov(1n, 2n, flag), everyCombination([true, false, undefined, 1]));
    compare(({ Point }) => [Point[name].invertBatch(values), Point[name].ZERO, Point[name].ONE]);
    const candidates = everyCombination([0n, 1n, ...range(6).map((i) => seededBelow(`square ${i}`, ORDER))]);
    compare(({ Point }, a) => Point[name].sqr(Point[name].sqrt(a)), candidates);
    expect([3n, ORDER - 3n]).toContain(ours.sqrt(9n));
  });

  test.each(['Fp', 'Fn'])('%s inverts and raises numbers of every length and shape', (name) => {
    const [field, { ORDER, BITS }] = [object.ours.Point[name], object.theirs.Point[name]];
    const lengths = range(Math.floor(BITS / 7)).map((i) => 1n << BigInt(7 * i + 1));
    const values = lengths
      .flatMap((power) => [power, power - 1n, ORDER - power, ORDER / power, seededBelow(`${power}`, power)])
      .filter((a) => a > 0n && a < ORDER);
    expect(values.filter((a) => (a * field.inv(a)) % ORDER !== 1n)).toEqual([]);
    compare(({ Point }) => Point[name].invertBatch([0n, ...values, 0n, 0n, 1n]));
    compare(({ Point }, list) => Point[name].invertBatch(list), everyCombination([[], [0n], [2n, ORDER]]));
    const powers = [...range(70).map(BigInt), ...values.filter((_, i) => i % 13 === 0)];
    compare(({ Point }, power) => Point[name].pow(values.at(-1), power), everyCombination(powers));
    const unreduced = [-1n, -values.at(-1), ORDER, 2n ** BigInt(BITS) - 1n, ORDER ** 3n + 5n, -(ORDER ** 2n) - 7n];
    compare(({ Point }, a, b) => Point[name].mul(a, b), everyCombination(unreduced, [...unreduced, ORDER - 1n]));
    for (const [base, power] of everyCombination(unreduced, [0n, 1n, 2n, 3n, 4n, 7n, 0b110101n]))
      expect(field.pow(base, power)).toBe(((base ** power % ORDER) + ORDER) % ORDER);
  });

  test('projective coordinates', () =>
    compare(({ Point }) => [Point.ZERO, Point.BASE, Point.BASE.multiply(5n)].map(({ X, Y, Z, T }) => [X, Y, Z, T])));
});

test.each(having((curve) => curve.hash))('$name: hash', (object) => {
  const compare = comparing(object);
  compare(({ hash }, data) => hash(data), everyCombination([...messages, seeded('long', 200_000)]));
  compare(({ hash }) => [hash.outputLen, hash.blockLen, hmac(hash, message, message)]);
  compare(({ hash }) => {
    const running = hash.create().update(message);
    return [running.clone().update(message).digest(), running.digest()];
  });
  compare(({ hash }) => ((running) => [running.digest(), running.digest()])(hash.create()));
});

test.each(having((curve) => curve.hash))('$name: hashes that take turns, in parts of any length', (object) => {
  const compare = comparing(object);
  const parts = [0, 1, 64, 255, 256, 257, 511, 512, 513, 3000].map((length) => seeded(`part ${length}`, length));
  compare(
    ({ hash }, first, second) => {
      const [one, other] = [hash.create().update(first), hash.create().update(second)];
      const copy = one.update(second).clone();
      const early = hash.create().update(message).digest();
      return [early, other.update(first).digest(), copy.update(first).update(second).digest(), one.digest()];
    },
    everyCombination(parts, parts),
  );
  // HKDF and PBKDF2 clone into a hash that has finished.
  compare(({ hash }) => [
    hkdf(hash, message, message, message, 300),
    pbkdf2(hash, message, message, { c: 3, dkLen: 200 }),
  ]);
  compare(({ hash }) => {
    const [source, target] = [hash.create().update(message), hash.create().update(parts[3])];
    const bytes = message.slice();
    source._cloneInto(target).update(bytes);
    bytes.fill(0);
    return [source._cloneInto(source).digest(), target.digest()];
  });

  const [running, detached] = [object.ours.hash.create().update(message), new Uint8Array(8)];
  structuredClone(detached.buffer, { transfer: [detached.buffer] });
  expectError(() => running.update(detached), 'INVALID_ARGUMENT', 'lost its buffer');
  expect(running.digest()).toEqual(object.theirs.hash(message));
});

test.each(having((curve) => curve.utils.taggedHash))('$name: taggedHash', (object) => {
  const inputs = everyCombination(['TapLeaf', '', 'é', 5], messages);
  comparing(object)(({ utils }, tag, data) => utils.taggedHash(tag, message, data), inputs);
});

test.each(having((curve) => curve.utils.getExtendedPublicKey))('$name: getExtendedPublicKey', (object) => {
  comparing(object)(
    ({ utils }, key) => utils.getExtendedPublicKey(key),
    everyCombination(samplesFor(object).secretKeys),
  );
});
