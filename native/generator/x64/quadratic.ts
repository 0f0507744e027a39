/**
 * F_p[i], with i² = −1 and p = 2^127 − c, in two words for each part: Faz-Hernández, Longa and Sánchez, sections 5.2
 * and 5.3. A bound holds for both parts. A reduced part is below p, and a factor is "incompletely reduced", below
 * 2^127, so that the sum of two parts fits their words.
 */
import { bitLength, ones, power, wordOffsets } from '../integers.ts';
import { BoundError } from '../interval.ts';
import { type Computed, type Stored, WordField } from './field.ts';
import type { Assembler, Operand, Register, Sum } from './instructions.ts';

const BITS = 127;

const partsOf = <T>(words: readonly T[]): [T[], T[]] => [words.slice(0, 2), words.slice(2)];

/** Gives the four words of a·b. It needs only one carry flag, so ADX would add nothing. */
function multiply(asm: Assembler, [a0, a1]: readonly Operand[], [b0, b1]: readonly Operand[]): Register[] {
  const [low, high, ...words] = wordOffsets(6).map(() => asm.take());
  asm.move('rdx', b0);
  asm.emit('mulx', words[1], words[0], a0);
  asm.emit('mulx', high, low, a1);
  asm.move('rdx', b1);
  asm.emit('mulx', words[3], words[2], a1);
  asm.chain('add', words.slice(1), [low, high]);
  asm.emit('mulx', high, low, a0);
  asm.chain('add', words.slice(1), [low, high]);
  asm.release(low, high);
  return words;
}

export class QuadraticWords extends WordField {
  readonly bounds: WordField['bounds'];
  readonly #c: bigint;

  constructor(readonly p: bigint) {
    super(`(2^${BITS} - ${power(BITS) - p})[i] in 4 words`, wordOffsets(4));
    this.#c = power(BITS) - p;
    if (bitLength(p) !== BITS || this.#c >= power(24)) throw new BoundError('p must be just below 2^127');
    this.bounds = { reduced: p - 1n, factor: ones(BITS) };
  }

  product(asm: Assembler, a: Stored, b?: Stored): Computed {
    return { words: b ? this.#multiply(asm, a, b) : this.#square(asm, a), most: this.bounds.reduced };
  }

  /** This is their algorithm 6. */
  #multiply(asm: Assembler, a: Stored, b: Stored): Register[] {
    const [[a0, a1], [b0, b1]] = [partsOf(a.words), partsOf(b.words)];
    const [t0, t1] = [asm.chain('add', asm.load(a0), a1), asm.chain('add', asm.load(b0), b1)];
    const C1 = multiply(asm, t0, t1);
    asm.release(...t0, ...t1);

    const T0 = multiply(asm, a0, b0);
    asm.chain('sub', C1, T0);
    const kept = T0.map((word, i) => asm.store(asm.spill(i), word));
    const T1 = multiply(asm, a1, b1);
    asm.chain('sub', C1, T1);
    const c1 = this.#reduceProduct(asm, C1);

    const C0 = asm.chain('sub', asm.load(kept), T1);
    asm.release(...T1);
    // Step 4 adds 2^128·p to a negative C0: its top bit is set, and clearing that is adding 2^255.
    this.#correct(asm, 'sub', C0.slice(2));
    asm.emit('btr', C0[3], 63n);
    return [...this.#reduceProduct(asm, C0), ...c1];
  }

  /** This is their algorithm 7. */
  #square(asm: Assembler, a: Stored): Register[] {
    const [a0, a1] = partsOf(a.words);
    const t0 = asm.chain('add', asm.load(a0), a1);
    const t1 = this.#difference(asm, a0, a1, a.most);
    const C0 = multiply(asm, t0, t1);
    asm.release(...t0, ...t1);
    const c0 = this.#reduceProduct(asm, C0);
    const twice = asm.chain('add', asm.load(a0), a0);
    const C1 = multiply(asm, twice, a1);
    asm.release(...twice);
    return [...c0, ...this.#reduceProduct(asm, C1)];
  }

  /** Reduces four words to below p. The high two are worth 2c each, and what then passes 2^127 is worth c. */
  #reduceProduct(asm: Assembler, [w0, w1, w2, w3]: readonly Register[]): Register[] {
    const [carried, top] = [asm.take(), asm.take()];
    asm.move('rdx', 2n * this.#c);
    asm.emit('mulx', carried, w2, w2);
    asm.emit('mulx', top, w3, w3);
    asm.chain('add', [w0, w1, top], [w2, carried]);
    asm.chain('add', [w1, top], [w3]);
    asm.emit('btr', w1, 63n);
    asm.emit('adc', top, top);
    asm.emit('imul', top, top, this.#c);
    asm.emit('add', top, this.#c);
    this.#complete(asm, [w0, w1], top);
    asm.release(w2, w3, carried, top);
    return [w0, w1];
  }

  /** Adds `excess`, which includes c, and takes 2^127 off the sum if it has that bit and c if it has not. */
  #complete(asm: Assembler, words: readonly Register[], excess: Operand): void {
    asm.chain('add', words, [excess]);
    asm.emit('btr', words[1], 63n);
    asm.emit('cmovc', asm.move('rdx', this.#c), { pooled: 0n });
    asm.chain('sub', words, ['rdx']);
  }

  /** Adds or subtracts c if the carry flag is set. */
  #correct(asm: Assembler, kind: Sum, words: readonly Register[]): void {
    asm.emit('cmovc', asm.move('rdx', 0n), { pooled: this.#c });
    asm.chain(kind, words, ['rdx']);
  }

  /** Bit 127 is a carry or a borrow, worth c. A second one leaves a value within c of the edge: one word mends it. */
  #fold(asm: Assembler, kind: Sum, words: readonly Register[], twice: boolean): readonly Register[] {
    for (const reach of twice ? [2, 1] : [2]) {
      asm.emit('btr', words[1], 63n);
      this.#correct(asm, kind, words.slice(0, reach));
    }
    return words;
  }

  #difference(asm: Assembler, a: readonly Operand[], b: readonly Operand[], mostOfB: bigint): readonly Register[] {
    return this.#fold(asm, 'sub', asm.chain('sub', asm.load(a), b), mostOfB > this.p);
  }

  add(asm: Assembler, a: Stored, b: Stored): Computed {
    const twice = a.most + b.most + this.#c >= power(BITS + 1);
    const words = partsOf(a.words).flatMap((part, k) =>
      this.#fold(asm, 'add', asm.chain('add', asm.load(part), partsOf(b.words)[k]), twice),
    );
    return { words, most: this.bounds.factor };
  }

  subtract(asm: Assembler, a: Stored, b: Stored): Computed {
    const words = partsOf(b.words).flatMap((part, k) => this.#difference(asm, partsOf(a.words)[k], part, b.most));
    return { words, most: a.most < this.p && b.most < this.p ? this.p - 1n : ones(BITS) };
  }

  override reduce(asm: Assembler, a: Computed): Computed {
    for (const part of partsOf(a.words)) this.#complete(asm, part, this.#c);
    return { words: a.words, most: this.bounds.reduced };
  }
}
