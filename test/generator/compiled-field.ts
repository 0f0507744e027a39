/** The printed C and assembly of one engine's field, compiled and run on the edge cases that the interpreters get. */
import { expect } from 'vitest';
import { engineArithmetic } from '../../native/generator/arithmetic.ts';
import { times } from '../../native/generator/integers.ts';
import { file } from '../../native/generator/print/text.ts';
import { BLOCK_BYTES, buildProgram } from './compiled.ts';
import { casesFor, engineSubject } from './fields.ts';
import { faultIn } from './judge.ts';

/** One family for each shape of field. The interpreters run them all. */
export const SHAPES = ['x25519', 'x448', 'm4058', 'm254mont', 'ted127'];

/** A block is the formula's index, the mask, and then each parameter in its own area. */
const AREA = 2560;
const areaOf = (parameter) => 64 + AREA * parameter;

function program(build, formulas) {
  // Inlined, the model's thousands of calls on emulated vectors take GCC minutes to compile.
  const inlining = build.engine.machine === 'ifma' ? { products: [], sums: [] } : build.engine.inlining;
  const engine = { ...build.engine, inlining };
  const { declarations, definitions, extension } = engineArithmetic(build.field, engine, build.formulas, 'test');
  const header = [
    `#define ENGINE_QUAD ${Number(engine.quad ?? false)}`,
    `#define ENGINE_LANES ${engine.lanes}`,
    `#include "machine/${engine.machine}.h"`,
    declarations,
  ];
  const calls = formulas.map(({ name, parameters, masked }, index) => {
    const pointers = Object.keys(parameters).map((_, i) => `(void *)(block + ${areaOf(i)})`);
    return `if (block[0] == ${index}) ${name}(${[...pointers, ...(masked ? ['SPLAT(0) - SPLAT(block[1])'] : [])].join(', ')});`;
  });
  const files = new Map([
    ['engine.h', file(header)],
    [`field.${extension}`, file(extension === 'c' ? '#include "engine.h"' : [], definitions)],
    ['calls.c', file('#include "engine.h"', 'void serve(uint8_t *block) {', calls, '}')],
  ]);
  return [files, [`field.${extension}`, 'calls.c'].map((unit) => ({ file: unit, features: engine.needs }))];
}

export async function expectCompiledField(build, target): Promise<void> {
  const { name, engine } = build;
  const subject = engineSubject(build, engine.lanes);
  const { wordBits = 64, signed = false } = subject.field.machine ?? {};
  const Words = wordBits === 32 ? Int32Array : signed ? BigInt64Array : BigUint64Array;
  const wordsIn = (block, parameter) =>
    new Words(block.buffer, block.byteOffset + areaOf(parameter), AREA / Words.BYTES_PER_ELEMENT);
  const serve = await buildProgram(`${name}-${build.family}-${target}`, target, ...program(build, subject.formulas));

  for (const [index, formula] of subject.formulas.entries()) {
    const cases = casesFor(subject, formula, Math.ceil(40 / engine.lanes));
    const blocks = cases.map(({ inputs, mask }) => {
      const block = Buffer.alloc(BLOCK_BYTES);
      block.set([index, Number(mask)]);
      for (const [i, elements] of Object.values(inputs).entries())
        wordsIn(block, i).set(elements.flat(2).map(wordBits === 32 ? Number : BigInt));
      return block;
    });
    const limbs = subject.field.offsets.length;
    const faults = serve(blocks).map((block, i) => {
      const words = wordsIn(block, 0);
      const element = (e) =>
        times(limbs, (k) => times(engine.lanes, (lane) => BigInt(words[(e * limbs + k) * engine.lanes + lane])));
      return faultIn(
        subject,
        formula,
        cases[i],
        formula.results.map((_, e) => element(e)),
      );
    });
    expect(faults.filter(Boolean)).toEqual([]);
  }
}
