/**
 * What a Montgomery field knows of its modulus m: constants in the code, or words that it reads at run time.
 * M is a multiple of m that has exactly the layout's bits, so that one set of bounds serves shorter moduli too.
 */
import { bitLength, inverseModPowerOfTwo, ones, power, times, toLimbs } from '../integers.ts';
import { between, unsignedBits } from '../interval.ts';
import type { Builder } from './builder.ts';
import type { Machine, Node } from './routine.ts';

export interface Layout {
  readonly bits: number;
  readonly limbs: number;
  readonly radix: number;
}

export interface Modulus {
  readonly description: string;
  /** How many leading bits of an element and of M go into a quotient's estimate. */
  readonly precision: number;
  data(modulus: bigint): bigint[];
  limb(builder: Builder, i: number): Node;
  /** −1/m mod 2^radix, or nothing if that is 1. */
  inverse(builder: Builder): Node | undefined;
  /** A digit of m for the reduction. With no inverse, of m + 1: taking q away only clears bits that are dropped. */
  digit(builder: Builder, i: number): Node;
  /** A limb of factor·M. Its limbs may overlap. */
  multiple(builder: Builder, i: number, factor: bigint): Node;
  /** A limb of R − M. */
  complement(builder: Builder, i: number): Node;
  /** Of M's leading bits, rounded down. */
  reciprocal(builder: Builder): Node;
}

const topBitsOf = ({ bits, limbs, radix }: Layout): number => bits - (limbs - 1) * radix;

const precisionOf = (layout: Layout): number => Math.min(10, topBitsOf(layout));

function partsOf(layout: Layout, m: bigint) {
  const { bits, limbs, radix } = layout;
  if (bitLength(m) > bits || m % 2n === 0n) throw new Error(`need an odd modulus of at most ${bits} bits`);
  const offsets = times(limbs, (i) => i * radix);
  const M = m << BigInt(bits - bitLength(m));
  const precision = precisionOf(layout);
  return {
    limbs: toLimbs(m, offsets),
    multiple: toLimbs(M, offsets),
    complement: toLimbs(power(limbs * radix) - M, offsets),
    inverse: power(radix) - inverseModPowerOfTwo(m, radix),
    reciprocal: power(2 * precision) / ((M >> BigInt(bits - precision)) + 1n),
  };
}

/** native/field/montgomery.h lays the words out in the same order. */
export class DataModulus implements Modulus {
  readonly description: string;
  readonly precision: number;

  constructor(readonly layout: Layout) {
    this.description = `any modulus of up to ${layout.bits} bits`;
    this.precision = precisionOf(layout);
  }

  data(modulus: bigint): bigint[] {
    return Object.values(partsOf(this.layout, modulus)).flat();
  }

  #isTop(i: number): boolean {
    return i === this.layout.limbs - 1;
  }

  limb(builder: Builder, i: number): Node {
    return builder.datum(i, unsignedBits(this.#isTop(i) ? topBitsOf(this.layout) : this.layout.radix));
  }

  digit = this.limb;

  multiple(builder: Builder, i: number, factor: bigint): Node {
    const topBits = topBitsOf(this.layout);
    const range = this.#isTop(i) ? between(power(topBits - 1), ones(topBits)) : unsignedBits(this.layout.radix);
    return builder.scale(builder.datum(this.layout.limbs + i, range), factor);
  }

  complement(builder: Builder, i: number): Node {
    return builder.datum(2 * this.layout.limbs + i, unsignedBits(this.layout.radix));
  }

  inverse(builder: Builder): Node {
    return builder.datum(3 * this.layout.limbs, unsignedBits(this.layout.radix));
  }

  reciprocal(builder: Builder): Node {
    return builder.datum(3 * this.layout.limbs + 1, unsignedBits(this.precision + 1));
  }
}

/** The standards' primes and the Montgomery-friendly ones have few digits that are not zero, if digits have signs. */
export class ConstantModulus implements Modulus {
  readonly description: string;
  readonly precision: number;
  readonly #parts: ReturnType<typeof partsOf>;
  readonly #digits: bigint[];
  readonly #offsets: number[];

  constructor(
    layout: Layout,
    readonly p: bigint,
    machine: Machine,
  ) {
    this.description = `a ${layout.bits}-bit prime`;
    this.precision = precisionOf(layout);
    this.#parts = partsOf(layout, p);
    this.#offsets = times(layout.limbs, (i) => i * layout.radix);
    let rest = this.#parts.inverse === 1n ? p + 1n : p;
    this.#digits = times(layout.limbs, (i) => {
      const digit =
        i === layout.limbs - 1 ? rest : (machine.signed ? BigInt.asIntN : BigInt.asUintN)(layout.radix, rest);
      rest = (rest - digit) >> BigInt(layout.radix);
      return digit;
    });
  }

  data(): bigint[] {
    return [];
  }

  limb(builder: Builder, i: number): Node {
    return builder.constant(this.#parts.limbs[i]);
  }

  digit(builder: Builder, i: number): Node {
    return builder.constant(this.#digits[i]);
  }

  multiple(builder: Builder, i: number, factor: bigint): Node {
    return builder.constant(toLimbs(factor * this.p, this.#offsets)[i]);
  }

  complement(builder: Builder, i: number): Node {
    return builder.constant(this.#parts.complement[i]);
  }

  inverse(builder: Builder): Node | undefined {
    return this.#parts.inverse === 1n ? undefined : builder.constant(this.#parts.inverse);
  }

  reciprocal(builder: Builder): Node {
    return builder.constant(this.#parts.reciprocal);
  }
}
