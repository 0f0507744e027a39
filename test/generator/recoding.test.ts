/** The C that splits a scalar and recodes its parts, against PARI/GP and the examples of Faz-Hernández et al. */

import { beforeAll, expect, test } from 'vitest';
import { curves } from '../../native/generator/curves.ts';
import { glvDefines } from '../../native/generator/glv.ts';
import { modulo } from '../../native/generator/integers.ts';
import { file } from '../../native/generator/print/text.ts';
import { range, seededBelow, toBytes, toNumber } from '../support/bytes.ts';
import { given } from '../support/suites.ts';
import { multiplesOn } from '../support/vectors.ts';
import { BLOCK_BYTES, buildProgram, canBuild, NO_COMPILER } from './compiled.ts';

const SIZE = 32;

given(canBuild.native, NO_COMPILER.native).describe.each(curves.filter((row) => row.glv))('$id', ({ id, r, glv }) => {
  let serve = null;
  beforeAll(async () => {
    const header = ['#define NUMBER_WORDS 4', '#define ENGINE_QUAD 0', glvDefines(glv, 4)];
    const source = file(header, '#include "machine/portable.h"', '#include "generator/recoding.c"');
    serve = await buildProgram(`recoding-${id}`, 'native', new Map([['calls.c', source]]), [{ file: 'calls.c' }]);
  }, 60_000);

  const run = (header: number[], rows: bigint[][]) =>
    serve(
      rows.map((row) => {
        const block = Buffer.alloc(BLOCK_BYTES);
        block.set(header);
        for (const [i, value] of row.entries())
          block.set(toBytes(BigInt.asUintN(8 * SIZE, value), SIZE), 64 + SIZE * i);
        return block;
      }),
    );

  const decompose = (scalars: bigint[]) =>
    run(
      [0],
      scalars.map((k) => [k]),
    ).map((block) =>
      glv.eigenvalues.map((_, j) =>
        BigInt.asIntN(8 * SIZE, toNumber(block.subarray(64 + SIZE * j, 64 + SIZE * (j + 1)))),
      ),
    );

  /** Each row's digits, most significant first as the paper prints them, and the indexes of pairs of columns. */
  const recode = (length: number, rows: bigint[][]) =>
    run([rows[0].length, length], rows).map((block) => {
      const columns = [...block.subarray(1024, 1024 + length)].reverse();
      const digits = rows[0].map((_, j) =>
        columns.map((column) => (j === 0 || (column >> j) & 1 ? 1 - 2 * (column & 1) : 0)),
      );
      return { digits, indexes: [...block.subarray(2048, 2048 + length / 2)] };
    });

  test("a scalar splits as PARI/GP's does, into short parts that add up to it", () => {
    const known = multiplesOn(id).decompositions;
    const signed = (text: string) => (text[0] === '-' ? -BigInt(text.slice(1)) : BigInt(text));
    expect(decompose(known.map(({ k }) => BigInt(k)))).toEqual(known.map(({ parts }) => parts.map(signed)));

    const scalars = [
      0n,
      1n,
      r - 1n,
      r >> 1n,
      ...glv.eigenvalues,
      ...range(300).map((i) => seededBelow(`split ${i}`, r)),
    ];
    for (const [i, parts] of decompose(scalars).entries()) {
      expect(
        modulo(
          parts.reduce((sum, part, j) => sum + part * glv.eigenvalues[j], 0n),
          r,
        ),
      ).toBe(scalars[i]);
      expect(parts.every((part) => (part < 0n ? -part : part) >> BigInt(glv.max_bits) === 0n)).toBe(true);
    }
  });

  if (id !== 'secp256k1') return;

  test("the paper's example 1, in dimension 4", () => {
    expect(recode(5, [[11n, 6n, 14n, 3n]])[0].digits).toEqual([
      [1, -1, 1, -1, 1],
      [1, -1, 0, -1, 0],
      [1, 0, 0, -1, 0],
      [0, 0, 1, -1, 1],
    ]);
  });

  test("the paper's example 2, with a window of 2", () => {
    expect(recode(6, [[11n, 14n]])).toEqual([
      {
        digits: [
          [1, -1, -1, 1, -1, 1],
          [1, -1, 0, 0, -1, 0],
        ],
        indexes: [3, 1, 2],
      },
    ]);
  });

  test.each([2, 3, 8])('signed parts in dimension %i are represented exactly, the first made odd', (dimension) => {
    const values = range(31, -15).map(BigInt);
    const rows = values.flatMap((first) =>
      values.map((_, i) => [first, ...range(dimension - 1).map((j) => values[(i + 11 * j) % 31])]),
    );
    const sumOf = (digits: number[]) => digits.reduce((sum, digit) => 2n * sum + BigInt(digit), 0n);
    expect(recode(6, rows).map(({ digits }) => digits.map(sumOf))).toEqual(rows.map((row) => row.with(0, row[0] | 1n)));
  });
});
