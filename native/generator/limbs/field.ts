/** What a field in unsaturated limbs offers to the planner. */
import type { Grade } from '../formulas/program.ts';
import type { Task } from '../formulas/schedule.ts';
import { BoundError } from '../interval.ts';
import type { Builder } from './builder.ts';
import type { Bound, Machine, Node, Routine } from './routine.ts';

/** What merged.ts needs of a field. */
export interface Merging {
  /** Whether two squares in the lanes get a routine of their own. */
  readonly squares: boolean;
  /** Finishes a product from the plain sums of its limbs' products. */
  fromColumns(builder: Builder, columns: Node[]): Node[];
}

export interface LimbField {
  readonly description: string;
  readonly machine: Machine;
  /** The weight of each limb, as a bit position. */
  readonly offsets: readonly number[];
  /** An element x is stored as x·2^montgomeryBits. */
  readonly montgomeryBits: number;
  readonly bounds: Readonly<Record<Grade, Bound>>;
  /** The leading bits of the modulus that its reciprocal is of, where the data has one. */
  readonly precision?: number;
  /** Whether a product is left uncarried, since a sum that follows it would need a carry anyway. */
  readonly loose?: boolean;
  /** A field has this if its formulas make their products three at a time. */
  readonly merging?: Merging;
  readonly multiply: Routine;
  readonly square: Routine;
  /** From a reduced element to non-negative limbs that do not overlap, worth less than 2p if p has all the bits. */
  readonly normalize: Routine;
  /** The words that `datum` nodes read, for this modulus. Empty if the code has the modulus built in. */
  data(modulus: bigint): bigint[];
  /** Adds a multiple of p that makes the limbs of a sum non-negative or, on a signed machine, small. */
  settle(builder: Builder, limbs: Node[]): Node[];
  /** Shortens settled limbs: enough for a reduced element if `stored`, and otherwise for an operand. */
  carry(builder: Builder, limbs: Node[], stored: boolean): Node[];
  modulusLimbs(builder: Builder): Node[];
  scaleAdd(builder: Builder, small: bigint, a: Node[], b: Node[]): Node[];
}

/** The first layout whose bounds close. */
export function firstThatCloses<Layout>(layouts: readonly Layout[], build: (layout: Layout) => LimbField): LimbField {
  let reason = 'there is none to try';
  for (const layout of layouts) {
    try {
      return build(layout);
    } catch (error) {
      if (!(error instanceof BoundError)) throw error;
      reason = error.message;
    }
  }
  throw new BoundError(`no limb layout closes its bounds: ${reason}`);
}

/** One value of a formula, with the routine that computes it. */
export interface Step extends Task {
  readonly routine: Routine;
  /** Whether the step spends a carry that the bounds demanded. */
  readonly carries: boolean;
}
