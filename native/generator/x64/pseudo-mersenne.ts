/**
 * Fields modulo p = 2^bits − c in full 64-bit words. An element's bound is the greatest integer that it may be.
 * Any value that fits the words can be multiplied, so a sum is reduced only if it might not fit: for 2^251 − 9 and
 * 2^444 − 17 that is never (Nath and Sarkar, section 4).
 */
import { bitLength, divideUp, ones, power, toLimbs, wordOffsets } from '../integers.ts';
import { BoundError } from '../interval.ts';
import { type Computed, halve, ifCarry, type Stored, WordField } from './field.ts';
import type { Assembler, Operand, Register, Sum } from './instructions.ts';
import { multiplyAddInPlace, wideProduct } from './integer.ts';

/** Says whether 2^(64·words) mod p is short enough to fold a product by. */
export function foldsInWords(p: bigint): boolean {
  const spare = -bitLength(p) & 63;
  return (power(bitLength(p)) - p) << BigInt(spare) < power(spare === 0 ? 48 : 31);
}

export class PseudoMersenneWords extends WordField {
  readonly bounds: WordField['bounds'];
  readonly #c: bigint;
  /** The top word has this many unused bits. */
  readonly #spare: number;
  /** `#limit` is 2^(64·words), and `#fold` is that mod p. */
  readonly #limit: bigint;
  readonly #fold: bigint;

  constructor(
    readonly p: bigint,
    readonly adx: boolean,
  ) {
    const bits = bitLength(p);
    const words = Math.ceil(bits / 64);
    super(`2^${bits} - ${power(bits) - p} in ${words} words`, wordOffsets(words));
    this.#c = power(bits) - p;
    this.#spare = 64 * words - bits;
    this.#limit = power(64 * words);
    this.#fold = this.#c << BigInt(this.#spare);
    const slack = this.#spare > 0 ? (this.#fold + 2n) << BigInt(64 * (words - 1)) : 0n;
    this.bounds = { reduced: ones(bits) + slack, factor: this.#limit - 1n };
  }

  product(asm: Assembler, a: Stored, b?: Stored): Computed {
    const words = wideProduct(asm, this.adx, a.words, b?.words);
    const high = words.slice(a.words.length) as Register[];
    if (this.#spare > 0) return this.#foldFromTop(asm, words.slice(0, high.length), high);
    const top = multiplyAddInPlace(asm, this.adx, this.#fold, high, words.slice(0, a.words.length));
    return this.#foldTop(asm, high, top, (this.#fold + 1n) * this.#limit);
  }

  /**
   * Folds the top word first. What it has past 2^bits then joins the one pass over the others, which its spare bit
   * ends.
   */
  #foldFromTop(asm: Assembler, low: readonly Operand[], words: readonly Register[]): Computed {
    const last = words.length - 1;
    const top = asm.take();
    asm.move('rdx', this.#fold);
    asm.emit('mulx', top, words[last], words[last]);
    asm.chain('add', [words[last], top], [low[last]]);
    asm.release(low[last]);
    this.#takeExcess(asm, words[last], top);
    const highs = [asm.take(), top];
    if (this.adx) asm.emit('xor', highs[0], highs[0]);
    words.slice(0, last).forEach((word, j) => {
      asm.emit('mulx', highs[j % 2], word, word);
      if (this.adx) asm.emit('adox', word, low[j]);
      asm.emit(this.adx ? 'adcx' : j ? 'adc' : 'add', word, highs[(j + 1) % 2]);
    });
    asm.emit(this.adx ? 'adcx' : 'adc', words[last], highs[(last + 1) % 2]);
    if (this.adx) asm.emit('adox', words[last], asm.move(top, 0n));
    else asm.chain('add', words, low.slice(0, last));
    asm.release(...highs, ...low.slice(0, last));
    return { words, most: this.bounds.reduced };
  }

  /** Clears the bits of `last` from 2^bits up, and makes `top` c times the value that they and it had. */
  #takeExcess(asm: Assembler, last: Register, top: Register): void {
    if (this.#spare === 1) {
      asm.emit('btr', last, 63n);
      asm.emit('adc', top, top);
    } else {
      // This avoids shld, which is several operations on AMD's cores.
      const excess = asm.move(asm.take(), last);
      asm.emit('shr', excess, BigInt(64 - this.#spare));
      asm.emit('shl', top, BigInt(this.#spare));
      asm.emit('add', top, excess);
      asm.emit('and', last, asm.constant(ones(64 - this.#spare)));
      asm.release(excess);
    }
    asm.emit('imul', top, top, this.#c);
  }

  override scaleAdd(asm: Assembler, small: bigint, a: Stored, b: Stored): Computed {
    const words = asm.load(a.words);
    return this.#foldTop(asm, words, multiplyAddInPlace(asm, this.adx, small, words, b.words), small * a.most + b.most);
  }

  override reduce(asm: Assembler, a: Computed): Computed {
    return this.#foldTop(asm, a.words, asm.move(asm.take(), 0n), a.most);
  }

  /** Replaces the bits from 2^bits up, which reach into `top`, by c times their value. */
  #foldTop(asm: Assembler, words: readonly Register[], top: Register, most: bigint): Computed {
    const bits = bitLength(this.p);
    const folded = (most >> BigInt(bits)) * this.#c;
    if (this.#spare === 0) return this.#foldWord(asm, words, top, folded);
    if (folded > power(63)) throw new BoundError('the top of a product does not fold into one word');
    this.#takeExcess(asm, words[words.length - 1], top);
    asm.chain('add', words, [top]);
    asm.release(top);
    return { words, most: ones(bits) + folded };
  }

  /** With no spare bit, adding c·top may carry out. What is left is then below c·top, so that carry goes no further. */
  #foldWord(asm: Assembler, words: readonly Register[], top: Register, folded: bigint): Computed {
    const wide = folded + this.#c >= power(64);
    const high = asm.take();
    asm.move('rdx', this.#c);
    asm.emit('mulx', high, top, top);
    asm.chain('add', words, wide ? [top, high] : [top]);
    asm.release(top, high);
    ifCarry(asm, 'add', words.slice(0, wide ? 2 : 1), [this.#fold]);
    return { words, most: this.#limit - 1n };
  }

  override half(asm: Assembler, a: Stored): Computed {
    return { words: halve(asm, a, toLimbs(this.p, this.offsets)), most: (a.most + this.p) / 2n };
  }

  add(asm: Assembler, a: Stored, b: Stored): Computed {
    const words = asm.chain('add', asm.load(a.words), b.words);
    const most = a.most + b.most;
    if (most < this.#limit) return { words, most };
    return this.#foldCarry(asm, 'add', words, most - this.#limit + this.#fold >= this.#limit);
  }

  subtract(asm: Assembler, a: Stored, b: Stored): Computed {
    const offset = divideUp(b.most, this.p) * this.p;
    const most = offset + a.most;
    const words = asm.chain('sub', asm.load(a.words), b.words);
    if (most >= this.#limit) return this.#foldCarry(asm, 'sub', words, b.most + this.#fold > this.#limit);
    asm.chain('add', words, toLimbs(offset, this.offsets));
    return { words, most };
  }

  /**
   * The carry or borrow just made is worth `fold`. If applying that wraps too, the result is within `fold` of the
   * edge, so the second correction stays in the lowest word.
   */
  #foldCarry(asm: Assembler, kind: Sum, words: readonly Register[], mayWrapAgain: boolean): Computed {
    ifCarry(asm, kind, words, [this.#fold]);
    if (mayWrapAgain) ifCarry(asm, kind, words.slice(0, 1), [this.#fold]);
    return { words, most: this.#limit - 1n };
  }
}
