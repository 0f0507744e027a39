/** Sums of limb products, column by column, in the instructions that a machine has. */
import { times } from '../integers.ts';
import type { Builder } from './builder.ts';
import type { Node } from './routine.ts';

/** left·right·2^shift. `row` is the position of `left` in its element. */
export interface Term {
  readonly row: number;
  readonly left: Node;
  readonly right: Node;
  readonly shift: number;
}

/** The pairs (i, j) of limbs to multiply. A square takes each mixed pair once, doubled. */
export const limbPairs = (limbs: number, square: boolean): { i: number; j: number; doubled: number }[] =>
  times(limbs, (i) => times(limbs, (j) => ({ i, j, doubled: Number(square && i !== j) })))
    .flat()
    .filter(({ i, j }) => !square || i <= j);

/** `rows` is the element that the terms' left operands come from. */
export function sumOfTerms(builder: Builder, terms: readonly Term[], rows: readonly Node[]): Node {
  const { multiplier } = builder.machine;
  if (multiplier === 'madd52') throw new Error('52-bit products span two columns: use SplitColumns');
  const products =
    multiplier === 'dot16'
      ? dotProducts(builder, terms, rows)
      : terms.map(({ left, right, shift }) => builder.apply(multiplier, builder.shiftLeft(left, shift), right));
  return products.reduce((sum, term) => builder.add(sum, term), builder.zero);
}

/** Two terms at once. Rows are always paired as (0, 1), (2, 3), ..., so that all columns share those pairs. */
function dotProducts(builder: Builder, terms: readonly Term[], rows: readonly Node[]): Node[] {
  return [...new Set(terms.map((term) => term.row & ~1))].map((row) => {
    const both = [row, row + 1].map((r) => terms.find((term) => term.row === r));
    const rights = both.map((term) => (term ? builder.shiftLeft(term.right, term.shift) : builder.zero));
    const lefts = builder.apply('pair16', rows[row], rows[row + 1] ?? builder.zero);
    return builder.apply('dot16', lefts, builder.apply('pair16', ...rights));
  });
}

/**
 * Columns for IFMA, which gives the two 52-bit halves of a product separately. An operand cannot be doubled
 * beforehand without passing 52 bits, so each column keeps one accumulator for each power of two.
 */
export class SplitColumns {
  readonly #accumulators: Node[][] = [];

  constructor(
    readonly builder: Builder,
    readonly radix: number,
  ) {}

  #accumulate(column: number, shift: number, next: (sum: Node) => Node): void {
    this.#accumulators[column] ??= [];
    this.#accumulators[column][shift] = next(this.#accumulators[column][shift] ?? this.builder.zero);
  }

  add(column: number, value: Node): void {
    this.#accumulate(column, 0, (sum) => this.builder.add(sum, value));
  }

  addProduct(column: number, a: Node, b: Node, shift = 0): void {
    this.#accumulate(column, shift, (sum) => this.builder.apply('madd52Low', sum, a, b));
    this.#accumulate(column + 1, shift + 52 - this.radix, (sum) => this.builder.apply('madd52High', sum, a, b));
  }

  /** The column's sum so far; the column starts again from zero. */
  take(column: number): Node {
    const { builder } = this;
    const parts = this.#accumulators[column] ?? [];
    this.#accumulators[column] = [];
    return parts.reduce((sum, part, shift) => builder.add(sum, builder.shiftLeft(part, shift)), builder.zero);
  }
}
