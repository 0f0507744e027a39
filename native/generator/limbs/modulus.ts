/**
 * What a Montgomery field knows of its modulus m: constants in the code, or words that it reads at run time.
 * M is a multiple of m that has exactly the layout's bits, so that one set of bounds serves shorter moduli too.
 */
import { bitLength, inverseModPowerOfTwo, ones, power, times, toLimbs } from '../integers.ts';
import { between, type Interval, unsignedBits } from '../interval.ts';
import type { Builder } from './builder.ts';
import type { Machine, Node } from './routine.ts';

export interface Layout {
  readonly bits: number;
  readonly limbs: number;
  readonly radix: number;
}

export class Modulus {
  readonly offsets: number[];
  readonly topBits: number;
  /** This many leading bits of an element and of M go into a quotient's estimate. */
  readonly precision: number;
  /** A constant modulus has its `words` in the code, and also the digits that `digit` gives. */
  readonly #constant?: { readonly words: bigint[]; readonly digits: bigint[] };

  /** With no `p`, the modulus is data. */
  constructor(
    readonly layout: Layout,
    readonly p: bigint | undefined,
    machine: Machine,
  ) {
    const { bits, limbs, radix } = layout;
    this.offsets = times(limbs, (i) => i * radix);
    this.topBits = bits - this.offsets[limbs - 1];
    this.precision = Math.min(10, this.topBits);
    if (p === undefined) return;

    // The standards' primes and the Montgomery-friendly ones have few digits that are not zero, if digits have signs.
    let rest = this.#isFriendly ? p + 1n : p;
    const digits = times(limbs, (i) => {
      const digit = i === limbs - 1 ? rest : (machine.signed ? BigInt.asIntN : BigInt.asUintN)(radix, rest);
      rest = (rest - digit) >> BigInt(radix);
      return digit;
    });
    this.#constant = { words: this.words(p), digits };
  }

  get #isFriendly(): boolean {
    return this.p !== undefined && (this.p + 1n) % power(this.layout.radix) === 0n;
  }

  /** native/field/montgomery.h lays the words out in the same order. */
  words(m: bigint): bigint[] {
    const { bits, limbs, radix } = this.layout;
    if (bitLength(m) > bits || m % 2n === 0n) throw new Error(`need an odd modulus of at most ${bits} bits`);
    const M = m << BigInt(bits - bitLength(m));
    return [
      ...[m, M, power(limbs * radix) - M].flatMap((value) => toLimbs(value, this.offsets)),
      power(radix) - inverseModPowerOfTwo(m, radix),
      power(2 * this.precision) / ((M >> BigInt(bits - this.precision)) + 1n),
    ];
  }

  #word(builder: Builder, index: number, range: Interval = unsignedBits(this.layout.radix)): Node {
    return this.#constant ? builder.constant(this.#constant.words[index]) : builder.datum(index, range);
  }

  limb(builder: Builder, i: number): Node {
    return this.#word(builder, i, i === this.layout.limbs - 1 ? unsignedBits(this.topBits) : undefined);
  }

  /** Gives a digit of m for the reduction or, with no inverse, of m + 1: taking q away only clears bits that are dropped. */
  digit(builder: Builder, i: number): Node {
    return this.#constant ? builder.constant(this.#constant.digits[i]) : this.limb(builder, i);
  }

  /** Gives a limb of factor·M. Its limbs may overlap. */
  multiple(builder: Builder, i: number, factor: bigint): Node {
    if (this.p) return builder.constant(toLimbs(factor * this.p, this.offsets)[i]);
    const range = i === this.layout.limbs - 1 ? between(power(this.topBits - 1), ones(this.topBits)) : undefined;
    return builder.scale(this.#word(builder, this.layout.limbs + i, range), factor);
  }

  /** Gives a limb of R − M. */
  complement(builder: Builder, i: number): Node {
    return this.#word(builder, 2 * this.layout.limbs + i);
  }

  /** Gives −1/m mod 2^radix, or nothing if that is known to be 1. */
  inverse(builder: Builder): Node | undefined {
    return this.#isFriendly ? undefined : this.#word(builder, 3 * this.layout.limbs);
  }

  /** Gives the reciprocal of M's leading bits, rounded down. */
  reciprocal(builder: Builder): Node {
    return this.#word(builder, 3 * this.layout.limbs + 1, unsignedBits(this.precision + 1));
  }
}
