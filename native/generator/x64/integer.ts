/**
 * Products of n-word integers. With ADX a row runs on two carry flags (Nath and Sarkar's maax); with BMI2 alone
 * it takes two passes on one (their mxaa). The n high words end in registers; low ones spill when registers run out.
 */
import { type Assembler, isRegister, type Memory, type Operand, type Register } from './instructions.ts';

/** Gives the 2n words of a·b or, with no `b`, of a². */
export function wideProduct(asm: Assembler, adx: boolean, a: readonly Operand[], b?: readonly Operand[]): Operand[] {
  const halves = [asm.take(), asm.take()];
  const product = new Product(asm, adx, halves);
  if (b) for (const [i, word] of b.entries()) product.row(i, word, a);
  else product.square(a);
  asm.release(...halves);
  return product.words;
}

class Product {
  readonly words: (Register | Memory)[] = [];

  /** `halves` take the low and the high word of each `mulx`. */
  constructor(
    readonly asm: Assembler,
    readonly adx: boolean,
    readonly halves: readonly Register[],
  ) {}

  /** Takes each mixed product once. One pass then doubles them and adds the squares. */
  square(a: readonly Operand[]): void {
    const { asm, adx, halves } = this;
    const last = 2 * a.length - 1;
    for (let i = 0; i < a.length - 1; i++) this.row(2 * i + 1, a[i], a.slice(i + 1));
    const top = this.#fresh(last);
    asm.emit('xor', top, top);
    if (!adx) for (let k = 1; k <= last; k++) this.#update(k, (word) => asm.emit('adc', word, word));
    this.words[0] = asm.available > 0 ? asm.take() : this.asm.spill(0);
    a.forEach((word, i) => {
      asm.move('rdx', word);
      asm.emit('mulx', halves[1], halves[0], 'rdx');
      halves.forEach((half, offset) => {
        const k = 2 * i + offset;
        if (k === 0) {
          asm.emit('mov', this.words[0], half);
          return;
        }
        this.#update(k, (sum) => {
          if (adx) asm.emit('adcx', sum, sum);
          asm.emit(adx ? 'adox' : 'adc', sum, half);
        });
      });
    });
  }

  #fresh(index: number): Register {
    if (this.asm.available === 0) {
      const oldest = this.words.findIndex((word) => word !== undefined && isRegister(word));
      this.words[oldest] = this.asm.store(this.asm.spill(oldest), this.words[oldest]);
    }
    const register = this.asm.take();
    this.words[index] = register;
    return register;
  }

  /** Changes a word that may have been spilled, by way of rdx. */
  #update(index: number, change: (word: Register) => void): void {
    const word = this.words[index];
    change(isRegister(word) ? word : this.asm.move('rdx', word));
    if (!isRegister(word)) this.asm.emit('mov', word, 'rdx');
  }

  /** Adds multiplier × factors at word `start`. The sum so far ends one word lower, so nothing carries out. */
  row(start: number, multiplier: Operand, factors: readonly Operand[]): void {
    const { asm, words, halves } = this;
    const [low] = halves;
    asm.move('rdx', multiplier);
    if (words.length === 0) {
      factors.forEach((factor, j) => {
        const first = j === 0 ? this.#fresh(start) : low;
        asm.emit('mulx', this.#fresh(start + j + 1), first, factor);
        if (j > 0) asm.emit(j === 1 ? 'add' : 'adc', words[start + j], low);
      });
      if (factors.length > 1) asm.emit('adc', words[start + factors.length], 0n);
      return;
    }
    this.#fresh(start + factors.length);
    addRow(asm, this.adx, words.slice(start, start + factors.length + 1) as Register[], factors, halves);
  }
}

/** Adds rdx × factors to `words`, of which the last is new and one beyond the factors. */
export function addRow(
  asm: Assembler,
  adx: boolean,
  words: readonly Register[],
  factors: readonly Operand[],
  [low, high]: readonly Register[],
): void {
  const top = words[factors.length];
  asm.emit('xor', top, top);
  if (adx) {
    factors.forEach((factor, j) => {
      asm.emit('mulx', high, low, factor);
      asm.emit('adox', words[j], low);
      asm.emit('adcx', words[j + 1], high);
    });
    asm.emit('adox', top, asm.move(low, 0n));
    return;
  }
  // The halves of every other product do not overlap, so one carry chain takes them all.
  for (const parity of [factors.length % 2, 1 - (factors.length % 2)]) {
    for (let j = parity; j < factors.length; j += 2) {
      asm.emit('mulx', high, low, factors[j]);
      asm.emit(j === parity ? 'add' : 'adc', words[j], low);
      asm.emit('adc', words[j + 1], high);
      if (j + 2 === factors.length) asm.emit('adc', top, 0n);
    }
  }
}

/** Sets `words` to multiplier·words + addend, and returns the word above them. */
export function multiplyAddInPlace(
  asm: Assembler,
  adx: boolean,
  multiplier: bigint,
  words: readonly Register[],
  addend: readonly Operand[],
): Register {
  const highs = [asm.take(), asm.take()];
  asm.move('rdx', multiplier);
  asm.emit('xor', highs[0], highs[0]);
  words.forEach((word, j) => {
    asm.emit('mulx', highs[j % 2], word, word);
    if (adx) asm.emit('adox', word, addend[j]);
    if (j > 0) asm.emit(adx ? 'adcx' : 'adc', word, highs[(j - 1) % 2]);
  });
  const [spare, top] = words.length % 2 ? [highs[1], highs[0]] : highs;
  if (adx) {
    asm.emit('adox', top, asm.move(spare, 0n));
    asm.emit('adcx', top, spare);
  } else {
    asm.emit('adc', top, 0n);
    asm.chain('add', [...words, top], addend);
  }
  asm.release(spare, ...addend);
  return top;
}
