/** A published table, with what to time here for each of its lines. */
import type { Use } from '../uses.ts';

export interface Timing {
  readonly curve: string;
  readonly use: Use;
  /** A request's `method`, in the build that has the methods kept for comparison. */
  readonly method?: number;
}

/** One for each of the table's machines, with null where the paper has none. */
export type Published = readonly (number | null)[];

export interface Line {
  readonly label: string;
  readonly published?: Published;
  /** The line is the sum of these. With none it has no counterpart here, and `note` says why. */
  readonly timings: readonly Timing[];
  /** The one kernel that answers to the line, where it is about an instruction set. */
  readonly kernel?: string;
  readonly note?: string;
}

export interface Comparison {
  /** Two labels. The ratio is the first one's time divided by the second's. */
  readonly of: readonly [string, string];
  /** What the paper's text says, by machine: a factor, or the share of the longer time that the shorter saves. */
  readonly printed?: readonly (string | null)[];
}

export interface Table {
  readonly name: string;
  readonly title: string;
  readonly unit: string;
  /** The published figures are operations in a fixed time, so more is faster. */
  readonly isRate?: true;
  /** Each one's description, by its column's heading. */
  readonly machines: Readonly<Record<string, string>>;
  readonly notes: readonly string[];
  readonly lines: readonly Line[];
  readonly comparisons: readonly Comparison[];
}

export const unmatched = (label: string, published: Published, note: string): Line => ({
  label,
  published,
  timings: [],
  note,
});

export function lineOf({ name, lines }: Table, label: string): Line {
  const line = lines.find((each) => each.label === label);
  if (!line) throw new Error(`${name} has no line "${label}"`);
  return line;
}

export function publishedRatios(table: Table, { of }: Comparison): Published {
  const [first, second] = of.map((label) => lineOf(table, label).published);
  return Object.keys(table.machines).map((_, i) => {
    const [a, b] = [first?.[i], second?.[i]];
    if (!a || !b) return null;
    return table.isRate ? b / a : a / b;
  });
}
