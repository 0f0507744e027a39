/** The inversions need only that x and an odd m are coprime, so the moduli here have every length and need not be prime. */
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { bitLength, power, times } from '../../native/generator/integers.ts';
import { bigintToBytes, bytesToBigint } from '../../ts/bytes.ts';
import { quickly } from '../support/depth.ts';
import { given } from '../support/suites.ts';
import { BLOCK_BYTES, buildProgram, canBuild, NO_COMPILER } from './compiled.ts';

const WIDTHS = quickly([1, 2, 3, 4, 5, 6, 7, 8, 9], ['4', '9'], String);
const SLOT_BYTES = 128;

const gcd = (a, b) => (b === 0n ? a : gcd(b, a % b));
const isInvertible = ([x, m]) => x < m && gcd(m, x) === 1n;
const sample = (max, numRuns) => fc.sample(fc.noBias(fc.bigInt(0n, max)), { seed: 7, numRuns });

/**
 * Runs division steps backwards from f = 1 and g = 0, keeping the smallest few pairs for each small delta. It gives, for each
 * length of modulus, the x and m that were found to take the most steps.
 */
function slowestInputs(mostBits) {
  const slowest = new Map();
  const state = (delta, f, g) =>
    f < 0n ? state(delta, -f, -g) : { delta, f, g, size: Math.hypot(Number(f), Number(g)) };
  let states = times(8, (i) => state(i - 3.5, 1n, 0n));
  for (let steps = 1; steps < 2.31 * mostBits; steps++) {
    const earlier = states.flatMap(({ delta, f, g }) => [
      ...(g === 0n ? [] : [state(delta - 1, f, 2n * g)]),
      ...(delta < 1 ? [state(delta - 1, f, 2n * g - f), state(1 - delta, f - 2n * g, f)] : []),
    ]);
    for (const { delta, f, g } of earlier) {
      if (delta === 0.5 && g > 0n && g < f) slowest.set(bitLength(f), { x: g, m: f, steps });
    }
    earlier.sort((a, b) => a.size - b.size);
    states = times(6, (i) => earlier.filter(({ delta }) => delta === i - 1.5).slice(0, 8)).flat();
  }
  return slowest;
}

const slowest = slowestInputs(64 * Math.max(...WIDTHS));

/** Zero, the ends of the range, and values that share their leading or their low bits with m. */
function edgeCases(bits) {
  const [random] = sample(power(bits - 1) - 1n, 1);
  return [power(bits) - 1n, power(bits - 1) + 1n, power(bits - 1) | random | 1n].flatMap((m) => {
    const middle = power(bits >> 1);
    const values = [1n, 2n, m - 1n, m - 2n, m / 2n, m / 3n, middle, m - middle, m % middle, power(bits - 1)];
    return [[0n, m], ...values.map((x) => [x, m]).filter(isInvertible)];
  });
}

test('the slowest inputs come close to the proved bound, and stay within it', () => {
  expect(slowest.get(256).steps).toBeGreaterThan(580);
  for (const [bits, { steps }] of slowest) expect(steps).toBeLessThanOrEqual(Math.ceil((9437 * bits + 1) / 4096));
});

for (const target of quickly(['native', 'wasm'], ['native'])) {
  given(canBuild[target], NO_COMPILER[target]).describe(`inversions, ${target}`, () => {
    let serve = null;

    beforeAll(async () => {
      const source = readFileSync(new URL('inversions.c', import.meta.url), 'utf8');
      const files = new Map(
        WIDTHS.map((words) => [
          `words${words}.c`,
          `#define NUMBER_WORDS ${words}\n#define SERVE serve${words}\n${source}`,
        ]),
      );
      const calls = WIDTHS.map(
        (words) => `void serve${words}(uint8_t *); if (*block == ${words}) serve${words}(block);`,
      );
      files.set('calls.c', `#include <stdint.h>\nvoid serve(uint8_t *block) {\n${calls.join('\n')}\n}\n`);
      const units = [...files.keys()].map((file) => ({ file }));
      serve = await buildProgram(`inversions-${target}`, target, files, units);
    }, 120_000);

    /** Each row is paired with one from the list's other end. */
    function invert(words, rows) {
      const blocks = rows.map((row, i) => {
        const block = Buffer.alloc(BLOCK_BYTES);
        block[0] = words;
        for (const [k, value] of [...row, ...rows.at(-1 - i)].entries())
          block.set(bigintToBytes(value, 8 * words), SLOT_BYTES * (k + 1));
        return block;
      });
      return serve(blocks).map((block) => {
        const [x, m, otherX, otherM, secret, vartime, first, second, handedOver, paired] = times(10, (k) =>
          bytesToBigint(block.subarray(SLOT_BYTES * (k + 1), SLOT_BYTES * (k + 1) + 8 * words)),
        );
        return { x, m, otherX, otherM, secret, vartime, first, second, handedOver, paired };
      });
    }

    const inverts = (x, y, m) => y < m && (x === 0n ? y === 0n : (x * y) % m === 1n);
    const lengths = (words) => times(64 * words - 6, (i) => i + 7);
    const hardRows = (words) => [
      ...lengths(words).flatMap((bits) => (slowest.has(bits) ? [[slowest.get(bits).x, slowest.get(bits).m]] : [])),
      ...lengths(words)
        .filter((bits) => bits > 64 * words - 4 || bits % 13 === 7)
        .flatMap(edgeCases),
    ];

    test.each(WIDTHS)('the slowest inputs, zero and the edges invert in %i words', (words) => {
      const results = invert(words, hardRows(words));
      expect(results.filter(({ x, m, secret, vartime }) => !inverts(x, secret, m) || vartime !== secret)).toEqual([]);
    });

    test.each(WIDTHS)('random inputs of %i words invert in variable time, with no help', (words) => {
      const values = sample(power(64 * words) - 1n, 1000);
      const rows = times(500, (i) => [values[i], values[500 + i] | power(64 * words - 1) | 1n]).filter(isInvertible);
      const results = invert(words, rows);
      expect(results.length).toBeGreaterThan(200);
      expect(results.filter(({ x, m, vartime, handedOver }) => !inverts(x, vartime, m) || handedOver)).toEqual([]);
    });

    if (target === 'native') {
      test.for(WIDTHS)('two inversions of %i words run side by side', (words, { skip }) => {
        const results = invert(words, hardRows(words));
        skip(!results[0].paired, 'The CPU has no AVX');
        expect(results.filter((r) => !inverts(r.x, r.first, r.m) || !inverts(r.otherX, r.second, r.otherM))).toEqual(
          [],
        );
      });
    }
  });
}
