/**
 * The field of p = 2^2m − 2^m − 1 in full words, for m half way through a word. There is no spare bit, so an element
 * is any value of the words, and every sum is reduced (Nath and Sarkar, section 4.1).
 */
import { bitLength, ones, power, toLimbs, wordOffsets } from '../integers.ts';
import { BoundError } from '../interval.ts';
import { type Computed, halve, type Stored, type WordField } from './field.ts';
import type { Assembler, Operand, Register } from './instructions.ts';
import { multiplyAddInPlace, Product } from './integer.ts';

export class GoldilocksWords implements WordField {
  readonly montgomeryBits = 0;
  readonly dataWords = 0;
  readonly description: string;
  readonly offsets: number[];
  readonly bounds: WordField['bounds'];
  /** This word holds 2^m, in its bit 32. */
  readonly #middle: number;

  constructor(
    readonly p: bigint,
    readonly adx: boolean,
  ) {
    const bits = bitLength(p);
    if (bits % 128 !== 64) throw new BoundError(`2^${bits / 2} is not half way through a word`);
    this.offsets = wordOffsets(bits / 64);
    this.#middle = (bits - 64) / 128;
    this.description = `2^${bits} - 2^${bits / 2} - 1 in ${bits / 64} words`;
    this.bounds = { reduced: ones(bits), factor: ones(bits) };
  }

  data(): bigint[] {
    return [];
  }

  /** With φ = 2^m and the high words H = H₀ + H₁φ, the product is L + (H + H₁φ) + (H₁ + H₀φ). */
  product(asm: Assembler, a: Stored, b?: Stored): Computed {
    const size = this.offsets.length;
    const middle = this.#middle;
    const product = new Product(asm, this.adx);
    const words = b ? product.multiply(a.words, b.words) : product.square(a.words);
    const [low, high] = [words.slice(0, size), words.slice(size) as Register[]];

    const exchanged = high.map((_, i) => {
      asm.emit('shrd', asm.move('rdx', high[(middle + i) % size]), high[(middle + i + 1) % size], 32n);
      asm.emit('mov', asm.frame.spill(size + i), 'rdx');
      return asm.frame.spill(size + i);
    });
    const top = asm.move(asm.take(), 0n);
    asm.emit('and', asm.move('rdx', high[middle]), asm.constant(ones(32) << 32n));
    asm.chain('add', [...high.slice(middle), top], ['rdx', ...high.slice(middle + 1)]);
    for (const addend of [low, exchanged]) asm.chain('add', [...high, top], addend);
    asm.release(...low);
    return this.#foldTop(asm, high, top);
  }

  scaleAdd(asm: Assembler, small: bigint, a: Stored, b: Stored): Computed {
    if (small >= power(30)) throw new BoundError('the top of a multiple does not fold into half a word');
    const words = asm.load(a.words);
    return this.#foldTop(asm, words, multiplyAddInPlace(asm, this.adx, small, words, b.words));
  }

  /** Adds top·(φ + 1). If that carries out, what is left is below it, and the next correction stops at φ's word. */
  #foldTop(asm: Assembler, words: readonly Register[], top: Register): Computed {
    asm.emit('shrd', asm.move('rdx', 0n), top, 32n);
    asm.chain('add', words, this.#timesFold(top, 'rdx'));
    asm.release(top);
    this.#correct(asm, 'add', words.slice(0, this.#middle + 1));
    return { words, most: this.bounds.reduced };
  }

  #timesFold(unit: Register, shifted: Register): Operand[] {
    return [unit, ...Array<Operand>(this.#middle - 1).fill(0n), shifted];
  }

  /** Adds or subtracts φ + 1 if the carry flag is set. */
  #correct(asm: Assembler, kind: 'add' | 'sub', words: readonly Register[]): void {
    const [unit, shifted] = [1n, power(32)].map((pooled) => {
      const register = asm.move(asm.take(), 0n);
      asm.emit('cmovc', register, { pooled });
      return register;
    });
    asm.chain(kind, words, this.#timesFold(unit, shifted));
    asm.release(unit, shifted);
  }

  /** A second wrap leaves a value within φ + 1 of the edge, so its correction too stops at φ's word. */
  #sum(asm: Assembler, kind: 'add' | 'sub', a: readonly Operand[], b: Stored): Computed {
    const words = asm.load(a);
    asm.chain(kind, words, b.words);
    this.#correct(asm, kind, words);
    this.#correct(asm, kind, words.slice(0, this.#middle + 1));
    return { words, most: this.bounds.reduced, folded: true };
  }

  add(asm: Assembler, a: Stored, b: Stored): Computed {
    return this.#sum(asm, 'add', a.words, b);
  }

  subtract(asm: Assembler, a: Stored | undefined, b: Stored): Computed {
    return this.#sum(asm, 'sub', a?.words ?? b.words.map(() => 0n), b);
  }

  half(asm: Assembler, a: Stored): Computed {
    return { words: halve(asm, a, toLimbs(this.p, this.offsets)), most: (a.most + this.p) / 2n };
  }

  reduce(_: Assembler, a: Computed): Computed {
    return a;
  }
}
