/**
 * A product modulo 2^span − fold that folds and carries each column as soon as it is summed, so that no column waits in
 * memory. The top limb's column goes first. Its carry then joins the high columns, and the last carry is short.
 */
import { bitLength, power, times } from '../integers.ts';
import { BoundError } from '../interval.ts';
import type { Builder } from './builder.ts';
import { limbPairs } from './columns.ts';
import type { Machine, Node } from './routine.ts';

/** A layout works modulo the multiple 2^span − fold of p, where its limbs cover `span` bits. */
export class Layout {
  readonly fold: bigint;

  /** `foldFirst` says whether an operand is multiplied by the fold, or the high columns are, once carried. */
  constructor(
    p: bigint,
    readonly limbs: number,
    readonly span: number,
    readonly foldFirst: boolean,
  ) {
    this.fold = power(span) - (p << BigInt(span - bitLength(p)));
  }

  /** Gives the weight of a column, as a bit position. */
  offset = (column: number): number => Math.ceil((column * this.span) / this.limbs);
  width = (column: number): number => this.offset(column + 1) - this.offset(column);
}

/** Whether a fold is too long for a multiplier of 32 bits, or for a product that leaves room in a column. */
export const isLongFold = (machine: Machine, fold: bigint): boolean =>
  fold >= power(32) && ['multiply', 'multiply32'].includes(machine.multiplier);

/** Gives value·fold, as what it adds to a column of this width and, for a long fold, to the next. */
export function timesFold(builder: Builder, value: Node, fold: bigint, width: number): Node[] {
  const digits = isLongFold(builder.machine, fold) ? [fold % power(width), fold / power(width)] : [fold];
  return digits.map((digit) => builder.scale(value, digit));
}

export function streamedProduct(builder: Builder, layout: Layout, a: Node[], b: Node[]): Node[] {
  const { limbs, fold, foldFirst, offset } = layout;
  if (isLongFold(builder.machine, fold) && foldFirst) throw new BoundError('a folded limb does not fit a word');
  const columns = times(2 * limbs, (): Node[] => []);
  // The first and the top limb of an operand come last out of the product before.
  const lateness = ({ i, j }: { i: number; j: number }): number => Math.max(i || limbs, j || limbs);
  for (const { i, j, doubled } of limbPairs(limbs, a === b).sort((x, y) => lateness(x) - lateness(y))) {
    const shift = doubled + offset(i) + offset(j) - offset(i + j);
    const isFolded = foldFirst && i + j >= limbs;
    // Four times a limb would not fit 32 bits, so each operand takes half of that shift.
    const left = builder.shiftLeft(a[i], isFolded ? shift : shift >> 1);
    const right = isFolded ? builder.scale(b[j], fold) : builder.shiftLeft(b[j], (shift + 1) >> 1);
    columns[isFolded ? i + j - limbs : i + j].push(builder.shortProduct(left, right));
  }
  return foldAndCarry(builder, layout, columns);
}

/** Takes each column's addends. They are summed in this order, which should put last those that are ready last. */
export function foldAndCarry(builder: Builder, { limbs, fold, width }: Layout, columns: Node[][]): Node[] {
  const isLong = isLongFold(builder.machine, fold);
  const top = limbs - 1;
  const carries = columns.map(() => builder.zero);

  // Wasm's engines choose their own registers, and do best with each value computed just before its use.
  const inTurn = (value: Node): Node => (builder.machine.multiplier === 'multiply' ? value : builder.next(value));
  const take = (k: number): Node => {
    const sum = [...columns[k], carries[k]].reduce((x, y) => builder.add(x, y));
    [columns[k], carries[k]] = [[], builder.zero];
    return sum;
  };
  /** Leaves a digit in column k, and passes the rest on. */
  const carry = (k: number): void => {
    const sum = take(k);
    columns[k] = [inTurn(builder.lowBits(sum, width(k)))];
    carries[k + 1] = builder.add(carries[k + 1], inTurn(builder.shiftRight(sum, width(k))));
  };
  /** Moves a high column down. One that holds only a carry is short enough as it is. */
  const foldDown = (k: number): void => {
    if (columns[limbs + k].length > 0) carry(limbs + k);
    const digit = take(limbs + k);
    if (digit === builder.zero) return;
    for (const [i, part] of timesFold(builder, digit, fold, width(k)).entries()) columns[k + i].push(part);
  };

  // A long fold reaches two columns, so the highest would spill past the top limb if they waited.
  if (isLong) for (const k of [top - 1, top]) foldDown(k);
  carry(top);
  for (let k = 0; k < limbs; k++) {
    foldDown(k);
    carry(k);
  }
  foldDown(0);
  return times(limbs, take);
}
