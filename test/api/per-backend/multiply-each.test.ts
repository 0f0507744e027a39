/** `Point.multiplyEach`. The dispatch tests hold it to each engine. */
import { describe, expect, test } from 'vitest';
import { MOST_ITEMS } from '../../../native/abi/frame.ts';
import { range } from '../../support/bytes.ts';
import { isRepresentative } from '../../support/depth.ts';
import { expectError, expectRejection } from '../../support/errors.ts';
import { groups } from '../../support/groups.ts';
import { affineOf, multiplesOn } from '../../support/vectors.ts';

const shown = (point) => (point.is0() ? 'zero' : point.toAffine());

describe.each(groups)('$id', (subject) => {
  const { id, curve, row, group, r, length, toScalar } = subject;
  const { Point } = curve;
  const read = (P) => (curve.form === 'montgomery' ? { u: BigInt(P) } : affineOf(P));
  const known =
    row.status === 'custom'
      ? [1n, 2n, r - 1n, r / 2n].map((k) => ({ k, P: group.G, kP: group.base(k) }))
      : multiplesOn(id).cases.map(({ k, P, kP }) => ({ k: BigInt(k), P: read(P), kP: read(kP) }));
  const terms = [
    ...known.map(({ k, P, kP }, i) => [Point.fromAffine(P), i % 2 ? k : toScalar(k), kP]),
    [Point.ZERO, 5n, 'zero'],
    [Point.BASE, 0n, 'zero'],
  ];
  const columns = (list) => range(3).map((i) => list.map((term) => term[i]));
  const repeated = (count: number) => range(count).map((i) => terms[i % terms.length]);

  test('known multiples, beside the identity and zero', async () => {
    const [points, scalars, expected] = columns(repeated(17));
    expect(Point.multiplyEach(points, scalars).map(shown)).toEqual(expected);
    expect((await Point.multiplyEachAsync(points, scalars)).map(shown)).toEqual(expected);
  });

  test('of the base point alone', () => {
    const [points, scalars, expected] = columns(terms.filter(([point]) => point.equals(Point.BASE)));
    const results = Point.multiplyEach(Array(points.length).fill(Point.BASE), scalars);
    expect(results.map(shown)).toEqual(expected);
    expect(results.length).toBeGreaterThan(4);
  });

  if (!isRepresentative(subject)) return;

  test.each([0, MOST_ITEMS + 1])('%i items', (count) => {
    const [points, scalars, expected] = columns(repeated(count));
    expect(Point.multiplyEach(points, scalars).map(shown)).toEqual(expected);
  });

  test('a bad item throws what multiply throws, with its index', async () => {
    const [points, scalars] = columns(repeated(9));
    for (const bad of [toScalar(r), r, -1n, new Uint8Array(length + 1), 'text']) {
      const { message } = expectError(() => Point.BASE.multiply(bad), 'INVALID_ARGUMENT');
      expectError(() => Point.multiplyEach(points, scalars.with(6, bad)), 'INVALID_ARGUMENT', `[6]: ${message}`);
      await expectRejection(
        Point.multiplyEachAsync(points, scalars.with(6, bad)),
        'INVALID_ARGUMENT',
        `[6]: ${message}`,
      );
    }
    const foreign = groups.find((other) => other.id !== id).curve.Point.BASE;
    expectError(() => Point.multiplyEach(points.with(2, foreign), scalars), 'INVALID_ARGUMENT', '[2]: point');
    expectError(() => Point.multiplyEach(points, scalars.slice(1)), 'INVALID_ARGUMENT', 'each of the 9 points');
    expectError(() => Point.multiplyEach(points), 'INVALID_ARGUMENT', 'scalars');
  });

  test('the asynchronous form copies its scalars at once, and takes a signal', async () => {
    const [points, scalars, expected] = columns(repeated(2));
    const own = scalars[0].slice();
    const pending = Point.multiplyEachAsync(points, [own, scalars[1]]);
    own.fill(0);
    expect((await pending).map(shown)).toEqual(expected);
    await expect(Point.multiplyEachAsync(points, scalars, { signal: AbortSignal.abort('stop') })).rejects.toBe('stop');
  });
});
