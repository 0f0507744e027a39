/** The multiples that PARI/GP computed, in test/vectors/scalarmult.json; or the references', if it has none. */
import { describe, expect, test } from 'vitest';
import { fromHex, hex, toBytes } from '../support/bytes.ts';
import { expectError } from '../support/errors.ts';
import { edwardsSubjects, montgomerySubjects } from '../support/subjects.ts';
import { affineOf, multiplesOn } from '../support/vectors.ts';

describe.each(edwardsSubjects)('$id', ({ id, curve, row, size, group, reference, sample }) => {
  const { Point } = curve;
  const known = multiplesOn(id);

  test.each([...known.cases, ...(group.isComplete ? known.mixed_order : [])])('multiple %#', (vector) => {
    const [k, point, expected] = [BigInt(vector.k), Point.fromAffine(affineOf(vector.P)), affineOf(vector.kP)];
    expect(point.multiply(k).toAffine()).toEqual(expected);
    expect(point.multiply(toBytes(k, size)).toAffine()).toEqual(expected);
    expect(point.multiplyUnsafe(k).toAffine()).toEqual(expected);
    expect(Point.msm([point], [k]).toAffine()).toEqual(expected);
    if (point.equals(Point.BASE)) expect(Point.BASE.multiply(k).toAffine()).toEqual(expected);
    expect(point.isTorsionFree()).toBe(known.cases.includes(vector));
  });

  test.each(known.small_order)('small point %#, of order $order', ({ order, P }) => {
    const bytes = group.Point.fromAffine(affineOf(P)).toBytes();
    expect(curve.utils.isValidPublicKey(bytes)).toBe(false);
    if (!group.isComplete && order > 1) return expectNoPoint(P);
    const point = Point.fromAffine(affineOf(P));
    expect(hex(point.toBytes())).toBe(hex(bytes));
    for (let k = 1; k <= row.h; k++) expect(point.multiply(BigInt(k)).is0()).toBe(k % order === 0);
  });

  if (group.isComplete) return;

  function expectNoPoint(coordinates): void {
    expectError(() => Point.fromAffine(affineOf(coordinates)), 'INVALID_PUBLIC_KEY');
    expectError(() => Point.fromBytes(group.Point.fromAffine(affineOf(coordinates)).toBytes()), 'INVALID_PUBLIC_KEY');
  }

  const outside = [...known.mixed_order.map(({ kP }) => kP), known.exceptional_pair.Q];

  test.each(outside.map((point) => [point]))('point %# outside the subgroup is a key, but no Point', (coordinates) => {
    const { secretKey } = sample();
    const publicKey = group.Point.fromAffine(affineOf(coordinates)).toBytes();
    expect(hex(curve.deriveSecret(secretKey, publicKey))).toBe(hex(reference.deriveSecret(secretKey, publicKey)));
    expectNoPoint(coordinates);
  });

  if (!known.decompositions) return;

  test('scalars with known decompositions, and those beside an eigenvalue', () => {
    const point = Point.fromAffine(group.base(77n).toAffine());
    const { eigenvalues } = row.glv;
    expect(eigenvalues.map((k) => Point.BASE.multiply(k).toAffine())).toEqual(known.eigen_images.map(affineOf));
    const scalars = [
      ...known.decompositions.map(({ k }) => BigInt(k)),
      ...eigenvalues.flatMap((value) => [value - 1n, value, value + 1n, 2n * value, -value, value * row.h]),
    ];
    for (const k of scalars.map(group.modR)) {
      const expected = group.base(77n * k).toAffine();
      expect([point.multiply(k).toAffine(), point.multiplyUnsafe(k).toAffine()]).toEqual([expected, expected]);
    }
  });
});

describe.each(montgomerySubjects)('$id', ({ id, curve, row, size, reference, sample }) => {
  const { Point } = curve;
  const known = multiplesOn(id);

  test.each(known.cases)('multiple %#', (vector) => {
    const [k, point, expected] = [BigInt(vector.k), Point.fromAffine({ u: BigInt(vector.P) }), BigInt(vector.kP)];
    expect(point.multiply(k).toAffine()).toEqual({ u: expected });
    expect(point.multiply(toBytes(k, size)).toAffine()).toEqual({ u: expected });
    if (point.equals(Point.BASE)) expect(Point.BASE.multiply(k).toAffine()).toEqual({ u: expected });
  });

  // No call multiplies these by an unclamped k, but ECDH of [k]P must be the ladder of P by the product.
  test.each([...known.mixed_order, ...known.twist])('point %# outside the subgroup', (vector) => {
    const [k, u, multiple] = [vector.k, vector.P, vector.kP].map(BigInt);
    const { secretKey } = sample();
    const expected = reference.ladder(k * reference.scalarsOf(secretKey).exchange, u);
    expect(hex(curve.deriveSecret(secretKey, toBytes(multiple, size)))).toBe(hex(toBytes(expected, size)));
    expect(curve.utils.isValidPublicKey(toBytes(u, size))).toBe(true);
    expectError(() => Point.fromAffine({ u }), 'INVALID_PUBLIC_KEY');
  });

  test.each(known.small_order)('small point %#, of order $order', ({ P }) => {
    const u = toBytes(BigInt(P), size);
    expect(curve.utils.isValidPublicKey(u)).toBe(false);
    expectError(() => curve.deriveSecret(sample().secretKey, u), 'INVALID_PUBLIC_KEY');
    expectError(() => Point.fromBytes(u), 'INVALID_PUBLIC_KEY');
  });

  test.each(row.clamp ? known.clamped : [])('clamped scalar %#', ({ scalar, u, out }) => {
    const derive = () => curve.deriveSecret(fromHex(scalar), fromHex(u));
    if (BigInt(`0x${out}`) === 0n) expectError(derive, 'INVALID_SECRET_KEY', 'secretKey');
    else expect(hex(derive())).toBe(out);
  });
});
