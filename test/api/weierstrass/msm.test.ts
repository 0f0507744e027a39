/** Point.msm on each side of each change of method or window. Every point has a known logarithm. */
import { describe, expect, test } from 'vitest';
import { MOST_ITEMS } from '../../../native/abi/frame.ts';
import { range, seededBelow } from '../../support/bytes.ts';
import { bucketsAnswered } from '../../support/weierstrass/buckets.ts';
import { subjectsCalled, weierstrassSubjects } from '../../support/weierstrass/subjects.ts';

/** From here, every kernel uses buckets. */
const LEAST_FOR_BUCKETS = 48;
const SIZES = [15, 16, 31, 32, 47, 48, 95, 96, 239, 240, MOST_ITEMS, MOST_ITEMS + LEAST_FOR_BUCKETS];
/** The running sums start from this multiple of G. */
const OFFSET = 1n << 64n;

type Term = [log: bigint, scalar: bigint];

function sumsOn({ curve: { Point }, group: { r, Fr, base } }) {
  const points = new Map([[0n, Point.ZERO]]);
  const pointOf = (log: bigint) => points.get(log) ?? points.set(log, Point.fromAffine(base(log))).get(log);
  const totalOf = (terms: Term[]) => Fr.mod(terms.reduce((total, [log, k]) => total + log * k, 0n));
  const logs = range(7).map((i) => seededBelow(`log ${i}`, r));
  const random = (i: number): Term => [logs[i % logs.length], seededBelow(`scalar ${i}`, r)];

  function expectSum(terms: Term[]): void {
    const sum = Point.msm(
      terms.map(([log]) => pointOf(log)),
      terms.map(([, k]) => Fr.toBytes(k)),
    );
    expect(sum.is0() ? null : sum.toAffine()).toEqual(base(totalOf(terms)));
  }
  return { logs, random, totalOf, expectSum };
}

test.each(weierstrassSubjects)('$id: a sum by buckets, with the largest scalar', (subject) => {
  const { random, expectSum } = sumsOn(subject);
  expectSum([...range(LEAST_FOR_BUCKETS - 1).map(random), [1n, subject.group.r - 1n]]);
  if (subject.familyModule) expect(bucketsAnswered(subject.familyModule)).toBe(true);
});

// Terms are merged in pairs only while no pair has one x, which a few repeated points would never allow.
test.each(subjectsCalled('p256', 'p521', 'secp256k1', 'brainpoolP256r1'))(
  '$id: a full sum of distinct points',
  (subject) => {
    const { curve, group } = subject;
    const { logs, totalOf } = sumsOn(subject);
    const terms = range(MOST_ITEMS).map(
      (i): Term => [logs[0] + BigInt(i) * logs[1], seededBelow(`scalar ${i}`, group.r)],
    );
    const [first, step] = logs.slice(0, 2).map((log) => curve.Point.fromAffine(group.base(log)));
    const points = [first];
    while (points.length < MOST_ITEMS) points.push(points.at(-1).add(step));
    const sum = curve.Point.msm(
      points,
      terms.map(([, k]) => k),
    );
    expect(bucketsAnswered(subject.familyModule)).toBe(true);
    expect(sum.toAffine()).toEqual(group.base(totalOf(terms)));
  },
);

describe.each(subjectsCalled('p256', 'secp256k1', 'custom, 160 bits, r of 161'))('$id', (subject) => {
  const { r, Fr } = subject.group;
  const { logs, random, totalOf, expectSum } = sumsOn(subject);

  test.each(SIZES)('%i terms: repeated and opposite points, zeros and the identity, then a total of zero', (count) => {
    const terms = range(count).map((i): Term => {
      const [log, k] = random(i >> 3);
      const rare: Term[] = [
        [log, k],
        [log, k],
        [-log, k],
        [0n, k],
        [log, 0n],
        [log, r - 1n],
      ];
      return rare[i % 8] ?? random(i);
    });
    expectSum(terms);
    expectSum(terms.with(0, [1n, Fr.mod(-totalOf(terms.slice(1)))]));
    // After two requests, the last is the addition of their sums.
    if (subject.familyModule && count >= LEAST_FOR_BUCKETS && count <= MOST_ITEMS)
      expect(bucketsAnswered(subject.familyModule)).toBe(true);
  });

  test.each([16, LEAST_FOR_BUCKETS])('%i terms that are all zero, all the identity, or cancel in pairs', (count) => {
    expectSum(range(count).map((i) => [random(i)[0], 0n]));
    expectSum(range(count).map((i) => [0n, random(i)[1]]));
    expectSum(range(count).map((i) => [i % 2 ? logs[0] : -logs[0], logs[1]]));
  });

  test.each([16, LEAST_FOR_BUCKETS, MOST_ITEMS])("%i terms that meet the buckets' offset", (count) => {
    // Only one term has a digit in the lowest window, so it is the first to be added there.
    const others = range(count - 1).map((i): Term => [random(i)[0], BigInt(i + 1) << 16n]);
    for (const log of [OFFSET, -OFFSET]) {
      expectSum([...others, [log, 1n]]);
      if (subject.familyModule) expect(bucketsAnswered(subject.familyModule)).toBe(false);
    }
    expectSum(range(count).map((i) => [i % 3 ? OFFSET : -OFFSET, random(i)[1]]));
  });
});
