/**
 * Montgomery arithmetic in full 64-bit words, for one prime or for any odd modulus that fits them, which is then data.
 * Elements are below p. With two spare bits they are below 2p instead, and a product needs no final subtraction
 * (Bos, Costello, Longa and Naehrig, section 2).
 */
import { bitLength, inverseModPowerOfTwo, modulo, power, toLimbs, wordOffsets } from '../integers.ts';
import { type Computed, halve, ifCarry, type Stored, WordField } from './field.ts';
import { type Assembler, isRegister, type Operand, type Register } from './instructions.ts';
import { addRow, wideProduct } from './integer.ts';

const pooled = (word: bigint): Operand => ({ pooled: word });

export class MontgomeryWords extends WordField {
  readonly bounds: WordField['bounds'];
  readonly #p: bigint | undefined;
  /** Elements stay below this, which is p or 2p. With the modulus as data, it is only a bound on p. */
  readonly #span: bigint;
  /** This is the top word of p + 1, if the others are zero. */
  readonly #friendlyWord: bigint | undefined;

  /** `modulus` is the prime, or the most bits that one may have. */
  constructor(
    modulus: bigint | number,
    readonly adx: boolean,
  ) {
    const p = typeof modulus === 'bigint' ? modulus : undefined;
    const words = Math.ceil((p ? bitLength(p) : Number(modulus)) / 64);
    const kind = p ? `a ${bitLength(p)}-bit prime` : 'any modulus';
    super(`Montgomery form for ${kind}, in ${words} words`, wordOffsets(words), 64 * words);
    this.#p = p;
    const R = power(this.montgomeryBits);
    this.#span = p ? (4n * p < R ? 2n * p : p) : R;
    const topWord = power(this.montgomeryBits - 64);
    this.#friendlyWord = p && (p + 1n) % topWord === 0n ? (p + 1n) / topWord : undefined;
    this.bounds = { reduced: this.#span - 1n, factor: this.#span - 1n };
  }

  /** Gives the words of the modulus m, and then −1/m mod 2^64. */
  override data(modulus: bigint): bigint[] {
    return this.#p ? [] : [...toLimbs(modulus, this.offsets), power(64) - inverseModPowerOfTwo(modulus, 64)];
  }

  /** Gives the words of p or of the span, which are constants unless the modulus is data. */
  #wordsOf(asm: Assembler, value: bigint | undefined): Operand[] {
    return this.#p && value ? toLimbs(value, this.offsets) : this.offsets.map((_, i) => asm.datum(i));
  }

  #result(words: readonly Register[]): Computed {
    return { words, most: this.#span - 1n };
  }

  product(asm: Assembler, a: Stored, b?: Stored): Computed {
    const all = wideProduct(asm, this.adx, a.words, b?.words);
    const words = this.#friendlyWord ? this.#reduceInOneRow(asm, all) : this.#reduceByRows(asm, all);
    if (!this.#p || this.#span === this.#p) this.#subtractOnce(asm, words);
    return this.#result(words);
  }

  /**
   * Where p + 1 = P·2^(64(n − 1)), the quotient's words are the product's own, but for the last, which the row itself
   * finishes before it reads it. This leaves the top bit in the carry flag.
   */
  #reduceInOneRow(asm: Assembler, all: readonly Operand[]): Register[] {
    const size = this.offsets.length;
    const quotient = all.slice(0, size);
    const last = 2 * size - 1;
    const highest = asm.available < 3 ? asm.store(asm.spill(last), all[last]) : all[last];
    const [top, ...halves] = [asm.take(), asm.take(), asm.take()];
    const words = [...(all.slice(size - 1, -1) as Register[]), top];
    asm.move('rdx', this.#friendlyWord as bigint);
    addRow(asm, this.adx, words, quotient, halves);
    asm.emit('add', top, highest);
    asm.release(highest, ...quotient, ...halves);
    return words.slice(1);
  }

  /** Leaves the top bit in the carry flag. */
  #reduceByRows(asm: Assembler, all: readonly Operand[]): Register[] {
    const size = this.offsets.length;
    // Only the low half is reduced, to at most p. In a large field the high half waits in memory.
    const high = all.slice(size).map((word, i) => (size <= 4 ? word : asm.store(asm.spill(size + i), word)));
    let words = all.slice(0, size).map((word) => (isRegister(word) ? word : asm.move(asm.take(), word)));
    for (let row = 0; row < size; row++) words = this.#reduceWord(asm, words);
    asm.chain('add', words, high);
    asm.release(...high);
    return words;
  }

  /** Gives (words + q·p)/2^64, for the q that makes this exact. */
  #reduceWord(asm: Assembler, [lowest, ...rest]: Register[]): Register[] {
    const p = this.#p;
    const size = this.offsets.length;
    const inverse = p && power(64) - inverseModPowerOfTwo(p, 64);
    asm.move('rdx', lowest);
    if (p && inverse === 1n) return this.#addSparse(asm, [...rest, lowest], toLimbs(p + 1n, this.offsets).slice(1));
    asm.emit('imul', 'rdx', inverse ? pooled(inverse) : asm.datum(size));
    const complement = power(this.montgomeryBits) - (p ?? 0n);
    if (bitLength(complement) <= 32 * size && asm.available > size / 2)
      return this.#subtractComplement(asm, [...rest, lowest], complement);
    const [top, ...halves] = [asm.take(), asm.take(), asm.take()];
    const factors = this.#wordsOf(asm, p).map((word) => (typeof word === 'bigint' ? pooled(word) : word));
    addRow(asm, this.adx, [lowest, ...rest, top], factors, halves);
    asm.release(lowest, ...halves);
    return [...rest, top];
  }

  /** Adds q(p + 1)/2^64 for a p that is −1 mod 2^64, where q is the lowest word itself. The last of `words` is new. */
  #addSparse(asm: Assembler, words: Register[], digits: bigint[]): Register[] {
    const first = digits.findIndex((digit) => digit !== 0n);
    const [low, high] = [asm.take(), asm.take()];
    const top = words[digits.length];
    const apart = digits.slice(first).every((digit, j) => (digit === 0n) === (j % 2 === 1));
    if (apart) {
      for (let j = first; j < digits.length; j += 2) {
        const last = j + 1 === digits.length;
        const shift = BigInt(bitLength(digits[j]) - 1);
        // Shifts spare the multiplier, but change the flags, so only the first digit can take them.
        if (j === first && digits[j] === 1n << shift && shift > 0n) {
          asm.emit('shl', asm.move(low, 'rdx'), shift);
          asm.emit('shr', asm.move(last ? top : high, 'rdx'), 64n - shift);
        } else {
          asm.emit('mulx', last ? top : high, low, pooled(digits[j]));
        }
        asm.emit(j === first ? 'add' : 'adc', words[j], low);
        asm.emit('adc', words[j + 1], last ? 0n : high);
      }
    } else {
      addRow(asm, this.adx, words.slice(first), digits.slice(first).map(pooled), [low, high]);
    }
    asm.release(low, high);
    return words;
  }

  /** Where p = R − c with a short c, q·p is q on top, less q·c, whose lowest word is the one being cleared. */
  #subtractComplement(asm: Assembler, words: Register[], c: bigint): Register[] {
    const low = asm.take();
    const highs = toLimbs(c, wordOffsets(Math.ceil(bitLength(c) / 64))).map((digit) => ({ digit, at: asm.take() }));
    highs.forEach(({ digit, at }, j) => {
      if (digit === 1n) asm.move(at, 0n);
      else asm.emit('mulx', at, low, pooled(digit));
      if (j > 0) asm.emit(j === 1 ? 'add' : 'adc', highs[j - 1].at, digit === 1n ? 'rdx' : low);
    });
    const subtrahend = highs.map(({ at }) => at);
    if (highs.length > 1) asm.emit('adc', subtrahend[highs.length - 1], 0n);
    asm.move(words[words.length - 1], 'rdx');
    asm.chain('sub', words, subtrahend);
    asm.release(low, ...subtrahend);
    return words;
  }

  /** Reduces a value below twice the span, whose top bit is the carry flag, to below the span. */
  #subtractOnce(asm: Assembler, words: readonly Register[]): void {
    const mayCarry = 2n * this.#span > power(this.montgomeryBits);
    if (mayCarry) asm.emit('adc', asm.move('rdx', 0n), 0n);
    const kept = asm.room(words.length);
    for (const [i, word] of words.entries()) asm.emit('mov', kept[i], word);
    asm.chain('sub', words, this.#wordsOf(asm, this.#span));
    if (mayCarry) asm.emit('sbb', 'rdx', 0n);
    for (const [i, word] of words.entries()) asm.emit('cmovc', word, kept[i]);
    asm.release(...kept);
  }

  #addTo(asm: Assembler, words: readonly Register[], b: Stored): Computed {
    asm.chain('add', words, b.words);
    const [p, word] = [this.#p, this.#friendlyWord];
    if (p && word && this.#span > p && 5n * p > 4n * power(bitLength(p))) this.#subtractByTop(asm, words, word);
    else this.#subtractOnce(asm, words);
    return this.#result(words);
  }

  /**
   * Takes p away t times, where t, at most 3, is what a sum has past the k bits of p. That leaves less than
   * 2^k + 3(2^k − p), which is below 2p if p is above 4/5 of 2^k. `word` is the top one of p + 1.
   */
  #subtractByTop(asm: Assembler, words: readonly Register[], word: bigint): void {
    const t = asm.move(asm.take(), words[words.length - 1]);
    asm.emit('shr', t, BigInt(bitLength(word - 1n)));
    asm.emit('imul', asm.move('rdx', t), pooled(power(64) - word));
    asm.chain('add', words, [t, ...words.slice(2).map(() => 0n), 'rdx']);
    asm.release(t);
  }

  add(asm: Assembler, a: Stored, b: Stored): Computed {
    return this.#addTo(asm, asm.load(a.words), b);
  }

  subtract(asm: Assembler, a: Stored, b: Stored): Computed {
    const words = asm.chain('sub', asm.load(a.words), b.words);
    ifCarry(asm, 'add', words, this.#wordsOf(asm, this.#span));
    return this.#result(words);
  }

  override half(asm: Assembler, a: Stored): Computed {
    return this.#result(halve(asm, a, this.#wordsOf(asm, this.#p)));
  }

  /** This takes a full product, since a small constant is not small in Montgomery's form. */
  override scaleAdd(asm: Assembler, small: bigint, a: Stored, b: Stored): Computed {
    if (!this.#p) throw new Error('a constant needs a constant modulus');
    const most = modulo(small << BigInt(this.montgomeryBits), this.#p);
    return this.#addTo(asm, this.product(asm, a, { words: toLimbs(most, this.offsets).map(pooled), most }).words, b);
  }
}
