/** The members that noble's clients use beside signing: field arithmetic, hashes, expanded keys and coordinates. */
import { hmac } from '@noble/hashes/hmac.js';
import { describe, expect, test } from 'vitest';
import { range, seeded, seededBelow } from '../support/bytes.ts';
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
