/**
 * Fields whose elements are two halves of equal limbs, with a product made from products of halves: 2^448 − 2^224 − 1
 * and F_p². A `Halves` says what differs between them. Carries, bounds and normalising are the same for both.
 */
import { fromLimbs, greatest, power, times, toLimbs } from '../integers.ts';
import { BoundError, between, contains, type Interval } from '../interval.ts';
import { type Builder, spanOf } from './builder.ts';
import { emptyColumns, limbPairs } from './columns.ts';
import { addMultiple, firstThatCloses, LimbField, union } from './field.ts';
import type { Machine, Node } from './routine.ts';

/** Where a carry goes: into each of these limbs, times its factor. */
export type Destination = readonly (readonly [limb: number, factor: bigint])[];

export interface Halves {
  readonly description: string;
  readonly p: bigint;
  /** A half has `halfBits` bits, in limbs of `radix` bits but for a shorter last one. */
  readonly halfBits: number;
  readonly radix: number;
  readonly offsets: readonly number[];
  /** The limbs that together stand for one integer mod p: all of them, or each half. */
  readonly residues: readonly (readonly number[])[];
  /** The carries out of the low half and the high half go to these places. */
  readonly wraps: readonly [Destination, Destination];
  /** Gives a·b as one sum for each limb, of any sign and size. */
  columns(builder: Builder, a: Node[], b: Node[], field: HalvesField): Node[];
}

/** Gives the 2n columns of a sum of products of n limbs by n. A pair of one array is a square. */
export function productColumns(builder: Builder, radix: number, ...products: [Node[], Node[]][]): Node[] {
  const length = products[0][0].length;
  const columns = emptyColumns(builder, radix);
  for (const [a, b] of products) {
    // These limbs are far below IFMA's 52 bits, so even there an operand can be doubled.
    for (const { i, j, doubled } of limbPairs(length, a === b))
      columns.addProduct(i + j, builder.shiftLeft(a[i], doubled), b[j]);
  }
  return times(2 * length, (k) => columns.take(k));
}

/** Gives the sum of each node times its integer, scaling once for each size of integer. The first is positive. */
export function combine(builder: Builder, ...terms: (readonly [factor: bigint, node: Node])[]): Node {
  const live = terms.filter(([factor, node]) => factor !== 0n && node !== builder.zero);
  const sizeOf = (factor: bigint): bigint => greatest(factor, -factor);
  return [...new Set(live.map(([factor]) => sizeOf(factor)))].reduce((total, size) => {
    const sum = live
      .filter(([factor]) => sizeOf(factor) === size)
      .reduce(
        (part, [factor, node]) => (factor > 0n ? builder.add(part, node) : builder.apply('subtract', part, node)),
        builder.zero,
      );
    return builder.add(total, size === 1n ? sum : builder.scale(sum, size));
  }, builder.zero);
}

/** The product is built for the largest operands that close: a multiple of any sum or difference, or else sums alone. */
export const halvesField = (shape: Halves, machine: Machine): LimbField =>
  firstThatCloses([8n, 4n, 2n, 1n, 0n], (headroom) => new HalvesField(shape, machine, headroom));

export class HalvesField extends LimbField {
  readonly bounds: LimbField['bounds'];
  readonly routines: LimbField['routines'];
  readonly #half: number;

  constructor(
    readonly shape: Halves,
    readonly machine: Machine,
    headroom: bigint,
  ) {
    const { offsets, halfBits } = shape;
    const radix = ((2 * halfBits) / offsets.length).toFixed(1);
    super(`${shape.description} in ${offsets.length} limbs of ${radix} bits`, offsets);
    this.#half = offsets.length / 2;

    const reduced = offsets.map((_, k) => [this.#reducedLimb(k)]);
    const factor = union(reduced, this.sumsOf(reduced, headroom > 0n ? ['add', 'subtract'] : ['add']));
    const scale = greatest(1n, headroom);
    const operand = factor.map(([{ low, high }]) => [between(scale * low, scale * high)]);
    this.bounds = { reduced, factor };
    this.routines = this.routinesFor(operand);
  }

  protected product(builder: Builder, a: Node[], b: Node[]): Node[] {
    const columns = this.shape.columns(builder, a, b, this);
    return this.#carryColumns(builder, this.machine.signed ? columns : this.#addMultiple(builder, columns, false));
  }

  #width(limb: number): number {
    const { halfBits, radix } = this.shape;
    return Math.min(radix, halfBits - (limb % this.#half) * radix);
  }

  /** A reduced limb may stray a little outside its bits, which lets a chain of carries stop early. */
  #reducedLimb(limb: number): Interval {
    const slack = power(this.#width(limb) - 5);
    return between(this.machine.signed ? -slack : 0n, power(this.#width(limb)) + slack);
  }

  /** For IFMA, this adds to each column's low 52 bits the high bits of the column below. */
  join(builder: Builder, lows: Node[], highs: Node[]): Node[] {
    const columns = [...lows];
    for (const [k, high] of highs.entries()) {
      this.#send(builder, columns, builder.shiftLeft(high, 52 - this.#width(k)), this.#destination(k));
    }
    return columns;
  }

  #send(builder: Builder, limbs: Node[], carry: Node, to: Destination): void {
    for (const [limb, factor] of to) limbs[limb] = builder.add(limbs[limb], combine(builder, [factor, carry]));
  }

  #destination(limb: number): Destination {
    return (limb + 1) % this.#half === 0 ? this.shape.wraps[(limb + 1) / this.#half - 1] : [[limb + 1, 1n]];
  }

  /** Carries these limbs at once: each keeps its low bits and passes on the rest. */
  #carryFrom(builder: Builder, limbs: Node[], sources: readonly number[]): void {
    const carries = sources.map((k) => builder.shiftRight(limbs[k], this.#width(k)));
    for (const k of sources) limbs[k] = builder.lowBits(limbs[k], this.#width(k));
    for (const [i, k] of sources.entries()) this.#send(builder, limbs, carries[i], this.#destination(k));
  }

  /** One chain in each half, until it dies out. IFMA's columns are short enough for a single pass over all limbs. */
  #carryColumns(builder: Builder, columns: Node[]): Node[] {
    if (this.machine.multiplier === 'madd52') return this.carry(builder, columns);
    const half = this.#half;
    const isShort = (limb: number): boolean =>
      !columns[limb].wide && contains(this.#reducedLimb(limb), spanOf(columns[limb]));
    for (let k = 0; k < half; k++) this.#carryFrom(builder, columns, [k, half + k]);
    for (let k = 0; k < half - 1; k++) {
      const long = [k, half + k].filter((limb) => !isShort(limb));
      this.#carryFrom(builder, columns, long);
    }
    return columns;
  }

  carry(builder: Builder, element: Node[]): Node[] {
    const limbs = [...element];
    this.#carryFrom(builder, limbs, [...limbs.keys()]);
    return limbs;
  }

  #offsetsOf(residue: readonly number[]): number[] {
    return residue.map((k) => this.offsets[k] - this.offsets[residue[0]]);
  }

  modulusLimbs(builder: Builder): Node[] {
    const { p, residues } = this.shape;
    return residues.flatMap((residue) => toLimbs(p, this.#offsetsOf(residue)).map((limb) => builder.constant(limb)));
  }

  settle(builder: Builder, limbs: Node[]): Node[] {
    return this.#addMultiple(builder, limbs, this.machine.signed);
  }

  #addMultiple(builder: Builder, element: Node[], centre: boolean): Node[] {
    return this.shape.residues.flatMap((residue) => {
      const limbs = residue.map((k) => element[k]);
      return addMultiple(builder, limbs, toLimbs(this.shape.p, this.#offsetsOf(residue)), centre);
    });
  }

  scaleAdd(builder: Builder, small: bigint, a: Node[], b: Node[]): Node[] {
    if (this.machine.multiplier !== 'madd52') {
      return this.#carryColumns(
        builder,
        a.map((limb, i) => builder.add(builder.scale(limb, small), b[i])),
      );
    }
    const factor = builder.constant(small);
    const lows = a.map((limb, i) => builder.apply('madd52Low', b[i], limb, factor));
    const highs = a.map((limb) => builder.apply('madd52High', builder.zero, limb, factor));
    return this.carry(builder, this.join(builder, lows, highs));
  }

  protected normalize(builder: Builder, element: Node[]): Node[] {
    const limbs = this.#addMultiple(builder, element, false);
    for (const residue of this.shape.residues) {
      for (const k of [...residue.slice(-1), ...residue.slice(0, -1)]) this.#carryFrom(builder, limbs, [k]);
      const highest = residue.map((k) => spanOf(limbs[k]).high);
      if (fromLimbs(highest, this.#offsetsOf(residue)) >= 2n * this.shape.p)
        throw new BoundError('an element does not come below 2p');
    }
    return limbs;
  }
}
