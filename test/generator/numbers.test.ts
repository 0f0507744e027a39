import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { familyOf } from '../../native/generator/families.ts';
import { bitLength, modulo, times } from '../../native/generator/integers.ts';
import { generated } from '../../scripts/lib/generated.ts';
import { bigintToBytes, bytesToBigint } from '../../ts/bytes.ts';
import { quickly } from '../support/depth.ts';
import { given } from '../support/suites.ts';
import { BLOCK_BYTES, buildProgram, canBuild, NO_COMPILER } from './compiled.ts';

const sample = (arbitrary, numRuns) => fc.sample(fc.noBias(arbitrary), { seed: 7, numRuns });

/** Below m: its edges, powers of two and their neighbours, simple fractions of it, and random values. */
function valuesBelow(m) {
  const powers = times(bitLength(m), (i) => 1n << BigInt(i)).flatMap((x) => [
    x,
    x - 1n,
    x + 1n,
    m - x,
    m / x,
    m / (x + 1n),
  ]);
  return [...powers, ...sample(fc.bigInt(0n, m - 1n), 1000)].map((x) => modulo(x, m));
}

/** Values near m times a continued fraction: all ones is Euclid's slowest case, and huge quotients defeat Lehmer's. */
function continuedFractions(m) {
  const quotient = fc.oneof(
    { weight: 8, arbitrary: fc.constantFrom(1n, 1n, 2n) },
    fc.integer({ min: 1, max: 70 }).map((bits) => 1n << BigInt(bits)),
  );
  return [Array(400).fill(1n), ...sample(fc.array(quotient, { minLength: 2, maxLength: 120, size: 'max' }), 1000)].map(
    (quotients) => {
      const [numerator, denominator] = quotients.reduce(([n, d], q) => [d, q * d + n], [0n, 1n]);
      return modulo((m * numerator) / denominator, m);
    },
  );
}

// One family for each width of number, and the order whose top limb is shortest.
for (const family of quickly(['x25519', 'm383mers', 'm4058', 'x448', 'm512mont'], ['x25519']).map(familyOf)) {
  for (const target of quickly(['native', 'wasm'], ['native'])) {
    given(canBuild[target], NO_COMPILER[target]).describe(`numbers of ${family.name}, ${target}`, () => {
      const { p, r } = family.edwards;
      const size = 8 * Math.ceil(bitLength(p) / 64);
      let serve = null;

      beforeAll(async () => {
        const { files } = await generated(target === 'wasm' ? 'wasm' : process.arch, [family]);
        files.set('calls.c', `#include "${family.name}_scalar.h"\n#include "generator/numbers.c"\n`);
        serve = await buildProgram(`numbers-${family.name}-${target}`, target, files, [
          { file: 'calls.c' },
          { file: `${family.name}_scalar.c` },
        ]);
      }, 60_000);

      /** The rows whose three results `holds` rejects. */
      function failures(operation, rows, holds) {
        const blocks = rows.map((row) => {
          const block = Buffer.alloc(BLOCK_BYTES, operation);
          for (const [i, value] of row.entries()) block.set(bigintToBytes(value, size), 64 + i * size);
          return block;
        });
        const results = serve(blocks).map((block) =>
          times(3, (i) => bytesToBigint(block.subarray(64 + i * size, 64 + (i + 1) * size))),
        );
        return rows.filter((row, i) => !holds(row, results[i]));
      }

      test.each([
        ['p', 0, p],
        ['r', 1, r],
      ])('safegcd inverts mod %s, and gives 0 for 0', (_, operation, m) => {
        const rows = valuesBelow(m).map((x) => [x]);
        expect(failures(operation, rows, ([x], [y]) => y < m && (x === 0n ? y === 0n : (x * y) % m === 1n))).toEqual(
          [],
        );
      });

      test('double-width integers reduce mod r', () => {
        const limit = 1n << BigInt(8 * size);
        const wide = [...valuesBelow(limit * limit), ...valuesBelow(limit).flatMap((k) => [k * r, k * r + r - 1n])];
        const rows = wide.map((x) => [x % limit, x / limit]);
        expect(failures(2, rows, ([low, high], [y]) => y === (low + high * limit) % r)).toEqual([]);
      });

      test('scalars multiply and add', () => {
        const value = fc.oneof(fc.constantFrom(0n, 1n, r - 1n), fc.constantFrom(...valuesBelow(r)));
        expect(
          failures(3, sample(fc.tuple(value, value, value), 3000), ([a, b, c], [y]) => y === (a * b + c) % r),
        ).toEqual([]);
      });

      test('a scalar is a fraction of two half-size ones', () => {
        const half = Math.ceil(bitLength(r) / 2);
        const rows = [...valuesBelow(r), ...continuedFractions(r)].map((k) => [k]);
        const holds = ([k], [u, v, negative]) =>
          v > 0n && bitLength(u) <= half && bitLength(v) <= half && modulo(k * v - (negative ? -u : u), r) === 0n;
        expect(failures(4, rows, holds)).toEqual([]);
      });

      if (family.name === 'x25519') {
        test('mod 8r, the denominator is odd and short', () => {
          const rows = [...valuesBelow(8n * r), ...continuedFractions(8n * r)].map((k) => [k < r ? k : k / 8n]);
          const holds = ([k], [u, v, negative]) =>
            v % 2n === 1n && u < r && bitLength(v) <= 129 && modulo(k * v - (negative ? -u : u), 8n * r) === 0n;
          expect(failures(5, rows, holds)).toEqual([]);
        });
      }
    });
  }
}
