/**
 * The field of p = 2^521 − 1 in nine limbs of 58 bits, since nine full words and their product do not fit the registers.
 * An element's bound is the greatest that any of its limbs may be. The six spare bits of a limb let most sums go
 * without a carry. Limbs wrap around with a factor of two, because 2^522 = 2.
 */
import { divideUp, ones, power, times } from '../integers.ts';
import { between, demand, type Interval, signedBits, unsignedBits } from '../interval.ts';
import { type Computed, type Stored, WordField } from './field.ts';
import { type Assembler, isRegister, type Memory, type Register } from './instructions.ts';

export const P521 = ones(521);

const LIMBS = 9;
const RADIX = 58;
const OFFSETS = times(LIMBS, (i) => RADIX * i);
const MASK = ones(RADIX);
/** A product keeps its limbs in registers from this one up. The lower ones wait on the stack. */
const FIRST_KEPT = 5;

/** A 128-bit integer, low word first. */
type Wide = readonly Register[];

const upTo = (most: bigint): Interval => between(0n, most);

/** Gives the pairs i ≤ j of limbs whose product belongs to column k, and says whether each wraps around to get there. */
const pairsOf = (k: number): { i: number; j: number; wraps: boolean }[] =>
  times(LIMBS, (i) => ({ i, j: (k + LIMBS - i) % LIMBS, wraps: i > k })).filter(({ i, j }) => i <= j);

export class P521Limbs extends WordField {
  /** The columns of two factors just fit 128 bits, and a difference of reduced elements is just a factor. */
  readonly bounds = { reduced: 15n * power(RADIX - 1), factor: 31n * power(RADIX - 1) };

  constructor() {
    super(`2^521 - 1 in ${LIMBS} limbs of ${RADIX} bits`, OFFSETS);
  }

  product(asm: Assembler, a: Stored, b?: Stored): Computed {
    const most = a.most * (b ?? a).most;
    return b ? multiply(asm, a, b, most) : square(asm, a, most);
  }

  add(asm: Assembler, a: Stored, b: Stored): Computed {
    const words = asm.load(a.words);
    for (const [i, word] of words.entries()) asm.emit('add', word, b.words[i]);
    return this.#asFactor(asm, { words, most: a.most + b.most });
  }

  /** Starts from a multiple of 2^522 − 2 that has no limb below b's. */
  subtract(asm: Assembler, a: Stored, b: Stored): Computed {
    const multiple = divideUp(b.most, MASK - 1n);
    asm.move('rdx', multiple * MASK);
    const words = asm.load(b.words.map(() => 'rdx'));
    asm.emit('sub', words[0], multiple);
    words.forEach((word, i) => {
      if (a.most > 0n) asm.emit('add', word, a.words[i]);
      asm.emit('sub', word, b.words[i]);
    });
    return this.#asFactor(asm, { words, most: multiple * MASK + a.most });
  }

  /** Each limb gives its lowest bit to the limb below. The first gives it to the last, because 1/2 = 2^520. */
  override half(asm: Assembler, a: Stored): Computed {
    const words = asm.load(a.words);
    words.forEach((word, i) => {
      asm.emit('shl', asm.move('rdx', a.words[(i + 1) % LIMBS]), 63n);
      asm.emit('shr', 'rdx', BigInt(64 - RADIX + Number(i === LIMBS - 1)));
      asm.emit('shr', word, 1n);
      asm.emit('add', word, 'rdx');
    });
    return { words, most: a.most / 2n + power(RADIX - 1) };
  }

  #asFactor(asm: Assembler, a: Computed): Computed {
    demand(unsignedBits(64), upTo(a.most), 'a sum');
    return a.most > this.bounds.factor ? this.reduce(asm, a) : a;
  }

  /** Moves the bits from 2^521 up to the first limb, and carries from there. The result is below 2^521 + 2^471. */
  override reduce(asm: Assembler, { words, most }: Computed): Computed {
    demand(unsignedBits(64), upTo(most + power(64 - RADIX + 1)), 'a limb with its carry');
    const mask = asm.move(asm.take(), MASK >> 1n);
    for (const i of [LIMBS - 1, ...times(LIMBS - 1, (k) => k)]) {
      asm.emit('shr', asm.move('rdx', words[i]), BigInt(RADIX - Number(i === LIMBS - 1)));
      if (i === 0) asm.move(mask, MASK);
      asm.emit('and', words[i], mask);
      asm.emit('add', words[(i + 1) % LIMBS], 'rdx');
    }
    asm.release(mask);
    return { words, most: MASK };
  }

  override normalize(asm: Assembler, a: Stored): Computed {
    return this.reduce(asm, { words: asm.load(a.words), most: a.most });
  }
}

/**
 * Takes 45 multiplications (Granger and Scott, "Faster ECC over F_{2^521 − 1}"). With d_i = a_i·b_i,
 * a_i·b_j + a_j·b_i = d_i + d_j + (a_i − a_j)(b_j − b_i). So column k has each d_i once, or twice if i > k, and four
 * signed products. Its partial sums may wrap around 2^128, but the whole is the same integer as the schoolbook's.
 */
function multiply(asm: Assembler, a: Stored, b: Stored, most: bigint): Computed {
  demand(signedBits(64), between(-a.most, a.most), 'a difference of limbs');
  demand(signedBits(64), between(-2n * b.most, 2n * b.most), 'twice a difference of limbs');
  const product: Wide = [asm.take(), 'rdx'];
  if (product[0] !== 'rax') throw new Error('a signed product needs rax');
  const diagonal = (i: number): Memory[] => [asm.spill(2 * i), asm.spill(2 * i + 1)];
  const diagonals: Wide = [asm.take(), asm.take()];
  for (let i = LIMBS - 1; i >= 0; i--) {
    const to = i === LIMBS - 1 ? diagonals : product;
    asm.move('rdx', a.words[i]);
    asm.emit('mulx', to[1], to[0], b.words[i]);
    for (const [half, word] of diagonal(i).entries()) asm.emit('mov', word, to[half]);
    if (to === product) asm.chain('add', diagonals, product);
  }
  asm.chain('add', diagonals, diagonals);

  const column = (k: number): Wide => {
    asm.chain('sub', diagonals, diagonal(k));
    const sum = asm.load(diagonals);
    for (const { i, j, wraps } of pairsOf(k)) {
      if (i === j) continue;
      asm.emit('sub', asm.move('rax', a.words[i]), a.words[j]);
      asm.emit('sub', asm.move('rdx', b.words[j]), b.words[i]);
      if (wraps) asm.emit('add', 'rdx', 'rdx');
      asm.emit('imul', 'rdx');
      asm.chain('add', sum, product);
    }
    return sum;
  };
  return carryColumns(asm, column, most, [...product, ...diagonals]);
}

/** Takes each mixed product once. The factors of two come from a doubled copy of the limbs. */
function square(asm: Assembler, a: Stored, most: bigint): Computed {
  demand(unsignedBits(64), upTo(2n * a.most), 'twice a limb');
  const product: Wide = [asm.take(), 'rdx'];
  const doubled = (i: number): Memory => asm.spill(2 * i + 1);
  for (let i = 1; i < LIMBS; i++) {
    asm.emit('add', asm.move('rdx', a.words[i]), 'rdx');
    asm.emit('mov', doubled(i), 'rdx');
  }

  const column = (k: number): Wide => {
    const sum = [asm.take(), asm.take()];
    pairsOf(k).forEach(({ i, j, wraps }, index) => {
      const to = index === 0 ? sum : product;
      asm.move('rdx', wraps ? doubled(i) : a.words[i]);
      asm.emit('mulx', to[1], to[0], i < j ? doubled(j) : a.words[j]);
      if (to === product) asm.chain('add', sum, product);
    });
    return sum;
  };
  return carryColumns(asm, column, most, product);
}

/**
 * Carries each column as soon as `column` has summed it, for products of limbs that are at most `most`. Column k's limb
 * may take spill word 2k. The `scratch` registers are released after the last column.
 */
function carryColumns(asm: Assembler, column: (k: number) => Wide, most: bigint, scratch: Wide): Computed {
  /** Leaves the bits from 58 up in `sum`, and the others in rdx. It avoids shrd, which is slow on AMD's cores. */
  const split = ([low, high]: Wide): void => {
    asm.emit('and', asm.move('rdx', low), asm.constant(MASK));
    asm.emit('shr', low, BigInt(RADIX));
    asm.emit('shl', asm.move(scratch[0], high), BigInt(64 - RADIX));
    asm.emit('add', low, scratch[0]);
    asm.emit('shr', high, BigInt(RADIX));
  };
  let carry: Wide = [];
  let mostCarry = 0n;
  const limbs = times(LIMBS, (k): Register | Memory => {
    const sum = column(k);
    // Of the nine products in the schoolbook's column, the 8 − k that wrap around count twice.
    const whole = upTo(BigInt(2 * LIMBS - 1 - k) * most + mostCarry);
    mostCarry = demand(unsignedBits(128), whole, 'a column').high >> BigInt(RADIX);
    if (k > 0) asm.chain('add', sum, carry);
    asm.release(...carry);
    carry = sum;
    split(sum);
    const limb = k < FIRST_KEPT ? asm.spill(2 * k) : asm.take();
    asm.emit('mov', limb, 'rdx');
    return limb;
  });

  asm.chain('add', carry, carry);
  asm.chain('add', carry, [limbs[0]]);
  split(carry);
  asm.release(...scratch, carry[1]);
  const words = ['rdx' as const, ...limbs.slice(1)].map((limb) =>
    isRegister(limb) ? limb : asm.move(asm.take(), limb),
  );
  asm.emit('add', words[1], carry[0]);
  asm.release(carry[0]);
  return { words, most: MASK + ((2n * mostCarry + MASK) >> BigInt(RADIX)) };
}
