/** Sums of limb products, column by column, in the instructions that a machine has. */
import { times } from '../integers.ts';
import type { Builder } from './builder.ts';
import type { Node } from './routine.ts';

/** A term is left·right·2^shift. `row` is the position of `left` in its element. */
export interface Term {
  readonly row: number;
  readonly left: Node;
  readonly right: Node;
  readonly shift: number;
}

/** Gives the pairs (i, j) of limbs to multiply. A square takes each mixed pair once, doubled. */
export const limbPairs = (limbs: number, square: boolean): { i: number; j: number; doubled: number }[] =>
  times(limbs, (i) => times(limbs, (j) => ({ i, j, doubled: Number(square && i !== j) })))
    .flat()
    .filter(({ i, j }) => !square || i <= j);

/** Rows in one pass: their five pairs, and a window of five right-hand pairs, fit x64's sixteen registers. */
const ROWS_IN_PASS = 10;

/**
 * Columns by dot products of two terms. Rows are paired as (0, 1), (2, 3), ..., so a right-hand pair serves every
 * second column. Each pass takes a few rows and the columns of one parity, and parks its sums. Left to order this
 * itself, V8 reloads both operands of most products.
 */
export function dotColumns(builder: Builder, columns: readonly (readonly Term[])[], rows: readonly Node[]): Node[] {
  const sums = columns.map(() => builder.zero);
  for (let first = 0; first < rows.length; first += ROWS_IN_PASS) {
    for (const parity of [0, 1]) {
      for (let k = parity; k < columns.length; k += 2) {
        const terms = columns[k].filter(({ row }) => row >= first && row < first + ROWS_IN_PASS);
        const products = [...new Set(terms.map(({ row }) => row & ~1))].map((row) => {
          const both = [row, row + 1].map((r) => terms.find((term) => term.row === r));
          const rights = both.map((term) => (term ? builder.shiftLeft(term.right, term.shift) : builder.zero));
          const left = builder.apply('pair16', rows[row], rows[row + 1] ?? builder.zero);
          const right = builder.apply('pair16', ...rights);
          return builder.apply('dot16', left, builder.fetch(right, first));
        });
        if (products.length > 0)
          sums[k] = builder.apply(
            'park',
            products.reduce((sum, term) => builder.add(sum, term), sums[k]),
          );
      }
    }
  }
  return sums;
}

/**
 * Columns for IFMA, which gives the two 52-bit halves of a product separately. An operand cannot be doubled
 * beforehand without passing 52 bits, so each column keeps one sum for each power of two.
 *
 * If `chained`, each of those starts from the one above it, shifted. That saves additions, but makes a column take
 * longer, so it suits formulas that have other products to overlap.
 */
export class SplitColumns {
  /** By column and then by power of two, the steps that add to a sum. */
  readonly #steps: ((sum: Node) => Node)[][][] = [];

  constructor(
    readonly builder: Builder,
    readonly radix: number,
    readonly chained = false,
  ) {}

  #accumulate(column: number, shift: number, next: (sum: Node) => Node): void {
    this.#steps[column] ??= [];
    this.#steps[column][shift] ??= [];
    this.#steps[column][shift].push(next);
  }

  add(column: number, value: Node): void {
    this.#accumulate(column, 0, (sum) => this.builder.add(sum, value));
  }

  addProduct(column: number, a: Node, b: Node, shift = 0): void {
    if (b === this.builder.zero) return;
    this.#accumulate(column, shift, (sum) => this.builder.apply('madd52Low', sum, a, b));
    this.#accumulate(column + 1, shift + 52 - this.radix, (sum) => this.builder.apply('madd52High', sum, a, b));
  }

  /** Gives the column's sum so far. The column starts again from zero. */
  take(column: number): Node {
    const { builder } = this;
    const parts = this.#steps[column] ?? [];
    this.#steps[column] = [];
    const sumFrom = (start: Node, shift: number): Node => (parts[shift] ?? []).reduce((sum, step) => step(sum), start);
    if (!this.chained) {
      const shifted = parts.map((_, shift) => builder.shiftLeft(sumFrom(builder.zero, shift), shift));
      return shifted.reduce((sum, part) => builder.add(sum, part), builder.zero);
    }
    const shifts = times(parts.length, (shift) => shift).filter((shift) => shift === 0 || parts[shift]);
    return shifts.reduceRight(
      (sum, shift, i) => sumFrom(builder.shiftLeft(sum, (shifts[i + 1] ?? shift) - shift), shift),
      builder.zero,
    );
  }
}

/** Columns of whole products. One by a constant may be a shift, a subtraction or nothing. */
export class WholeColumns {
  readonly #sums: Node[] = [];

  constructor(readonly builder: Builder) {}

  add(column: number, value: Node): void {
    this.#sums[column] = this.builder.add(this.#sums[column] ?? this.builder.zero, value);
  }

  addProduct(column: number, a: Node, b: Node): void {
    const { builder } = this;
    const factor = b.op === 'constant' ? b.lanes[0] : undefined;
    if (factor === undefined) this.add(column, builder.multiply(a, b));
    else if (factor > 0n) this.add(column, builder.scale(a, factor));
    else if (factor < 0n) this.#sums[column] = builder.apply('subtract', this.take(column), builder.scale(a, -factor));
  }

  take(column: number): Node {
    const sum = this.#sums[column] ?? this.builder.zero;
    this.#sums[column] = this.builder.zero;
    return sum;
  }
}

export type Columns = SplitColumns | WholeColumns;

export const emptyColumns = (builder: Builder, radix: number): Columns =>
  builder.machine.multiplier === 'madd52' ? new SplitColumns(builder, radix) : new WholeColumns(builder);
