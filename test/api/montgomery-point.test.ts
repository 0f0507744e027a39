import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hex, range, toBytes, toNumber } from '../support/bytes.ts';
import { extremeNumbers, spellingsOf } from '../support/edge-cases.ts';
import { expectError } from '../support/errors.ts';
import { forAll } from '../support/properties.ts';
import { montgomerySubjects } from '../support/subjects.ts';

describe.each(montgomerySubjects)(
  '$id',
  ({ curve: { Point }, row, size, group, reference, badKeys, some, byDepth }) => {
    const { p, r, base, uOf } = group;
    const uAt = (log: bigint) => uOf(base(log));

    test('multiplies any point by any scalar, unclamped', () => {
      forAll(
        [fc.bigInt(1n, r - 1n), fc.bigInt(1n, r - 1n)],
        (log, k) => {
          const product = Point.fromBytes(toBytes(uAt(log), size)).multiply(k);
          expect(hex(product.toBytes())).toBe(hex(toBytes(uAt(log * k), size)));
        },
        byDepth(30, 2),
      );
    });

    test('multiplies by extreme scalars', () => {
      const point = Point.fromAffine({ u: uAt(77n) });
      for (const k of some(
        extremeNumbers(r).filter((k) => k > 0n),
        5,
      )) {
        expect(Point.BASE.multiply(k).toAffine()).toEqual({ u: uAt(k) });
        expect(point.multiply(toBytes(k, size)).toAffine()).toEqual({ u: uAt(77n * k) });
      }
    });

    test('ZERO is any point times 0 and its own multiple, and has no coordinates', () => {
      const zeros = [Point.BASE.multiply(0n), Point.BASE.multiply(2n).multiply(0n)];
      for (const zero of [Point.ZERO, ...zeros, ...[0n, 1n, 2n, r - 1n].map((k) => Point.ZERO.multiply(k))]) {
        expect([zero.is0(), zero.equals(Point.ZERO), zero.equals(Point.BASE)]).toEqual([true, true, false]);
        expectError(() => zero.toBytes(), 'INVALID_PUBLIC_KEY');
        expectError(() => zero.toAffine(), 'INVALID_PUBLIC_KEY');
      }
    });

    test('a point equals its negative, and no other', () => {
      expect(Point.BASE.toAffine()).toEqual({ u: row.generator.u });
      expect([1n, r - 1n, 2n].map((k) => Point.BASE.multiply(k).equals(Point.BASE))).toEqual([true, true, false]);
    });

    test('admits only canonical points of order r', () => {
      const mixed = group.torsion.slice(1).map((small) => uOf(base(77n).add(small)));
      const others = some(range(24, 2), 2)
        .map(BigInt)
        .filter((u) => reference.ladder(r, u) !== 0n);
      const unreduced = spellingsOf(row.generator.u, p).slice(1).map(toNumber);
      for (const u of [...mixed, ...others, ...unreduced]) {
        expectError(() => Point.fromAffine({ u }), 'INVALID_PUBLIC_KEY');
        expectError(() => Point.fromBytes(toBytes(u, size)), 'INVALID_PUBLIC_KEY');
      }
      for (const bytes of badKeys) expectError(() => Point.fromBytes(bytes), 'INVALID_PUBLIC_KEY');
    });
  },
);
