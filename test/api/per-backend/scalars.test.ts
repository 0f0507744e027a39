/** `Scalar` against BigInt, on every curve. No engine takes part, so a backend's kernels all run the same code. */
import { invert } from '@noble/curves/abstract/modular.js';
import { describe, expect, test, vi } from 'vitest';
import { hex, range, seeded, seededBelow } from '../../support/bytes.ts';
import { expectError } from '../../support/errors.ts';
import { groups } from '../../support/groups.ts';

const errorOf = (action: () => unknown) => expectError(action, 'INVALID_ARGUMENT').message;

describe.each(groups)('$id', ({ id, curve: { Scalar, Point }, r, length, toScalar, toValue }) => {
  const limit = 1n << BigInt(8 * length);
  const values = [0n, 1n, 2n, r - 1n, r / 2n, r / 2n + 1n, ...range(3).map((i) => seededBelow(`${id} scalar ${i}`, r))];
  const mod = (value: bigint) => hex(toScalar(((value % r) + r) % r));

  test('arithmetic', () => {
    expect(Scalar.length).toBe(length);
    const pairs = values.flatMap((a) => values.map((b) => [a, b]));
    const results = pairs.map((pair) => {
      const [a, b] = pair.map((value) => toScalar(value));
      return [...[Scalar.add, Scalar.subtract, Scalar.multiply].map((call) => hex(call(a, b))), Scalar.equals(a, b)];
    });
    expect(results).toEqual(pairs.map(([a, b]) => [mod(a + b), mod(a - b), mod(a * b), a === b]));
    for (const a of values) {
      const bytes = toScalar(a);
      expect([hex(Scalar.negate(bytes)), Scalar.isZero(bytes), Scalar.isValid(bytes)]).toEqual([mod(-a), !a, true]);
      if (a) expect(hex(Scalar.invert(bytes))).toBe(mod(invert(a, r)));
    }
  });

  test('reduces every length up to the widest', () => {
    const widest = 2 * length + 32;
    const top = (1n << BigInt(8 * widest)) / r;
    const inputs = [
      ...range(widest + 1).flatMap((size) => [seeded(`${id} wide`, size), new Uint8Array(size).fill(0xff)]),
      ...[r, r + 1n, r * r, top * r, top * r - 1n].map((value) => toScalar(value, widest)),
    ];
    expect(inputs.map((bytes) => hex(Scalar.reduce(bytes)))).toEqual(inputs.map((bytes) => mod(toValue(bytes))));
    expectError(() => Scalar.reduce(new Uint8Array(widest + 1)), 'INVALID_ARGUMENT', `${widest} bytes`);
  });

  test('refuses what Point.multiply refuses, with its error', () => {
    const one = toScalar(1n);
    const outOfRange = [r, r + 1n, limit - 1n, (limit >> 8n) + 1n].filter((k) => k >= r).map((k) => toScalar(k));
    for (const bad of [...outOfRange, ...[0, length - 1, length + 1].map((size) => new Uint8Array(size))]) {
      const calls = [
        ...['add', 'subtract', 'multiply', 'equals'].flatMap((name) => [
          () => Scalar[name](bad, one),
          () => Scalar[name](one, bad),
        ]),
        ...['negate', 'invert', 'isZero'].map((name) => () => Scalar[name](bad)),
      ];
      expect(new Set(calls.map(errorOf))).toEqual(new Set([errorOf(() => Point.BASE.multiply(bad))]));
      expect(Scalar.isValid(bad)).toBe(false);
    }
    expect(errorOf(() => Scalar.invert(toScalar(0n)))).toContain('not be 0');
    for (const wrong of [1n, 'text', [...one], undefined]) {
      for (const call of [Scalar.negate, Scalar.reduce]) expect(errorOf(() => call(wrong))).toContain('Uint8Array');
      expect(Scalar.isValid(wrong)).toBe(false);
    }
  });

  test('random() keeps the first draw from 1 to r - 1, and drops only the bits above those of r', () => {
    const above = limit - (1n << BigInt(r.toString(2).length));
    for (const kept of [1n, r - 1n]) {
      const draws = [0n, r, limit - 1n, above + kept];
      const source = vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes: Uint8Array) => {
        bytes.set(toScalar(draws.shift()));
        return bytes;
      });
      try {
        expect([hex(Scalar.random()), draws]).toEqual([mod(kept), []]);
      } finally {
        source.mockRestore();
      }
    }
    expectError(() => Scalar.random(toScalar(1n)), 'INVALID_ARGUMENT');
  });
});
