/**
 * Montgomery arithmetic in unsaturated limbs, for any odd modulus m of a given bit length. The modulus is data.
 * R = 2^(limbs·radix) is well above m, so products need no final subtraction, and the top limb's interval is
 * the bound on an element's value.
 */
import { bitLength, divideUp, greatest, modulo, ones, power, times, toLimbs } from '../integers.ts';
import { BoundError, between, hull, unsignedBits } from '../interval.ts';
import { Builder, boundOf, spanOf } from './builder.ts';
import { limbPairs, sumOfTerms } from './columns.ts';
import { firstThatCloses, type LimbField } from './field.ts';
import { type Bound, boundContains, type Machine, type Node, type Routine } from './routine.ts';

/** Bits of precision in the reciprocal that estimates a quotient. */
const RECIPROCAL_BITS = 12;

export function montgomeryField(bits: number, machine: Machine): LimbField {
  const widest = machine.multiplier === 'multiplyWide' ? 60 : 29;
  const fewest = Math.ceil((bits + 4) / widest);
  const layouts = times(4, (extra) => fewest + extra).flatMap((limbs) =>
    times(4, (extra) => ({ limbs, radix: Math.ceil((bits + 4) / limbs) + extra })),
  );
  return firstThatCloses(layouts, ({ limbs, radix }) => new Montgomery(bits, machine, limbs, radix));
}

class Montgomery implements LimbField {
  readonly description: string;
  readonly offsets: number[];
  readonly montgomeryBits: number;
  readonly bounds: LimbField['bounds'];
  readonly multiply: Routine;
  readonly square: Routine;
  readonly normalize: Routine;
  readonly #topBits: number;

  constructor(
    readonly bits: number,
    readonly machine: Machine,
    readonly limbs: number,
    readonly radix: number,
  ) {
    this.description = `Montgomery form for any ${bits}-bit modulus, in ${limbs} limbs of ${radix} bits`;
    this.offsets = times(limbs, (i) => i * radix);
    this.montgomeryBits = limbs * radix;
    this.#topBits = bits - this.offsets[limbs - 1];
    if (this.#topBits < 10) throw new BoundError('the top limb is too short to estimate a quotient');

    const top = between(machine.signed ? -power(this.#topBits) : 0n, ones(this.#topBits + 1));
    const reduced = this.offsets.map((_, i) => [i < limbs - 1 ? unsignedBits(radix) : top]);
    const [sum, difference] = (['add', 'subtract'] as const).map((op) =>
      boundOf(
        Builder.routine(machine, [reduced, reduced], (builder, [a, b]) =>
          this.settle(
            builder,
            a.map((limb, i) => builder.apply(op, limb, b[i])),
          ),
        ),
      ),
    );
    // Signed limbs have no room for a product of two sums; the planner carries one of them.
    const factor: Bound = reduced.map((range, i) => [
      hull(...range, ...difference[i], ...(machine.signed ? [] : sum[i])),
    ]);
    this.bounds = { reduced, factor };
    this.multiply = Builder.routine(machine, [factor, factor], (builder, [a, b]) => this.#product(builder, a, b));
    this.square = Builder.routine(machine, [factor], (builder, [a]) => this.#product(builder, a, a));
    this.normalize = Builder.routine(machine, [reduced], (builder, [a]) => this.carry(builder, a));
    if (!boundContains(reduced, boundOf(this.multiply))) throw new BoundError('a product of factors is not reduced');
  }

  /** The limbs of m, then those of R − m, then −1/m mod 2^radix, then the reciprocal of m's top limb. */
  data(modulus: bigint): bigint[] {
    if (bitLength(modulus) !== this.bits || modulus % 2n === 0n)
      throw new Error(`need an odd ${this.bits}-bit modulus`);
    const base = power(this.radix);
    let inverse = 1n;
    for (let correct = 1; correct < this.radix; correct *= 2)
      inverse = modulo(inverse * (2n - modulus * inverse), base);
    const limbs = toLimbs(modulus, this.offsets);
    const reciprocal = power(this.#topBits + RECIPROCAL_BITS) / (limbs[this.limbs - 1] + 1n);
    return [...limbs, ...toLimbs(power(this.montgomeryBits) - modulus, this.offsets), base - inverse, reciprocal];
  }

  #modulus(builder: Builder, i: number): Node {
    const top = between(power(this.#topBits - 1), ones(this.#topBits));
    return builder.datum(i, i < this.limbs - 1 ? unsignedBits(this.radix) : top);
  }

  #times(builder: Builder, left: Node, right: Node): Node {
    return sumOfTerms(builder, [{ row: 0, left, right, shift: 0 }]);
  }

  /** (ab + qm)/R by columns, each limb of q chosen to clear its column. */
  #product(builder: Builder, a: Node[], b: Node[]): Node[] {
    const { limbs, radix } = this;
    const pairs = limbPairs(limbs, a === b);
    const inverse = builder.datum(2 * limbs, unsignedBits(radix));
    const quotient: Node[] = [];
    const result: Node[] = [];
    let carry = builder.zero;
    for (let k = 0; k < 2 * limbs - 1; k++) {
      const terms = pairs
        .filter(({ i, j }) => i + j === k)
        .map(({ i, j, doubled }) => ({ row: i, left: a[i], right: b[j], shift: doubled }));
      let column = sumOfTerms(builder, terms);
      for (let i = Math.max(0, k - limbs + 1); i < quotient.length; i++) {
        column = builder.add(column, this.#times(builder, quotient[i], this.#modulus(builder, k - i)));
      }
      column = builder.add(column, carry);
      if (k < limbs) {
        const low = column.wide ? builder.apply('narrow', column) : column;
        quotient.push(builder.lowBits(builder.apply('multiply', low, inverse), radix));
        column = builder.add(column, this.#times(builder, quotient[k], this.#modulus(builder, 0)));
      } else {
        result.push(builder.lowBits(column, radix));
      }
      carry = builder.shiftRight(column, radix);
    }
    return [...result, carry];
  }

  settle(builder: Builder, limbs: Node[]): Node[] {
    return this.machine.signed ? limbs : this.#makeNonNegative(builder, limbs);
  }

  /** Each limb borrows from the next, and a multiple of m pays for the top one. */
  #makeNonNegative(builder: Builder, limbs: Node[]): Node[] {
    const top = this.limbs - 1;
    const lows = limbs.map((limb) => spanOf(limb).low);
    const borrow = greatest(0n, ...lows.slice(0, top).map((low) => divideUp(-low, ones(this.radix))));
    const multiple = greatest(0n, divideUp(borrow - lows[top], power(this.#topBits - 1)));
    return limbs.map((limb, i) => {
      const borrowed = (i < top ? borrow << BigInt(this.radix) : 0n) - (i > 0 ? borrow : 0n);
      const paid = multiple > 0n ? builder.scale(this.#modulus(builder, i), multiple) : builder.zero;
      return builder.add(builder.add(limb, builder.constant(borrowed)), paid);
    });
  }

  /**
   * x − qm, computed as x + q(R − m) mod R. The estimate q comes from x's top limb t and never exceeds x/m. It falls
   * short by less than 1 + ε, where ε covers the lower limbs, the reciprocal's rounding and the rounding of m's top
   * limb. With ε ≤ 1 the result is in [0, 2m), so one bit more than m has holds it.
   */
  carry(builder: Builder, element: Node[]): Node[] {
    const { radix } = this;
    const limbs = this.#makeNonNegative(builder, element);
    const top = this.limbs - 1;
    const shift = this.#topBits + RECIPROCAL_BITS;
    const t = spanOf(limbs[top]).high;
    const lower = 2n + (greatest(...limbs.slice(0, top).map((limb) => spanOf(limb).high)) >> BigInt(radix));
    const leastTop = power(this.#topBits - 1);
    if (3n * lower > leastTop || 3n * t > power(shift) || 3n * t > leastTop * leastTop) {
      throw new BoundError('a quotient estimate may be off by two');
    }
    const reciprocal = builder.datum(2 * this.limbs + 1, unsignedBits(RECIPROCAL_BITS + 1));
    const q = builder.shiftRight(this.#times(builder, limbs[top], reciprocal), shift);
    let carry = builder.zero;
    return limbs.map((limb, i) => {
      const complement = builder.datum(this.limbs + i, unsignedBits(radix));
      const column = builder.add(builder.add(limb, this.#times(builder, q, complement)), carry);
      carry = builder.shiftRight(column, radix);
      return builder.lowBits(column, i < top ? radix : this.#topBits + 1);
    });
  }
}
