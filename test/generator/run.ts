/** Runs lowered formulas in the generator's interpreters. Both return the first parameter's elements. */
import { interpret } from '../../native/generator/limbs/interpret.ts';
import { Processor } from '../../native/generator/x64/interpret.ts';
import { ARGUMENT_REGISTERS, CALLEE_SAVED } from '../../native/generator/x64/lower.ts';

export function runPlan({ formula, steps, slots, copies }, inputs, data, mask) {
  const memory = { ...structuredClone(inputs), temporaries: [] };
  const locate = (slot) =>
    typeof slot === 'number' ? [memory.temporaries, slot] : [memory[slot.parameter], slot.field];
  const read = (slot) => locate(slot)[0][locate(slot)[1]];
  const write = (slot, value) => {
    locate(slot)[0][locate(slot)[1]] = value;
  };
  for (const [i, { routine }] of steps.entries())
    write(slots[i].output, interpret(routine, slots[i].inputs.map(read), data, mask));
  for (const { from, to } of copies) write(to, read(from));
  return memory[Object.keys(formula.parameters)[0]];
}

export function runProcedure({ formula, code }, inputs, mask, data = []) {
  const processor = new Processor();
  const preserved = [...CALLEE_SAVED, 'rsp'].map((register, i) => [register, 0x100000n * BigInt(i + 1)]);
  for (const [register, value] of preserved) processor.registers.set(register, value);
  const names = Object.keys(formula.parameters);
  const address = (parameter, word) => BigInt(0x1000 * (parameter + 1) + 8 * word);
  names.forEach((name, i) => {
    processor.registers.set(ARGUMENT_REGISTERS[i], address(i, 0));
    for (const [k, word] of inputs[name].flat(2).entries()) processor.memory.set(address(i, k), word);
  });
  const rest = [...(formula.masked ? [mask ? 2n ** 64n - 1n : 0n] : []), address(names.length, 0)];
  for (const [i, value] of rest.entries()) processor.registers.set(ARGUMENT_REGISTERS[names.length + i], value);
  for (const [k, word] of data.entries()) processor.memory.set(address(names.length, k), word);
  processor.run(code);
  for (const [register, value] of preserved) {
    if (processor.registers.get(register) !== value) throw new Error(`${formula.name} changes ${register}`);
  }
  return inputs[names[0]].map((element, e) =>
    element.map((_, k) => [processor.memory.get(address(0, e * element.length + k))]),
  );
}
