/** What a field in assembly offers, and the steps that do not depend on its shape. */
import type { Grade } from '../formulas/program.ts';
import { greatest } from '../integers.ts';
import { type Assembler, isRegister, type Memory, type Operand, type Register, type Source } from './instructions.ts';

/** A product and two words of scratch must fit the registers. */
export const MOST_WORDS = 8;

/** `most` is the greatest integer that an element may be or, in a field that has `normalize`, that a limb may be. */
export interface Stored {
  readonly words: readonly Source[];
  readonly most: bigint;
}

export interface Computed {
  readonly words: readonly Register[];
  readonly most: bigint;
  /** This is set if a sum or difference needed a reduction. */
  readonly folded?: boolean;
}

export interface WordField {
  readonly description: string;
  readonly offsets: readonly number[];
  /** An element x is stored as x·2^montgomeryBits. */
  readonly montgomeryBits: number;
  readonly bounds: Readonly<Record<Grade, bigint>>;
  /** This many words of the modulus are read at run time, and `data` gives them. */
  readonly dataWords: number;
  data(modulus: bigint): bigint[];
  add(asm: Assembler, a: Stored, b: Stored): Computed;
  /** With no `a`, this negates `b`. */
  subtract(asm: Assembler, a: Stored | undefined, b: Stored): Computed;
  half(asm: Assembler, a: Stored): Computed;
  /** With no `b`, this squares `a`. It takes any factors, and gives a reduced element. */
  product(asm: Assembler, a: Stored, b?: Stored): Computed;
  scaleAdd(asm: Assembler, small: bigint, a: Stored, b: Stored): Computed;
  reduce(asm: Assembler, a: Computed): Computed;
  /** Gives limbs that do not overlap, worth less than 2p. A field in full words has none, since a copy does that. */
  normalize?(asm: Assembler, a: Stored): Computed;
}

export function select(asm: Assembler, mask: Memory, ifSet: Stored, ifClear: Stored): Computed {
  const words = asm.load(ifClear.words);
  asm.emit('cmp', mask, 0n);
  for (const [i, word] of words.entries()) asm.emit('cmovne', word, ifSet.words[i]);
  return { words, most: greatest(ifSet.most, ifClear.most) };
}

/** Adds `addend` if the carry flag is set, and leaves that sum's carry in the flag. */
export function addIfCarry(asm: Assembler, words: readonly Register[], addend: readonly (Source | bigint)[]): void {
  const distinct = [...new Set(addend)].filter((word) => word !== 0n);
  const places = asm.room(distinct.length, 1);
  distinct.forEach((word, i) => {
    const place = places[i];
    const register = asm.move(isRegister(place) ? place : 'rdx', 0n);
    asm.emit('cmovc', register, typeof word === 'bigint' ? { pooled: word } : word);
    if (!isRegister(place)) asm.emit('mov', place, register);
  });
  const gated = addend.map((word): Operand => places[distinct.indexOf(word)] ?? 0n);
  asm.chain('add', words, gated);
  asm.release(...gated);
}

/** Gives a/2, or (a + p)/2 if a is odd. */
export function halve(asm: Assembler, a: Stored, p: readonly (Source | bigint)[]): Register[] {
  const words = asm.load(a.words);
  asm.emit('btr', asm.move('rdx', words[0]), 0n);
  addIfCarry(asm, words, p);
  asm.emit('adc', asm.move('rdx', 0n), 0n);
  for (const [i, word] of words.entries()) asm.emit('shrd', word, words[i + 1] ?? 'rdx', 1n);
  return words;
}
