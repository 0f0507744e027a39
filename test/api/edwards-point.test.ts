/** An Edwards curve's Point, against the reference's. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hex, range, seededBelow, toBytes } from '../support/bytes.ts';
import { isRepresentative } from '../support/depth.ts';
import { aliasesOf, extremeNumbers, nonCanonicalEncodings, offCurveEncodings } from '../support/edge-cases.ts';
import { expectError } from '../support/errors.ts';
import { forAll } from '../support/properties.ts';
import { edwardsSubjects } from '../support/subjects.ts';
import { unreadSums } from '../support/unread-sums.ts';

describe.each(edwardsSubjects)('$id', ({ curve: { Point }, row, size, group, some, byDepth }) => {
  const { p, r, F, base } = group;
  /** The small points that Point admits. */
  const torsion = group.isComplete ? group.torsion : [group.Point.ZERO];
  const runs = byDepth(30, 2, 1);
  const ours = (point) => Point.fromAffine(point.toAffine());
  const expectSame = (actual, expected) => expect(actual.toAffine()).toEqual(expected.toAffine());

  /** [log]B + [j]T, whose multiples take only one fixed-base multiplication to predict. */
  const pointAt = (log: bigint, j: bigint) => base(log).add(torsion[Number(j % BigInt(torsion.length))]);
  const anyScalar = fc.bigInt(0n, r - 1n);
  const anyPoint = fc.tuple(anyScalar, fc.bigInt(0n, row.h - 1n)).map(([log, j]) => pointAt(log, j));

  function expectGroupLaw(P, Q): void {
    expectSame(ours(P).add(ours(Q)), P.add(Q));
    expectSame(ours(P).subtract(ours(Q)), P.subtract(Q));
    expect(ours(P).equals(ours(Q))).toBe(P.equals(Q));
    // Nothing has made these sums affine.
    expect([ours(P).add(ours(Q)).is0(), ours(P).subtract(ours(Q)).negate().is0()]).toEqual([
      P.add(Q).is0(),
      P.equals(Q),
    ]);
  }

  function expectUnaryCalls(P): void {
    expect(hex(ours(P).toBytes())).toBe(hex(P.toBytes()));
    expectSame(Point.fromBytes(P.toBytes()), P);
    expectSame(ours(P).double(), P.double());
    expectSame(ours(P).negate(), P.negate());
    expectSame(ours(P).clearCofactor(), P.clearCofactor());
    expect(ours(P).isTorsionFree()).toBe(P.isTorsionFree());
    expect(ours(P).is0()).toBe(P.is0());
  }

  test('BASE and ZERO', () => {
    expect(Point.BASE.toAffine()).toEqual(row.generator);
    expect(Point.ZERO.toAffine()).toEqual({ x: F.zero, y: F.one });
  });

  test('arithmetic on any points', () => {
    forAll(
      [anyPoint, anyPoint],
      (P, Q) => {
        expectGroupLaw(P, Q);
        expectUnaryCalls(P);
      },
      runs,
    );
  });

  test('sums and negatives of points that have not been read', () => {
    for (const [point, log] of unreadSums(Point)) expectSame(point, base(log));
  });

  test('addition has no exception: small points, equal points and opposite ones', () => {
    const mixed = group.isComplete ? [pointAt(5n, 1n), pointAt(5n, row.h / 2n)] : [];
    const points = [...torsion, base(5n), base(-5n), ...mixed];
    for (const P of points) {
      expectUnaryCalls(P);
      for (const Q of points) expectGroupLaw(P, Q);
    }
  });

  test('points with an extreme y', () => {
    const k = seededBelow('k', r);
    const extremes = extremeNumbers(p);
    const values = extremes.map((y, i) => y + (F.places[1] ?? 0n) * extremes[(7 * i) % extremes.length]);
    for (const bytes of some(values, 4).map((y) => toBytes(y, size))) {
      const P = group.decode(bytes);
      if (!P || !(group.isComplete || P.isTorsionFree())) {
        expectError(() => Point.fromBytes(bytes), 'INVALID_PUBLIC_KEY');
        continue;
      }
      const expected = P.multiply(k);
      expectSame(Point.fromBytes(bytes).multiply(k), expected);
      expectSame(Point.fromBytes(bytes).multiplyUnsafe(k), expected);
      expectSame(Point.fromBytes(bytes).subtract(Point.BASE).add(Point.BASE), P);
    }
  });

  describe.each(['multiply', 'multiplyUnsafe'])('%s', (call) => {
    test('any point by any scalar', () => {
      forAll([anyPoint, anyScalar], (P, k) => expectSame(ours(P)[call](k), P.multiply(k)), runs);
    });

    test('extreme scalars, on the base point and on large, mixed and small points', () => {
      const orders = group.isComplete
        ? [
            [77n, 1n],
            [0n, 3n],
          ]
        : [];
      for (const k of some(extremeNumbers(r), 5)) {
        expectSame(Point.BASE[call](k), base(k));
        for (const [log, j] of [[77n, 0n], [0n, 0n], ...orders]) {
          expectSame(ours(pointAt(log, j))[call](toBytes(k, size)), pointAt(log * k, j * k));
        }
      }
    });
  });

  // Formulas that cannot double or cancel meet those cases where k or r - k is within two digits of 0.
  test('scalars at both ends of the range', () => {
    const point = ours(base(77n));
    let [ofBase, ofPoint] = [base(0n), base(0n)];
    for (const k of range(byDepth(260, 66, 18), 1).map(BigInt)) {
      [ofBase, ofPoint] = [ofBase.add(base(1n)), ofPoint.add(base(77n))];
      for (const [start, expected] of [
        [Point.BASE, ofBase],
        [point, ofPoint],
      ]) {
        expectSame(start.multiply(k), expected);
        expectSame(start.multiply(r - k), expected.negate());
      }
    }
  });

  test('refuses encodings that are not canonical or not on the curve', () => {
    for (const bytes of [...nonCanonicalEncodings(group), ...aliasesOf(group, base(1n)), ...offCurveEncodings(group)]) {
      expectError(() => Point.fromBytes(bytes), 'INVALID_PUBLIC_KEY');
    }
  });

  test('refuses coordinates that are off the curve or unreduced', () => {
    const { x, y } = row.generator;
    const plus = (element, by: bigint) => (Array.isArray(element) ? [element[0] + by, element[1]] : element + by);
    for (const affine of [
      { x: plus(x, 1n), y },
      // Where a = 1, the curve is symmetric.
      ...(row.a === 1n ? [] : [{ x: y, y: x }]),
      { x: F.zero, y: F.zero },
      { x: plus(F.zero, p), y: F.one },
      { x: F.zero, y: plus(F.one, p) },
      { x: F.sub(F.zero, x), y },
      ...(Array.isArray(y) ? [p, -p].map((by) => ({ x, y: [y[0], y[1] + by] })) : []),
    ]) {
      expectError(() => Point.fromAffine(affine), 'INVALID_PUBLIC_KEY');
    }
  });

  test('refuses coordinates of the wrong shape', () => {
    const { x, y } = row.generator;
    for (const wrong of Array.isArray(x) ? [x[0], [x[0]], [...x, 0n], [x[0], 0]] : [[x, 0n], [x]]) {
      expectError(() => Point.fromAffine({ x: wrong, y }), 'INVALID_ARGUMENT');
    }
  });

  describe('msm', () => {
    const logs = range(byDepth(23, 7)).map((i) => (i % 11 === 5 ? 0n : seededBelow(`log ${i}`, r)));
    const extremes = extremeNumbers(r);

    /** A term is [log, j, k], for [k] times pointAt(log, j). */
    function expectSum(terms: bigint[][]): void {
      const made = new Map();
      const points = terms.map(([log, j]) => {
        if (!made.has(`${log} ${j}`)) made.set(`${log} ${j}`, ours(pointAt(log, j)));
        return made.get(`${log} ${j}`);
      });
      const scalars = terms.map(([, , k], i) => (i % 2 ? k : toBytes(k, size)));
      const total = (part: number) => terms.reduce((sum, term) => sum + term[part] * term[2], 0n);
      expectSame(Point.msm(points, scalars), pointAt(total(0), total(1)));
    }

    const scalarKinds = {
      random: (i: number) => seededBelow(`scalar ${i}`, r),
      extreme: (i: number) => extremes[(13 * i + 10) % extremes.length],
      tiny: (i: number) => BigInt(i % 3),
      zero: () => 0n,
      'all ones': () => (1n << BigInt(r.toString(2).length - 1)) - 1n,
      largest: () => r - 1n,
    };

    const counts = [0, 1, 2, 7, 8, 9, 23, 24, 25, 63, 64, 191, 192, 255, 256, 257, 280, 513];

    describe.each(byDepth(counts, [0, 9, 257], [3, 40]))('of %i terms', (count) => {
      test.each(Object.entries(scalarKinds).slice(0, byDepth(Infinity, 2)))('%s scalars', (_, scalarAt) => {
        expectSum(range(count).map((i) => [logs[i % logs.length], BigInt(i % logs.length), scalarAt(i)]));
      });

      test('one point throughout, then that point and its negative', () => {
        const k = seededBelow('k', r);
        expectSum(range(count).map(() => [logs[0], 1n, k]));
        expectSum(range(count).map((i) => (i % 2 ? [logs[0], 1n, k] : [-logs[0], row.h - 1n, k])));
      });
    });

    test.each(isRepresentative(row) ? [0, 255, 299] : [])('refuses a bad term at %i', (index) => {
      const [points, scalars] = [Point.BASE, 1n].map((value) => Array(300).fill(value));
      for (const k of [r, -1n, toBytes(r, size), new Uint8Array(size - 1), 1]) {
        expectError(() => Point.msm(points, scalars.with(index, k)), 'INVALID_ARGUMENT', 'scalar');
      }
      expectError(() => Point.msm(points.with(index, row.generator), scalars), 'INVALID_ARGUMENT', `points[${index}]`);
      expectError(() => Point.msm(points, scalars.slice(0, index)), 'INVALID_ARGUMENT', 'scalars');
    });
  });
});
