/**
 * Montgomery arithmetic in unsaturated limbs. R = 2^(limbs·radix) is well above the modulus, so products need no
 * final subtraction, and the top limb's interval is the bound on an element's value.
 */
import { bitLength, divideUp, greatest, modulo, ones, power, times, toLimbs } from '../integers.ts';
import { BoundError, between, contains, type Interval } from '../interval.ts';
import { type Builder, spanOf } from './builder.ts';
import { type Columns, emptyColumns, limbPairs, SplitColumns } from './columns.ts';
import { firstThatCloses, LimbField } from './field.ts';
import { type Layout, Modulus } from './modulus.ts';
import type { Tuning } from './pseudo-mersenne.ts';
import type { Machine, Node } from './routine.ts';
import { canSplit, splitColumns } from './split.ts';

/** R is at least this many bits longer than the modulus. */
const SPARE_BITS = 4;
const WIDEST_LIMB = { multiplyWide: 60, madd52: 52, multiply: 29, multiply32: 29, dot16: 0 };
/** A reduced element is less than this many times 2^bits in size: room for what a point formula ends with. */
const REACH = 4n;

/** With fewer, splitting a product costs more than it saves. A modulus that is data has a slower reduction. */
const FEWEST_LIMBS_TO_SPLIT = { constant: 9, data: 12 };
const MOST_LIMBS_TO_MERGE = 9;

export const fewestMontgomeryLimbs = (bits: number, machine: Machine): number =>
  Math.ceil((bits + SPARE_BITS) / WIDEST_LIMB[machine.multiplier]);

/** Gives the field for one prime, or for any odd modulus of at most this many bits, which is then data. */
export function montgomeryField(modulus: bigint | number, machine: Machine, tuning: Tuning = {}): LimbField {
  if (machine.multiplier === 'dot16') throw new BoundError('no Montgomery product is written for dot16');
  const bits = typeof modulus === 'number' ? modulus : bitLength(modulus);
  // Wide limbs leave R further above the modulus, and narrow ones leave room for sums. Eight bits of the
  // first is plenty.
  const layouts = times(4, (extra) => fewestMontgomeryLimbs(bits, machine) + extra).flatMap((limbs) => {
    const widest = WIDEST_LIMB[machine.multiplier];
    const best = machine.multiplier === 'madd52' ? widest : Math.min(widest, Math.ceil((bits + 8) / limbs));
    return times(machine.multiplier === 'madd52' ? 1 : 4, (less) => ({ bits, limbs, radix: best - less })).filter(
      ({ radix }) => limbs * radix >= bits + SPARE_BITS && (limbs - 1) * radix + 7 < bits,
    );
  });
  const p = typeof modulus === 'bigint' ? modulus : undefined;
  return firstThatCloses(layouts, (layout) => new Montgomery(machine, layout, new Modulus(layout, p, machine), tuning));
}

class Montgomery extends LimbField {
  readonly bounds: LimbField['bounds'];
  readonly routines: LimbField['routines'];
  /** These bound the top limb of a reduced element, and of one that may still be multiplied by its like. */
  readonly #tops: { readonly stored: Interval; readonly operand: Interval };

  constructor(
    readonly machine: Machine,
    readonly layout: Layout,
    readonly modulus: Modulus,
    { merged }: Tuning,
  ) {
    const { bits, limbs, radix } = layout;
    const { p, topBits } = modulus;
    const kind = p ? `a ${bits}-bit prime` : `any modulus of up to ${bits} bits`;
    super(`Montgomery form for ${kind}, in ${limbs} limbs of ${radix} bits`, modulus.offsets, limbs * radix);
    if (!p) this.precision = modulus.precision;
    this.loose = machine.multiplier === 'madd52';
    if (merged && p && limbs <= MOST_LIMBS_TO_MERGE)
      this.merging = { ...merged, fromColumns: (builder, columns) => this.#fromColumns(builder, columns) };

    const top = (reach: bigint): Interval =>
      between(machine.signed ? -(reach << BigInt(topBits)) : 0n, (reach << BigInt(topBits)) - 1n);
    // (ab + qm)/R is reduced while ab is below (REACH − 1) R 2^bits.
    const operandReach = Math.floor(Math.sqrt(Number(REACH - 1n) * 2 ** (this.montgomeryBits - bits) - 1));
    this.#tops = { stored: top(REACH), operand: top(BigInt(Math.min(operandReach, 16))) };
    const slack = this.loose ? 0n : 64n;
    const lower = between(machine.signed ? -slack : 0n, ones(radix) + slack);
    const reduced = this.offsets.map((_, i) => [i < limbs - 1 ? lower : this.#tops.stored]);
    this.bounds = { reduced, factor: reduced };
    this.routines = this.routinesFor(reduced);
  }

  override data(modulus: bigint): bigint[] {
    return this.modulus.p ? [] : this.modulus.words(modulus);
  }

  protected product(builder: Builder, a: Node[], b: Node[]): Node[] {
    const fewest = FEWEST_LIMBS_TO_SPLIT[this.modulus.p ? 'constant' : 'data'];
    if (a.length >= fewest && canSplit(builder, a, b)) return this.#fromColumns(builder, splitColumns(builder, a, b));
    const columns = emptyColumns(builder, this.layout.radix);
    for (const { i, j, doubled } of limbPairs(a.length, a === b)) {
      if (columns instanceof SplitColumns) columns.addProduct(i + j, a[i], b[j], doubled);
      else columns.add(i + j, builder.multiply(builder.shiftLeft(a[i], doubled), b[j]));
    }
    return this.#divideByR(builder, columns);
  }

  #fromColumns(builder: Builder, sums: Node[]): Node[] {
    const columns = emptyColumns(builder, this.layout.radix);
    for (const [k, sum] of sums.entries()) columns.add(k, sum);
    return this.#divideByR(builder, columns);
  }

  /** Gives (x + qm)/R, where each limb of q clears its column. Unless `loose`, the result's limbs do not overlap. */
  #divideByR(builder: Builder, columns: Columns): Node[] {
    const { limbs, radix } = this.layout;
    const result: Node[] = [];
    let carry = builder.zero;
    for (let k = 0; k < 2 * limbs - 1; k++) {
      let column = builder.add(columns.take(k), carry);
      if (k < limbs) {
        const q = this.#quotientLimb(builder, column);
        columns.add(k, column);
        for (let j = 0; j < limbs; j++) columns.addProduct(k + j, q, this.modulus.digit(builder, j));
        column = columns.take(k);
      } else if (this.loose) {
        result.push(column);
        carry = builder.zero;
        continue;
      } else {
        result.push(builder.lowBits(column, radix));
      }
      carry = builder.shiftRight(column, radix);
    }
    return [...result, builder.add(columns.take(2 * limbs - 1), carry)];
  }

  #quotientLimb(builder: Builder, column: Node): Node {
    const { radix } = this.layout;
    const inverse = this.modulus.inverse(builder);
    if (!inverse) return builder.lowBits(column, radix);
    if (this.machine.multiplier === 'madd52')
      return builder.apply('madd52Low', builder.zero, builder.lowBits(column, radix), inverse);
    const product =
      this.machine.multiplier === 'multiply32'
        ? builder.apply('multiply32', builder.lowBits(column, radix), inverse)
        : builder.apply('multiply', column.wide ? builder.apply('narrow', column) : column, inverse);
    return builder.lowBits(product, radix);
  }

  modulusLimbs(builder: Builder): Node[] {
    return this.offsets.map((_, i) => this.modulus.limb(builder, i));
  }

  settle(builder: Builder, limbs: Node[]): Node[] {
    return this.machine.signed ? limbs : this.#makeNonNegative(builder, limbs);
  }

  /** Each limb borrows from the next, and a multiple of m pays for the top one. */
  #makeNonNegative(builder: Builder, limbs: Node[]): Node[] {
    const { radix } = this.layout;
    const top = limbs.length - 1;
    const lows = limbs.map((limb) => spanOf(limb).low);
    const borrow = greatest(0n, ...lows.slice(0, top).map((low) => divideUp(-low, ones(radix))));
    const factor = greatest(0n, divideUp(borrow - lows[top], spanOf(this.modulus.multiple(builder, top, 1n)).low));
    return limbs.map((limb, i) => {
      const borrowed = (i < top ? borrow << BigInt(radix) : 0n) - (i > 0 ? borrow : 0n);
      const paid = factor > 0n ? this.modulus.multiple(builder, i, factor) : builder.zero;
      return builder.add(builder.add(limb, builder.constant(borrowed)), paid);
    });
  }

  /** Only moves bits between limbs, unless the value itself has grown too large. */
  carry(builder: Builder, limbs: Node[], stored: boolean): Node[] {
    const { radix } = this.layout;
    // IFMA's operands have no bit to spare, so there each carry includes the one before it.
    const serial = this.machine.multiplier === 'madd52';
    let carry = builder.zero;
    const moved = limbs.map((limb, i) => {
      const incoming = carry;
      if (i === limbs.length - 1) return builder.add(limb, incoming);
      const sum = serial ? builder.add(limb, incoming) : limb;
      carry = builder.shiftRight(sum, radix);
      return builder.add(builder.lowBits(sum, radix), serial ? builder.zero : incoming);
    });
    const fits = contains(this.#tops[stored ? 'stored' : 'operand'], spanOf(moved[limbs.length - 1]));
    return fits ? moved : this.normalize(builder, limbs);
  }

  /**
   * Gives x − qM, as x + q(R − M) mod R, where M is the modulus's multiple. The estimate q comes from x's leading
   * bits t and never exceeds x/M. It falls short by less than 1 + ε, where ε covers the lower bits, the reciprocal's
   * rounding and the rounding of M. With ε ≤ 1 the result is in [0, 2M), so one bit more than M has holds it.
   */
  protected normalize(builder: Builder, element: Node[]): Node[] {
    const { radix } = this.layout;
    const { precision, topBits } = this.modulus;
    const limbs = this.#makeNonNegative(builder, element);
    const top = limbs.length - 1;
    const t = builder.shiftRight(limbs[top], topBits - precision);
    const overlap = 1n + (greatest(...limbs.slice(0, top).map((limb) => spanOf(limb).high)) >> BigInt(radix));
    const lower = 2n + (overlap >> BigInt(topBits - precision));
    // M's leading bits are at least 2^(precision − 1), so ε < lower/2^(precision − 1) + 5t/2^(2·precision).
    if ((lower << BigInt(precision + 1)) + 5n * spanOf(t).high > power(2 * precision)) {
      throw new BoundError('a quotient estimate may be off by two');
    }
    const q = builder.shiftRight(builder.shortProduct(t, this.modulus.reciprocal(builder)), 2 * precision);
    const columns = emptyColumns(builder, this.layout.radix);
    let carry = builder.zero;
    return limbs.map((limb, i) => {
      columns.add(i, limb);
      columns.addProduct(i, q, this.modulus.complement(builder, i));
      const column = builder.add(columns.take(i), carry);
      carry = builder.shiftRight(column, radix);
      return builder.lowBits(column, i < top ? radix : topBits + 1);
    });
  }

  /** A small constant is not small in this form. */
  scaleAdd(builder: Builder, small: bigint, a: Node[], b: Node[]): Node[] {
    if (!this.modulus.p) throw new Error('a constant needs a constant modulus');
    const constant = toLimbs(modulo(small << BigInt(this.montgomeryBits), this.modulus.p), this.offsets);
    const limbs = constant.map((limb) => builder.constant(limb));
    return builder.byLimb('add', this.product(builder, a, limbs), b);
  }
}
