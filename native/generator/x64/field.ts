/** What a field in assembly offers, and the steps that do not depend on its shape. */

import type { Grade } from '../formulas/program.ts';
import { greatest } from '../integers.ts';
import { Representation } from '../representation.ts';
import { type Assembler, isRegister, type Memory, type Operand, type Register, type Sum } from './instructions.ts';

/** A product and two words of scratch must fit the registers. */
export const MOST_WORDS = 8;

/** `most` is the greatest integer that an element may be or, in a field that has `normalize`, that a limb may be. */
export interface Stored {
  readonly words: readonly Operand[];
  readonly most: bigint;
}

export interface Computed {
  readonly words: readonly Register[];
  readonly most: bigint;
}

/** A field may leave out the operations that its curves never need. The build fails if a formula asks for one. */
export abstract class WordField extends Representation {
  abstract readonly bounds: Readonly<Record<Grade, bigint>>;
  abstract add(asm: Assembler, a: Stored, b: Stored): Computed;
  abstract subtract(asm: Assembler, a: Stored, b: Stored): Computed;
  /** With no `b`, this squares `a`. It takes any factors, and gives a reduced element. */
  abstract product(asm: Assembler, a: Stored, b?: Stored): Computed;
  half?(asm: Assembler, a: Stored): Computed;
  scaleAdd?(asm: Assembler, small: bigint, a: Stored, b: Stored): Computed;
  reduce?(asm: Assembler, a: Computed): Computed;
  /** Gives limbs that do not overlap, worth less than 2p. A field in full words has none, since a copy does that. */
  normalize?(asm: Assembler, a: Stored): Computed;
}

export function select(asm: Assembler, mask: Memory, ifSet: Stored, ifClear: Stored): Computed {
  const words = asm.load(ifClear.words);
  asm.emit('cmp', mask, 0n);
  for (const [i, word] of words.entries()) asm.emit('cmovne', word, ifSet.words[i]);
  return { words, most: greatest(ifSet.most, ifClear.most) };
}

/** Adds or subtracts `addend` if the carry flag is set, and leaves that sum's carry in the flag. */
export function ifCarry(asm: Assembler, kind: Sum, words: readonly Register[], addend: readonly Operand[]): void {
  const distinct = [...new Set(addend)].filter((word) => word !== 0n);
  const places = asm.room(distinct.length, 1);
  distinct.forEach((word, i) => {
    const place = places[i];
    const register = asm.move(isRegister(place) ? place : 'rdx', 0n);
    asm.emit('cmovc', register, typeof word === 'bigint' ? { pooled: word } : word);
    if (!isRegister(place)) asm.emit('mov', place, register);
  });
  const gated = addend.map((word): Operand => places[distinct.indexOf(word)] ?? 0n);
  asm.chain(kind, words, gated);
  asm.release(...gated);
}

/** Gives a/2, or (a + p)/2 if a is odd. */
export function halve(asm: Assembler, a: Stored, p: readonly Operand[]): Register[] {
  const words = asm.load(a.words);
  asm.emit('btr', asm.move('rdx', words[0]), 0n);
  ifCarry(asm, 'add', words, p);
  asm.emit('adc', asm.move('rdx', 0n), 0n);
  for (const [i, word] of words.entries()) asm.emit('shrd', word, words[i + 1] ?? 'rdx', 1n);
  return words;
}
