/** A Weierstrass curve's Point, against the reference and the multiples that PARI/GP computed. */
import { describe, expect, test } from 'vitest';
import { outcomeOf } from '../../support/answers.ts';
import { hex, range, seededBelow } from '../../support/bytes.ts';
import { extremeNumbers } from '../../support/edge-cases.ts';
import { expectError } from '../../support/errors.ts';
import { unreadSums } from '../../support/unread-sums.ts';
import { affineOf, multiplesOn } from '../../support/vectors.ts';
import { badPairs, rarePoints } from '../../support/weierstrass/points.ts';
import { highDigitScalars, lowDigitScalars } from '../../support/weierstrass/scalars.ts';
import { namedSubjects, subjectsCalled, weierstrassSubjects } from '../../support/weierstrass/subjects.ts';

/** To and from the reference's points. */
const ours = (Point, P) => (P ? Point.fromAffine(P) : Point.ZERO);
const plain = (point) => (point.is0() ? null : point.toAffine());

describe.each(namedSubjects)('$id', ({ id, curve: { Point }, row, group }) => {
  const known = multiplesOn(id);

  test('the known multiples', () => {
    const fromG = (k, kP) => ({ k, P: [row.generator.x, row.generator.y], kP });
    const images = (known.eigen_images ?? []).map((image, i) => fromG(row.glv.eigenvalues[i], image));
    for (const vector of [...known.cases, ...images]) {
      const [k, P, expected] = [BigInt(vector.k), affineOf(vector.P), affineOf(vector.kP)];
      const point = Point.fromAffine(P);
      const products = [point.multiply(group.Fr.toBytes(k)), point.multiplyUnsafe(k)];
      if (P.x === group.G.x) products.push(Point.BASE.multiply(k));
      expect([...products.map(plain), group.multiply(k, P)]).toEqual([...products, P].map(() => expected));
    }
  });

  if (row.h === 1n) return;

  test('the known points outside the subgroup are refused', () => {
    const outside = [...known.mixed_order, ...known.small_order, { P: known.exceptional_pair.Q }].filter(({ P }) => P);
    for (const P of outside.map((vector) => affineOf(vector.P))) {
      expectError(() => Point.fromAffine(P), 'INVALID_PUBLIC_KEY');
      expectError(() => Point.fromBytes(group.encode(P)), 'INVALID_PUBLIC_KEY');
    }
  });
});

describe.each(weierstrassSubjects)('$id', ({ curve: { Point }, group }) => {
  const { p, r, h, G, Fr, base, add, negate, multiply, encode } = group;
  const k = seededBelow('k', r);

  test('the group law, with the identity, equal points, opposite ones and extreme coordinates', () => {
    const points = [null, G, negate(G), base(2n), ...rarePoints(group).slice(0, 3)];
    const own = points.map((P) => ours(Point, P));
    const pairs = range(points.length).flatMap((i) => range(points.length).map((j) => [i, j]));
    expect(pairs.map(([i, j]) => plain(own[i].add(own[j])))).toEqual(pairs.map(([i, j]) => add(points[i], points[j])));
    expect(pairs.map(([i, j]) => own[i].equals(own[j]))).toEqual(
      pairs.map(([i, j]) => add(points[i], negate(points[j])) === null),
    );
    expect(
      own.map((point) =>
        [point.double(), point.negate(), point.subtract(Point.BASE), point.clearCofactor()].map(plain),
      ),
    ).toEqual(points.map((P) => [add(P, P), negate(P), add(P, negate(G)), multiply(h, P)]));
    expect(own.slice(0, 2).map((point) => point.isTorsionFree())).toEqual([true, true]);
  });

  test('sums and negatives of points that have not been read', () => {
    const sums = unreadSums(Point);
    expect(sums.map(([point]) => plain(point))).toEqual(sums.map(([, log]) => base(log)));
  });

  test('encodings, of which the identity has none', () => {
    for (const P of [G, ...rarePoints(group)]) {
      const [short, long] = [encode(P), encode(P, false)];
      const point = Point.fromBytes(short);
      expect([point, Point.fromBytes(long)].map(plain)).toEqual([P, P]);
      expect([point.toBytes(), point.toBytes(true), point.toBytes(false)].map(hex)).toEqual(
        [short, short, long].map(hex),
      );
    }
    expect(Point.BASE.toAffine()).toEqual(G);
    for (const zero of [Point.ZERO, Point.BASE.subtract(Point.BASE)]) {
      expect(zero.equals(Point.ZERO)).toBe(true);
      for (const call of ['toBytes', 'toAffine']) expectError(() => zero[call](), 'INVALID_PUBLIC_KEY');
    }
  });

  test('fromAffine refuses coordinates that are unreduced, or of no point of order r', () => {
    const { x, y } = G;
    const bad = [...badPairs(group), { x: x + p, y }, { x, y: y + p }, { x: x - p, y }, { x, y: -y }];
    expect(bad.map((pair) => outcomeOf(() => Point.fromAffine(pair)))).toEqual(bad.map(() => 'INVALID_PUBLIC_KEY'));
  });

  test('multiples that are the identity, and a sum of several', () => {
    const point = ours(Point, base(k));
    for (const call of ['multiply', 'multiplyUnsafe']) {
      const products = [Point.BASE[call](0n), point[call](Fr.toBytes(0n)), Point.ZERO[call](k), Point.ZERO[call](0n)];
      expect(products.map((product) => product.equals(Point.ZERO))).toEqual([true, true, true, true]);
      expect(plain(point[call](r - 1n))).toEqual(base(-k));
      expectError(() => point[call](Fr.toBytes(r)), 'INVALID_ARGUMENT', 'scalar');
    }
    expect(plain(Point.msm([point, Point.ZERO, Point.BASE], [k, 5n, Fr.toBytes(k)]))).toEqual(base(k * k + k));
    expect(plain(Point.msm([point, Point.BASE], [1n, r - k]))).toBeNull();
  });
});

describe.each(subjectsCalled('p256', 'secp256k1', 'custom, 161 bits, h = 8'))('$id', ({ curve: { Point }, group }) => {
  const { r, Fr, base } = group;
  const logs = range(13).map((i) => (i === 5 ? 0n : seededBelow(`log ${i}`, r)));
  const extremes = [...extremeNumbers(r), ...lowDigitScalars(group), ...highDigitScalars(group)];

  test('extreme scalars', () => {
    const point = ours(Point, group.G);
    const products = (k: bigint) => [Point.BASE.multiply(k), point.multiply(k), point.multiplyUnsafe(k)].map(plain);
    expect(extremes.map(products)).toEqual(extremes.map((k) => Array(3).fill(base(k))));
  });

  test.each([0, 1, 2, 9, 33, 257])('msm of %i terms: distinct, extreme, all alike, and cancelling', (count) => {
    const made = new Map([...logs, -logs[0]].map((log) => [log, ours(Point, base(log))]));
    for (const termAt of [
      (i) => [logs[i % logs.length], seededBelow(`scalar ${i}`, r)],
      (i) => [logs[i % logs.length], extremes[(7 * i + 10) % extremes.length]],
      () => [logs[0], logs[1]],
      (i) => [i % 2 ? logs[0] : -logs[0], logs[1]],
    ]) {
      const terms = range(count).map(termAt);
      const sum = Point.msm(
        terms.map(([log]) => made.get(log)),
        terms.map(([, k], i) => (i % 2 ? k : Fr.toBytes(k))),
      );
      expect(plain(sum)).toEqual(base(terms.reduce((total, [log, k]) => total + log * k, 0n)));
    }
  });

  test('msm refuses a bad term', () => {
    const [points, scalars] = [Point.BASE, 1n].map((value) => Array(3).fill(value));
    for (const k of [r, -1n, Fr.toBytes(r), new Uint8Array(Fr.size - 1), 1]) {
      expectError(() => Point.msm(points, scalars.with(2, k)), 'INVALID_ARGUMENT', 'scalar');
    }
    expectError(() => Point.msm(points.with(1, group.G), scalars), 'INVALID_ARGUMENT', 'points[1]');
    expectError(() => Point.msm(points, scalars.slice(1)), 'INVALID_ARGUMENT', 'scalars');
  });
});
