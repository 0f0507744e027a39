/** Lowers a whole formula to one System V function, with its temporaries on the stack. */
import type { Formula, Value } from '../formulas/program.ts';
import { type Slot, schedule } from '../formulas/schedule.ts';
import { Assembler, type Instruction, type Memory, type Register } from './instructions.ts';
import type { Computed, SaturatedField, Stored } from './pseudo-mersenne.ts';

export interface Procedure {
  readonly formula: Formula;
  readonly code: readonly Instruction[];
  /** How many sums and differences had to be reduced. */
  readonly folds: number;
}

export const ARGUMENT_REGISTERS: readonly Register[] = ['rdi', 'rsi', 'rdx', 'rcx'];
/** Where each pointer stays; mulx needs rdx. */
const POINTERS: readonly Register[] = ['rdi', 'rsi', 'rbp'];
export const CALLEE_SAVED: readonly Register[] = ['rbx', 'rbp', 'r12', 'r13', 'r14', 'r15'];

export function lower(formula: Formula, field: SaturatedField): Procedure {
  const asm = new Assembler();
  const size = field.offsets.length;
  const parameters = Object.keys(formula.parameters);
  const isComputed = (value: Value): boolean => value.op !== 'load';
  const tasks = formula.values.filter(isComputed).map((value) => ({ value, inputs: value.operands }));
  const { slots, copies, temporaries } = schedule(formula, tasks);

  // The frame holds the temporaries, then a product's spilled words, then the mask.
  const stack = (word: number): Memory => ({ base: 'rsp', offset: 8 * word });
  const spillSlot = (word: number): Memory => stack(temporaries * size + word);
  const mask = spillSlot(size);
  const wordsAt = (slot: Slot): Memory[] =>
    field.offsets.map((_, i) =>
      typeof slot === 'number'
        ? stack(slot * size + i)
        : { base: POINTERS[parameters.indexOf(slot.parameter)], offset: 8 * (slot.field * size + i) },
    );
  const store = (slot: Slot, words: readonly Register[]): void => {
    for (const [i, word] of wordsAt(slot).entries()) asm.emit('mov', word, words[i]);
    asm.release(...words);
  };

  const compute = (value: Value, [a, b]: Stored[]): Computed => {
    switch (value.op) {
      case 'add':
        return field.add(asm, a, b);
      case 'subtract':
        return field.subtract(asm, a, b);
      case 'negate':
        return field.subtract(asm, undefined, a);
      case 'multiply':
      case 'square':
        return field.product(asm, spillSlot, a, b);
      case 'scaleAdd':
        return field.scaleAdd(asm, value.small, a, b);
      case 'select':
        return field.select(asm, mask, a, b);
      default:
        throw new Error(`${value.op} has no scalar form`);
    }
  };

  if (formula.masked) asm.emit('mov', mask, ARGUMENT_REGISTERS[parameters.length]);
  if (parameters.length > 2) asm.used.add(asm.move(POINTERS[2], 'rdx'));
  const bounds = new Map<Value, bigint>();
  const boundOf = (value: Value): bigint =>
    value.op === 'load' ? field.bounds[value.place.shape.grade] : (bounds.get(value) as bigint);
  let folds = 0;
  tasks.forEach(({ value, inputs }, index) => {
    let result = compute(
      value,
      inputs.map((input, i) => ({ words: wordsAt(slots[index].inputs[i]), most: boundOf(input) })),
    );
    const place = formula.results.find((candidate) => candidate.value === value)?.place;
    if (place && result.most > field.bounds[place.shape.grade]) result = field.reduce(asm, result);
    if (result.folded) folds++;
    bounds.set(value, result.most);
    store(slots[index].output, result.words);
  });
  for (const { from, to } of copies) store(to, asm.load(wordsAt(from)));

  const saved = CALLEE_SAVED.filter((register) => asm.used.has(register));
  const frame = BigInt(mask.offset + 8);
  const code: Instruction[] = [
    ...saved.map((register): Instruction => ({ mnemonic: 'push', operands: [register] })),
    { mnemonic: 'sub', operands: ['rsp', frame] },
    ...asm.code,
    { mnemonic: 'add', operands: ['rsp', frame] },
    ...saved.reverse().map((register): Instruction => ({ mnemonic: 'pop', operands: [register] })),
  ];
  return { formula, code, folds };
}
