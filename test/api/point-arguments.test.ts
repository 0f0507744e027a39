/** What every form's Point refuses. */
import { describe, expect, test } from 'vitest';
import { hex, toBigEndian, toBytes } from '../support/bytes.ts';
import { wrongLengths } from '../support/edge-cases.ts';
import { expectError, namingLength } from '../support/errors.ts';
import { representatives, subjects } from '../support/subjects.ts';

describe.each(representatives)('$id', ({ id, curve: { Point }, form, size, group: { r }, sample }) => {
  const only = (groupCalls: string[]) => (form === 'montgomery' ? [] : groupCalls);
  const scalarBytes = form === 'weierstrass' ? toBigEndian : toBytes;

  test.each(['multiply', ...only(['multiplyUnsafe'])])('%s takes only scalars from 0 to r - 1', (call) => {
    const tooLong = 1n << BigInt(8 * size);
    const outOfRange = [r, r + 1n, tooLong - 1n];
    const bad = [
      ...[-1n, tooLong, ...outOfRange, 1, '1', null, undefined],
      ...outOfRange.map((k) => scalarBytes(k, size)),
      ...wrongLengths(size).map((length) => new Uint8Array(length)),
    ];
    for (const point of [Point.BASE, Point.ZERO, Point.fromBytes(sample().publicKey)]) {
      for (const k of bad) expectError(() => point[call](k), 'INVALID_ARGUMENT', 'scalar');
    }
  });

  test.each(['equals', ...only(['add', 'subtract'])])('%s takes only points of this curve', (call) => {
    const foreign = subjects.filter((other) => other.id !== id).map(({ curve }) => curve.Point.BASE);
    const lookalikes = [Point.BASE.toAffine(), Point.BASE.toBytes(), Object.create(Point.BASE), null, undefined];
    for (const other of [...foreign, ...lookalikes]) expectError(() => Point.BASE[call](other), 'INVALID_ARGUMENT', id);
  });

  test('fromBytes and fromAffine check lengths and types', () => {
    const expected = sample().publicKey.length;
    for (const length of wrongLengths(expected)) {
      const { message } = expectError(() => Point.fromBytes(new Uint8Array(length).fill(9)), 'INVALID_PUBLIC_KEY');
      expect(message).toMatch(namingLength(expected));
    }
    expectError(() => Point.fromBytes(hex(sample().publicKey)), 'INVALID_ARGUMENT');
    for (const affine of [undefined, null, 9n, {}, { u: 9, x: 0, y: 1 }]) {
      expectError(() => Point.fromAffine(affine), 'INVALID_ARGUMENT');
    }
  });

  test('points cannot be forged or changed', () => {
    expectError(() => new Point({}, new Uint8Array(2 * size)), 'INVALID_ARGUMENT');
    const bytes = sample().publicKey.slice();
    const point = Point.fromBytes(bytes);
    bytes.fill(0);
    point.toBytes().fill(0);
    expect(hex(point.toBytes())).toBe(hex(sample().publicKey));
    expect([point, Point, Point.prototype].map(Object.isFrozen)).toEqual([true, true, true]);
  });
});
