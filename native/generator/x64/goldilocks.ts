/**
 * The field of p = 2^2m − 2^m − 1 in full words, for m half way through a word. There is no spare bit, so an element
 * is any value of the words, and every sum is reduced (Nath and Sarkar, section 4.1).
 */
import { bitLength, ones, power, toLimbs, wordOffsets } from '../integers.ts';
import { BoundError } from '../interval.ts';
import { type Computed, halve, ifCarry, type Stored, WordField } from './field.ts';
import type { Assembler, Operand, Register, Sum } from './instructions.ts';
import { multiplyAddInPlace, wideProduct } from './integer.ts';

export class GoldilocksWords extends WordField {
  readonly bounds: WordField['bounds'];
  /** This word holds 2^m, in its bit 32. */
  readonly #middle: number;

  constructor(
    readonly p: bigint,
    readonly adx: boolean,
  ) {
    const bits = bitLength(p);
    if (bits % 128 !== 64) throw new BoundError(`2^${bits / 2} is not half way through a word`);
    super(`2^${bits} - 2^${bits / 2} - 1 in ${bits / 64} words`, wordOffsets(bits / 64));
    this.#middle = (bits - 64) / 128;
    this.bounds = { reduced: ones(bits), factor: ones(bits) };
  }

  /** With φ = 2^m and the high words H = H₀ + H₁φ, the product is L + (H + H₁φ) + (H₁ + H₀φ). */
  product(asm: Assembler, a: Stored, b?: Stored): Computed {
    const size = this.offsets.length;
    const middle = this.#middle;
    const words = wideProduct(asm, this.adx, a.words, b?.words);
    const [low, high] = [words.slice(0, size), words.slice(size) as Register[]];

    const exchanged = high.map((_, i) => {
      asm.emit('shrd', asm.move('rdx', high[(middle + i) % size]), high[(middle + i + 1) % size], 32n);
      return asm.store(asm.spill(size + i), 'rdx');
    });
    const top = asm.move(asm.take(), 0n);
    asm.emit('and', asm.move('rdx', high[middle]), asm.constant(ones(32) << 32n));
    asm.chain('add', [...high.slice(middle), top], ['rdx', ...high.slice(middle + 1)]);
    for (const addend of [low, exchanged]) asm.chain('add', [...high, top], addend);
    asm.release(...low);
    return this.#foldTop(asm, high, top);
  }

  override scaleAdd(asm: Assembler, small: bigint, a: Stored, b: Stored): Computed {
    if (small >= power(30)) throw new BoundError('the top of a multiple does not fold into half a word');
    const words = asm.load(a.words);
    return this.#foldTop(asm, words, multiplyAddInPlace(asm, this.adx, small, words, b.words));
  }

  /** Adds top·(φ + 1). If that carries out, what is left is below it, and the next correction stops at φ's word. */
  #foldTop(asm: Assembler, words: readonly Register[], top: Register): Computed {
    asm.emit('shrd', asm.move('rdx', 0n), top, 32n);
    asm.chain('add', words, this.#timesFold(top, 'rdx'));
    asm.release(top);
    ifCarry(asm, 'add', words.slice(0, this.#middle + 1), this.#timesFold());
    return { words, most: this.bounds.reduced };
  }

  /** Gives the words of φ + 1, or of its multiple by `unit`, which `shifted` has 32 bits higher. */
  #timesFold(unit: Operand = 1n, shifted: Operand = power(32)): Operand[] {
    return [unit, ...Array<Operand>(this.#middle - 1).fill(0n), shifted];
  }

  /** A second wrap leaves a value within φ + 1 of the edge, so its correction too stops at φ's word. */
  #sum(asm: Assembler, kind: Sum, a: Stored, b: Stored): Computed {
    const words = asm.chain(kind, asm.load(a.words), b.words);
    ifCarry(asm, kind, words, this.#timesFold());
    ifCarry(asm, kind, words.slice(0, this.#middle + 1), this.#timesFold());
    return { words, most: this.bounds.reduced };
  }

  add(asm: Assembler, a: Stored, b: Stored): Computed {
    return this.#sum(asm, 'add', a, b);
  }

  subtract(asm: Assembler, a: Stored, b: Stored): Computed {
    return this.#sum(asm, 'sub', a, b);
  }

  override half(asm: Assembler, a: Stored): Computed {
    return { words: halve(asm, a, toLimbs(this.p, this.offsets)), most: (a.most + this.p) / 2n };
  }
}
