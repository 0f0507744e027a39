/** The formulas' meaning, on every point and pair of points of toy curves, against the affine laws. */
import { describe, expect, test } from 'vitest';
import { edwardsFormulas, quadEdwardsFormulas } from '../../native/generator/formulas/edwards.ts';
import { evaluate } from '../../native/generator/formulas/evaluate.ts';
import {
  duoLadderFormulas,
  ladderFormulas,
  quadLadderFormulas,
  quadStepWithFewCrossings,
} from '../../native/generator/formulas/montgomery.ts';
import { modularPower, modulo, times } from '../../native/generator/integers.ts';

const p = 61n;
const divide = (a, b) => modulo(a * modularPower(modulo(b, p), p - 2n, p), p);
const plane = times(61 * 61, (i) => [BigInt(i % 61), BigInt(Math.floor(i / 61))]);

/** Calls a formula by name on plain lists of values, whether they are fields of a struct or lanes. */
const caller =
  (formulas, lanes) =>
  (name, inputs, mask = false) => {
    const read = ({ parameter, field }) => inputs[parameter].slice(field * lanes, (field + 1) * lanes);
    return evaluate(
      formulas.find((formula) => formula.name === name),
      p,
      read,
      mask,
    ).flat();
  };

describe.each([
  ['serial', -1n, edwardsFormulas(), false],
  ['serial, doubling by a product', -1n, edwardsFormulas({ a: -1, doublesByProduct: true }), false],
  ['quad', -1n, quadEdwardsFormulas(), true],
  ['quad, with few crossings', -1n, quadEdwardsFormulas({ a: -1, crossingsAreSlow: true }), true],
  ['serial', 1n, edwardsFormulas({ a: 1 }), false],
  ['quad', 1n, quadEdwardsFormulas({ a: 1 }), true],
])('%s Edwards formulas for a = %d', (_, a, formulas, quad) => {
  const d = 2n; // not a square mod 61
  const points = plane.filter(([x, y]) => modulo(y * y + a * x * x - 1n - d * x * x * y * y, p) === 0n);
  const sum = ([x1, y1], [x2, y2]) => [
    divide(x1 * y2 + y1 * x2, 1n + d * x1 * x2 * y1 * y2),
    divide(y1 * y2 - a * x1 * x2, 1n - d * x1 * x2 * y1 * y2),
  ];
  const extended = ([x, y], z) => [x, y, 1n, x * y].map((value) => modulo(value * z, p));
  const affine = (point) => point.map((value) => divide(value, point[2]));
  const call = caller(formulas, quad ? 4 : 1);
  const scale = a < 0n ? 2n : 1n;
  const constant = quad ? [1n, 1n, scale, scale * d] : [scale * d];

  test('double', () => {
    expect(points.length % 4).toBe(0);
    for (const P of points) {
      const expected = extended(sum(P, P), 1n);
      expect(affine(call('point_double', { p: extended(P, 7n) }))).toEqual(expected);
      expect(affine(call('point_double_xyz', { p: extended(P, 7n) })).slice(0, 3)).toEqual(expected.slice(0, 3));
    }
  });

  test.each([
    ['cached', 5n],
    ['niels', divide(1n, scale)],
  ])('add and subtract a %s point', (kind, z) => {
    for (const Q of points) {
      const q = call(`point_to_${kind}`, { p: extended(Q, z), constant });
      const calls = [
        ['add', false],
        ['add_signed', false],
        ['subtract', false],
        ['add_signed', true],
      ];
      const actual = points.map((P) =>
        calls.map(([verb, mask]) => affine(call(`point_${verb}_${kind}`, { p: extended(P, 7n), q }, mask))),
      );
      const expected = points.map((P) => [1n, 1n, -1n, -1n].map((sign) => extended(sum(P, [sign * Q[0], Q[1]]), 1n)));
      expect(String(actual)).toBe(String(expected));
    }
  });
});

const A = 10n;

const a24 = (A - 2n) / 4n;

describe.each([
  ['serial', ladderFormulas(A), (u) => [u]],
  ['duo', duoLadderFormulas(), (u) => [a24, u]],
  ['quad', quadLadderFormulas(), (u) => [a24, a24 + 1n, 0n, u]],
  ['AVX2 quad', quadLadderFormulas(quadStepWithFewCrossings), (u) => [0n, a24, a24 + 1n, u]],
])('%s ladder', (_, formulas, constantFor) => {
  const lanes = constantFor(0n).length;
  const points = plane.filter(([u, v]) => u !== 0n && modulo(v * v - u * u * u - A * u * u - u, p) === 0n);
  const call = caller(formulas, lanes);

  function sum(P, [u2, v2]) {
    if (!P) return [u2, v2];
    const [u1, v1] = P;
    if (u1 === u2 && modulo(v1 + v2, p) === 0n) return null;
    const slope = u1 === u2 ? divide(3n * u1 * u1 + 2n * A * u1 + 1n, 2n * v1) : divide(v2 - v1, u2 - u1);
    const u3 = modulo(slope * slope - A - u1 - u2, p);
    return [u3, modulo(slope * (u1 - u3) - v1, p)];
  }

  function ladder(k, u) {
    const constant = constantFor(u);
    let s = call('ladder_enter', { p: [1n, 0n, u, 1n] });
    for (let bit = 6; bit >= 0; bit--)
      s = call('ladder_step', { s, constant }, Boolean(((k >> bit) ^ (k >> (bit + 1))) & 1));
    const [x, z] = call('ladder_leave', { s }, Boolean(k & 1));
    return z === 0n ? null : divide(x, z);
  }

  test('gives the u of every multiple of every point', () => {
    expect(points.length).toBeGreaterThan(40);
    for (const P of points) {
      const multiples = [null];
      while (multiples.length < 80) multiples.push(sum(multiples.at(-1), P));
      expect(multiples.map((_, k) => ladder(k, P[0]))).toEqual(multiples.map((multiple) => multiple?.[0] ?? null));
    }
  });

  if (lanes > 1) return;
  test('doubles alone', () => {
    for (const P of points) {
      const [x, z] = call('ladder_double', { p: [3n * P[0], 3n] });
      expect(z === 0n ? null : divide(x, z)).toBe(sum(P, P)?.[0] ?? null);
    }
  });
});
