/** The multiples that PARI/GP computed, in test/vectors/scalarmult.json. */
import { describe, expect, test } from 'vitest';
import { fromHex, hex, toBytes } from '../support/bytes.ts';
import { expectError } from '../support/errors.ts';
import { edwardsSubjects, montgomerySubjects } from '../support/subjects.ts';
import { multiplesOn } from '../support/vectors.ts';

describe.each(edwardsSubjects)('$id', ({ id, curve, row, size }) => {
  const { Point } = curve;
  const known = multiplesOn(id);
  const affine = ([x, y]) => ({ x: BigInt(x), y: BigInt(y) });

  test.each([...known.cases, ...known.mixed_order])('multiple %#', (vector) => {
    const [k, point, expected] = [BigInt(vector.k), Point.fromAffine(affine(vector.P)), affine(vector.kP)];
    expect(point.multiply(k).toAffine()).toEqual(expected);
    expect(point.multiply(toBytes(k, size)).toAffine()).toEqual(expected);
    expect(point.multiplyUnsafe(k).toAffine()).toEqual(expected);
    expect(Point.msm([point], [k]).toAffine()).toEqual(expected);
    if (point.equals(Point.BASE)) expect(Point.BASE.multiply(k).toAffine()).toEqual(expected);
    expect(point.isTorsionFree()).toBe(known.cases.includes(vector));
  });

  test.each(known.small_order)('small point %#, of order $order', ({ order, P }) => {
    const point = Point.fromAffine(affine(P));
    for (let k = 1; k <= row.h; k++) expect(point.multiply(BigInt(k)).is0()).toBe(k % order === 0);
    expect(curve.utils.isValidPublicKey(point.toBytes())).toBe(false);
  });
});

describe.each(montgomerySubjects)('$id', ({ id, curve, size, group, reference, sample }) => {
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
    const expected = reference.ladder(k * group.clamp(secretKey), u);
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

  test.each(known.clamped)('clamped scalar %#', ({ scalar, u, out }) => {
    expect(hex(curve.deriveSecret(fromHex(scalar), fromHex(u)))).toBe(out);
  });
});
