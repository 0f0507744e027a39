/** The loops over window tables, compiled as they ship, on every scalar of toy curves. */
import { describe, expect } from 'vitest';
import { describeCurve } from '../../native/abi/descriptor.ts';
import { engineArithmetic } from '../../native/generator/arithmetic.ts';
import { type EngineName, engines } from '../../native/generator/engines.ts';
import { familyOf } from '../../native/generator/families.ts';
import { edwardsForm } from '../../native/generator/forms/edwards.ts';
import { weierstrassForm } from '../../native/generator/forms/weierstrass.ts';
import { bitLength, divide, modularPower, modulo, roots, times } from '../../native/generator/integers.ts';
import { addEngine, emptyOutput } from '../../native/generator/output.ts';
import { printAbiConstants } from '../../native/generator/print/abi.ts';
import { defines, file, numberLiteral, wordList } from '../../native/generator/print/text.ts';
import { range, toBytes, toNumber } from '../support/bytes.ts';
import { nativeKernels } from '../support/machine.ts';
import { given } from '../support/suites.ts';
import { findToyCurve } from '../support/toy-curves.ts';
import { BLOCK_BYTES, buildProgram, canBuild, NO_COMPILER } from './compiled.ts';

const TIMEOUT = 3 * 60_000;

/** With this, `adx_avx2` scans rows of 7 and 8 bits during its additions, and any other between them. */
const SCANNED = 8;

/** As in windows.c. */
const KEY_OFFSET = 64;

/** A key's table is never wider than 7 bits. */
const KEY_WIDTHS = [2, 5, 7];

/** Builds one engine of a family. Gives a function from a width to each multiple below r of a key, or else of G. */
async function compiled(label: string, form, family, name: EngineName, r: number, constants) {
  const [output, isEdwards, words] = [emptyOutput(), family.kind === 'edwards', family.size / 8];
  const build = form.engine(family, name, ['fixed_base', 'key_windows'], 'x64');
  const engine = { ...build.engine, windowWidth: SCANNED };
  const common = defines({ FORM_IS_EDWARDS: Number(isEdwards), NUMBER_WORDS: words, TOY_ORDER: r });
  output.files.set('abi_constants.h', printAbiConstants());
  output.files.set('toy.h', file('#pragma once', common, constants));
  const arithmetic = engineArithmetic(family.field, engine, build.formulas, `toy_${name}`, !isEdwards);
  addEngine(output, 'toy', [name, engine], arithmetic, [['../../test/generator/windows.c']]);
  const serve = await buildProgram(`windows-${label}-${name}`, 'native', output.files, output.units);

  const pointBytes = family.coordinates * family.size;
  const perBlock = Math.floor(BLOCK_BYTES / pointBytes);
  return (width: number, key?: bigint[]): bigint[][] => {
    const requests = range(Math.ceil(r / perBlock)).map((i) => {
      const block = Buffer.alloc(BLOCK_BYTES);
      block.writeUInt32LE(width);
      block.writeUInt32LE(i * perBlock, 4);
      block.writeUInt32LE(Number(key !== undefined), 8);
      if (key) block.set(Buffer.concat(key.map((value) => toBytes(value, family.size))), KEY_OFFSET);
      return block;
    });
    const blocks = serve(requests);
    return range(r).map((k) => {
      const point = blocks[Math.floor(k / perBlock)].subarray((k % perBlock) * pointBytes);
      return times(family.coordinates, (i) => toNumber(point.subarray(i * family.size, (i + 1) * family.size)));
    });
  };
}

/** IFMA's instructions are modelled, but its units are compiled for AVX2. */
const on = (name: EngineName) =>
  canBuild.native
    ? given(engines[name].needs.length === 0 || nativeKernels.includes('avx2'), 'This CPU has no AVX2')
    : given(false, NO_COMPILER.native);

describe('Weierstrass', () => {
  async function wrongScalars(name: EngineName, prime: number, widths: number[]) {
    const { p, a, b, r, points, multiples } = findToyCurve(prime, 2, 1);
    const all = multiples(points[0]);
    const params = { p: BigInt(p), a: BigInt(a), b: BigInt(b), r: BigInt(r), h: 1n };
    const descriptor = describeCurve(params, { x: BigInt(all[1].x), y: BigInt(all[1].y) }, 192);
    const family = familyOf('generic192');
    const constants = [
      weierstrassForm.constants(family as never, 'x64', {}),
      defines({ TOY_CURVE: wordList(descriptor) }),
    ];
    const multiply = await compiled(`weierstrass-${p}`, weierstrassForm, family, name, r, constants);
    const isRight = ([X, Y, Z]: number[], k: number) =>
      k === 0 ? X === 0 && Y !== 0 && Z === 0 : Z !== 0 && X === (all[k].x * Z) % p && Y === (all[k].y * Z) % p;
    const wrongFor = (width: number, j?: number) =>
      multiply(width, j ? [all[j].x, all[j].y, 1].map(BigInt) : undefined).flatMap((point, k) =>
        isRight(point.map(Number), ((j ?? 1) * k) % r) ? [] : `width ${width}, key ${j}, k = ${k}`,
      );
    // All keys have order r, so the additions meet the same cases on each.
    const keyWidths = engines[name].lanes <= 4 ? KEY_WIDTHS : [];
    return [...widths.flatMap((width) => wrongFor(width)), ...keyWidths.flatMap((width) => wrongFor(width, 1234))];
  }

  // The order is just above 2^14, so at the widths 2 and 7 the last dedicated addition comes as near it as any can.
  for (const name of ['portable', 'adx_avx2'] as const) {
    on(name).test(name, async () => expect(await wrongScalars(name, 16_433, [2, 5, 7, 8, 12])).toEqual([]), TIMEOUT);
  }

  on('avx2_batch').test(
    "a quarter of a key's rows in each lane",
    async () => expect(await wrongScalars('avx2_batch', 16_433, [])).toEqual([]),
    TIMEOUT,
  );

  on('ifma_batch').test(
    'a row in each lane',
    async () => expect(await wrongScalars('ifma_batch', 65_551, [1])).toEqual([]),
    TIMEOUT,
  );
});

/**
 * An Edwards engine's field is compiled in, and is never tiny. But for p = 3 mod 4, ax² + y² = 1 − ax²y² has p + 1 points,
 * so a long p can be chosen to give it a subgroup of a toy's order. The law is complete for a = 1, and not for a = −1.
 */
describe.each([1n, -1n])('Edwards, a = %s', (a) => {
  const [r, d] = [16_411n, -a];
  let p = 2n ** 255n - (2n ** 255n % (4n * r)) - 1n;
  while (modularPower(3n, p - 1n, p) !== 1n) p -= 4n * r;

  /** Bernstein et al., "Twisted Edwards Curves", section 6. */
  function add([X1, Y1, Z1]: bigint[], [X2, Y2, Z2]: bigint[]): bigint[] {
    const [A, C, D] = [Z1 * Z2, X1 * X2, Y1 * Y2].map((value) => value % p);
    const [F, G] = [A * A - d * C * D, A * A + d * C * D];
    return [A * F * (X1 * Y2 + X2 * Y1), A * G * (D - a * C), F * G].map((value) => modulo(value, p));
  }

  function generator(y: bigint): bigint[] {
    const [x] = roots(divide(1n - y * y, a - d * y * y, p), p);
    if (x === undefined) return generator(y + 1n);
    let sum = [0n, 1n, 1n];
    for (const bit of ((p + 1n) / r).toString(2)) sum = add(add(sum, sum), bit === '1' ? [x, y, 1n] : [0n, 1n, 1n]);
    return sum[0] === 0n ? generator(y + 1n) : sum;
  }

  async function wrongScalars(name: EngineName, widths: number[]) {
    const G = generator(2n);
    const all = [[0n, 1n, 1n]];
    while (all.length < r) all.push(add(all.at(-1), G));
    const literal = (value: bigint) => numberLiteral(modulo(value, p), 4);
    const constants = defines({
      FIELD_DEGREE: 1,
      FIELD_BITS: 255,
      FIELD_P: numberLiteral(p, 4),
      ORDER_BITS: bitLength(r),
      GROUP_R: literal(r),
      BASE_COUNT: 1,
      SCHEMES_25519: 0,
      EDWARDS_A: `(${a})`,
      EDWARDS_ADDEND_D: literal(a < 0n ? 2n * d : d),
      TOY_BASE: `{.at = {${[...G, divide(G[0] * G[1], G[2], p)].map(literal).join(', ')}}}`,
    });
    const like = familyOf('x25519');
    const family = { ...like, field: p, edwards: { ...like.edwards, p, a: modulo(a, p) } };
    const multiply = await compiled(`edwards${a}`, edwardsForm, family, name, Number(r), constants);
    const isRight = ([X, Y, Z, T]: bigint[], [x, y, z]: bigint[]) =>
      Z !== 0n && [X * z - x * Z, Y * z - y * Z, X * Y - T * Z].every((difference) => difference % p === 0n);
    const ofGenerator = widths.flatMap((width) =>
      multiply(width).flatMap((point, k) => (isRight(point, all[k]) ? [] : `width ${width}, k = ${k}`)),
    );

    // Where the law is complete, a key may have a part of order 2 or 4. An even k then gives [k - r] of that part.
    const torsion = [[0n, 1n, 1n]];
    while (a > 0n && torsion.length < 4) torsion.push(add(torsion.at(-1), [1n, 0n, 1n]));
    const ofKeys = torsion.flatMap((small, t) => {
      const [X, Y, Z] = add(all[1234], small);
      const [x, y] = [X, Y].map((value) => divide(value, Z, p));
      const expected = all.map((_, k) => {
        const odd = k % 2 ? k : k + 3 * all.length;
        return add(all[(1234 * k) % all.length], torsion[(t * odd) % 4]);
      });
      return KEY_WIDTHS.flatMap((width) =>
        multiply(width, [x, y, 1n, (x * y) % p]).flatMap((point, k) =>
          isRight(point, expected[k]) ? [] : `width ${width}, key with part ${t}, k = ${k}`,
        ),
      );
    });
    return [...ofGenerator, ...ofKeys];
  }

  for (const name of ['portable', 'adx_avx2', 'avx2_batch', ...(a < 0n ? ['ifma_quad'] : [])] as EngineName[]) {
    const widths = name === 'avx2_batch' ? [] : [2, 5, 7, 8];
    on(name).test(name, async () => expect(await wrongScalars(name, widths)).toEqual([]), TIMEOUT);
  }
});
