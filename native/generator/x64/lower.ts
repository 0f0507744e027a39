/** Lowers a whole formula to one System V function, with its temporaries on the stack. */

import { normalize } from '../formulas/field.ts';
import type { Formula, Value } from '../formulas/program.ts';
import { type Slot, schedule, tasksOf } from '../formulas/schedule.ts';
import { remembered } from '../remembered.ts';
import { type Computed, type Stored, select, type WordField } from './field.ts';
import { Assembler, type Instruction, type Memory, REGISTERS, type Register, type Subroutine } from './instructions.ts';

export interface Procedure {
  readonly formula: Formula;
  readonly code: readonly Instruction[];
  /** This is the code between entry and exit, which uses `frameBytes` of the stack. */
  readonly body: readonly Instruction[];
  readonly frameBytes: number;
  /**
   * Each product starts at one of these places in `code`. Only the pointers' registers hold anything there, and no
   * flag.
   */
  readonly products: readonly number[];
}

export const ARGUMENT_REGISTERS: readonly Register[] = ['rdi', 'rsi', 'rdx', 'rcx', 'r8'];
/** The pointers stay in these, since mulx needs rdx. A subroutine takes its result and operands in them too. */
export const POINTERS: readonly Register[] = ['rdi', 'rsi', 'rbp'];
export const CALLEE_SAVED: readonly Register[] = ['rbx', 'rbp', 'r12', 'r13', 'r14', 'r15'];

const usesFrame = ({ mnemonic, operands }: Instruction): boolean =>
  mnemonic === 'call' ||
  operands.some((operand) => typeof operand === 'object' && 'base' in operand && operand.base === 'rsp');

const wordsFrom = (field: WordField, { base, offset }: Memory): Memory[] =>
  field.offsets.map((_, i) => ({ base, offset: offset + 8 * i }));

function store(asm: Assembler, to: readonly Memory[], words: readonly Register[]): void {
  for (const [i, word] of to.entries()) asm.store(word, words[i]);
}

/** A shared product carries the bound on its result. */
type Shared = Subroutine & { readonly most: bigint };

const subroutines = new WeakMap<WordField, Record<'multiply' | 'square', Shared>>();

function subroutinesOf(field: WordField): Record<'multiply' | 'square', Shared> {
  const build = (name: string, operands: number): Shared => {
    const asm = new Assembler(field.dataWords, 1);
    const [out, a, b] = POINTERS.map((base) => ({
      words: wordsFrom(field, { base, offset: 0 }),
      most: field.bounds.factor,
    }));
    const { words, most } = field.product(asm, a, operands > 1 ? b : undefined);
    store(asm, out.words, words);
    return { name, code: asm.code, most };
  };
  return remembered(subroutines, field, () => ({
    multiply: build('shared_product', 2),
    square: build('shared_square', 1),
  }));
}

/** Unless `inline`, products are calls. */
export function lower(formula: Formula, field: WordField, inline = true): Procedure {
  const asm = new Assembler(field.dataWords);
  const size = field.offsets.length;
  const parameters = Object.keys(formula.parameters);
  const tasks = tasksOf(formula);
  const { slots, copies, temporaries } = schedule(formula, tasks);

  const mask = asm.spill(2 * size);
  const savedPointer = (parameter: number): Memory => asm.spill(2 * size + 1 + parameter);
  const temporary = (index: number): Memory => savedPointer(POINTERS.length + index * size);

  /** A call has taken these parameters' registers. */
  const displaced = new Set<number>();
  const wordsAt = (slot: Slot): Memory[] => {
    if (typeof slot === 'number') return wordsFrom(field, temporary(slot));
    const parameter = parameters.indexOf(slot.parameter);
    if (displaced.delete(parameter)) asm.move(POINTERS[parameter], savedPointer(parameter));
    return wordsFrom(field, { base: POINTERS[parameter], offset: 8 * slot.field * size });
  };

  const call = (target: Subroutine, operands: readonly Slot[]): void => {
    operands.forEach((slot, i) => {
      const register = POINTERS[i];
      if (typeof slot === 'number') {
        asm.emit('lea', register, temporary(slot));
      } else {
        asm.move(register, savedPointer(parameters.indexOf(slot.parameter)));
        if (slot.field > 0) asm.emit('add', register, BigInt(8 * slot.field * size));
      }
      displaced.add(i);
    });
    asm.code.push({ mnemonic: 'call', operands: [], target });
    for (const register of [...REGISTERS, ...POINTERS]) asm.used.add(register);
  };

  const compute = (value: Value, [a, b]: Stored[]): Computed | undefined => {
    switch (value.op) {
      case 'add':
        return field.add(asm, a, b);
      case 'subtract':
        return field.subtract(asm, a, b);
      case 'negate':
        return field.subtract(asm, { words: a.words.map(() => 0n), most: 0n }, a);
      case 'half':
        return field.half?.(asm, a);
      case 'multiply':
      case 'square':
        return field.product(asm, a, b);
      case 'scaleAdd':
        return field.scaleAdd?.(asm, value.small, a, b);
      case 'select':
        return select(asm, mask, a, b);
      default:
        return undefined;
    }
  };

  if (formula.masked) asm.emit('mov', mask, ARGUMENT_REGISTERS[parameters.length]);
  const data = ARGUMENT_REGISTERS[parameters.length + Number(formula.masked)];
  for (let i = 0; i < field.dataWords; i++)
    asm.emit('mov', asm.datum(i), asm.move('rax', { base: data, offset: 8 * i }));
  if (parameters.length > 2) asm.used.add(asm.move(POINTERS[2], 'rdx'));
  if (!inline) for (const i of parameters.keys()) asm.emit('mov', savedPointer(i), POINTERS[i]);

  const bounds = new Map<Value, bigint>();
  const boundOf = (value: Value): bigint =>
    value.op === 'load' ? field.bounds[value.place.shape.grade] : (bounds.get(value) as bigint);
  const starts: number[] = [];
  tasks.forEach(({ value, inputs }, index) => {
    const [output, ...places] = slots[index];
    if (value.op === 'multiply' || value.op === 'square') starts.push(asm.code.length);
    if (!inline && (value.op === 'multiply' || value.op === 'square')) {
      const target = subroutinesOf(field)[value.op];
      call(target, slots[index]);
      bounds.set(value, target.most);
      return;
    }
    const operands = inputs.map((input, i) => ({ words: wordsAt(places[i]), most: boundOf(input) }));
    let result = compute(value, operands);
    const place = formula.results.find((candidate) => candidate.value === value)?.place;
    if (result && place && result.most > field.bounds[place.shape.grade]) result = field.reduce?.(asm, result);
    if (!result) throw new Error(`${formula.name} needs a ${value.op} that ${field.description} does not have`);
    bounds.set(value, result.most);
    store(asm, wordsAt(output), result.words);
  });
  for (const { from, to } of copies) {
    const source = { words: wordsAt(from), most: field.bounds.reduced };
    const normal = formula === normalize ? field.normalize?.(asm, source) : undefined;
    store(asm, wordsAt(to), normal?.words ?? asm.load(source.words));
  }

  const saved = CALLEE_SAVED.filter((register) => asm.used.has(register));
  const frame = BigInt(temporary(temporaries).offset);
  // Moving rsp needlessly between the pushes and pops costs a square a sixth of its time on Zen 3.
  const framed = asm.code.some(usesFrame);
  const move = (mnemonic: 'sub' | 'add'): Instruction[] => (framed ? [{ mnemonic, operands: ['rsp', frame] }] : []);
  const code: Instruction[] = [
    ...saved.map((register): Instruction => ({ mnemonic: 'push', operands: [register] })),
    ...move('sub'),
    ...asm.code,
    ...move('add'),
    ...saved.reverse().map((register): Instruction => ({ mnemonic: 'pop', operands: [register] })),
  ];
  const products = starts.map((start) => saved.length + Number(framed) + start);
  return { formula, code, body: asm.code, frameBytes: Number(frame), products };
}
