/** Runs lowered formulas in the generator's interpreters. Each returns the first parameter's elements. */

import * as arm64 from '../../native/generator/arm64/instructions.ts';
import { VECTOR_BYTES } from '../../native/generator/avx2/instructions.ts';
import * as x64 from '../../native/generator/x64/lower.ts';
import { Processor as Arm64Processor } from './interpreters/arm64.ts';
import { Processor as VectorProcessor } from './interpreters/avx2.ts';
import { interpret } from './interpreters/limbs.ts';
import { Processor as X64Processor } from './interpreters/x64.ts';

export function runPlan({ formula, steps, slots, copies }, inputs, data, mask) {
  const memory = { ...structuredClone(inputs), temporaries: [] };
  const locate = (slot) =>
    typeof slot === 'number' ? [memory.temporaries, slot] : [memory[slot.parameter], slot.field];
  const read = (slot) => locate(slot)[0][locate(slot)[1]];
  const write = (slot, value) => {
    locate(slot)[0][locate(slot)[1]] = value;
  };
  for (const [i, { routine, others = [] }] of steps.entries()) {
    const results = slots[i].slice(0, 1 + others.length);
    const limbs = interpret(routine, slots[i].slice(results.length).map(read), data, mask);
    const length = limbs.length / results.length;
    for (const [k, slot] of results.entries()) write(slot, limbs.slice(k * length, (k + 1) * length));
  }
  for (const { from, to } of copies) write(to, read(from));
  return memory[Object.keys(formula.parameters)[0]];
}

/** The two instruction sets, each with the registers that a function must leave as it found them. */
const SETS = {
  x64: { Processor: X64Processor, argumentRegisters: x64.ARGUMENT_REGISTERS, kept: [...x64.CALLEE_SAVED, 'rsp'] },
  arm64: {
    Processor: Arm64Processor,
    argumentRegisters: arm64.ARGUMENT_REGISTERS,
    kept: [...arm64.CALLEE_SAVED, 'x18', 'x29', arm64.LINK, 'sp'],
  },
};

export function runProcedure({ formula, code }, inputs, mask, data = [], set = 'x64') {
  const { Processor, argumentRegisters, kept } = SETS[set];
  const processor = new Processor();
  const preserved = kept.map((register, i) => [register, 0x100000n * BigInt(i + 1)]);
  for (const [register, value] of preserved) processor.registers.set(register, value);
  const names = Object.keys(formula.parameters);
  const address = (parameter, word) => BigInt(0x1000 * (parameter + 1) + 8 * word);
  names.forEach((name, i) => {
    processor.registers.set(argumentRegisters[i], address(i, 0));
    for (const [k, word] of inputs[name].flat(2).entries()) processor.memory.set(address(i, k), word);
  });
  const rest = [...(formula.masked ? [mask ? 2n ** 64n - 1n : 0n] : []), address(names.length, 0)];
  for (const [i, value] of rest.entries()) processor.registers.set(argumentRegisters[names.length + i], value);
  for (const [k, word] of data.entries()) processor.memory.set(address(names.length, k), word);
  processor.run(code);
  for (const [register, value] of preserved) {
    if (processor.registers.get(register) !== value) throw new Error(`${formula.name} changes ${register}`);
  }
  return inputs[names[0]].map((element, e) =>
    element.map((_, k) => [processor.memory.get(address(0, e * element.length + k))]),
  );
}

/** With `inPlace`, every parameter is the first one's memory. */
export function runVectorProcedure({ formula, code }, inputs, mask, data = [], inPlace = false) {
  const processor = new VectorProcessor();
  const splat = (word) => [word, word, word, word];
  // The stack is as a call leaves it: 8 bytes short of a multiple of 16, and so not aligned for a vector.
  const preserved = Object.entries({ rsp: 0x100008, rbp: 1, rbx: 2 });
  for (const [register, value] of preserved) processor.registers.set(register, value);
  processor.registers.set('ymm0', splat(mask ? 2n ** 64n - 1n : 0n));
  const names = Object.keys(formula.parameters);
  const address = (parameter, vector) => 0x10000 * (parameter + 1) + VECTOR_BYTES * vector;
  for (const [i, vectors] of [...names.map((name) => inputs[name].flat()), data.map(splat)].entries()) {
    processor.registers.set(x64.ARGUMENT_REGISTERS[i], address(inPlace && i < names.length ? 0 : i, 0));
    for (const [k, lanes] of vectors.entries()) processor.memory.set(address(i, k), lanes);
  }
  processor.run(code);
  for (const [register, value] of preserved) {
    if (processor.registers.get(register) !== value) throw new Error(`${formula.name} changes ${register}`);
  }
  return inputs[names[0]].map((element, e) =>
    element.map((_, k) => processor.memory.get(address(0, e * element.length + k))),
  );
}
