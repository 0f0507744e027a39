/** What a field in unsaturated limbs offers to the planner. */
import type { Grade } from '../formulas/program.ts';
import type { Task } from '../formulas/schedule.ts';
import { divideDown, divideUp, greatest, times } from '../integers.ts';
import { attempt, BoundError, hull } from '../interval.ts';
import { Representation } from '../representation.ts';
import { Builder } from './builder.ts';
import { type Bound, boundContains, laneOf, type Machine, type Node, type Routine } from './routine.ts';

/** What merged.ts needs of a field. */
export interface Merging {
  /** Whether two squares in the lanes get a routine of their own. */
  readonly squares: boolean;
  /** Finishes a product from the plain sums of its limbs' products. */
  fromColumns(builder: Builder, columns: Node[]): Node[];
}

export abstract class LimbField extends Representation {
  abstract readonly machine: Machine;
  abstract readonly bounds: Readonly<Record<Grade, Bound>>;
  abstract readonly routines: Readonly<Record<'multiply' | 'square' | 'normalize', Routine>>;
  /** A modulus that is data has a reciprocal, of this many of its leading bits. */
  precision?: number;
  /** Whether a product is left uncarried, since a sum that follows it would need a carry anyway. */
  loose = false;
  /** A field has this if its formulas make their products three at a time. */
  merging?: Merging;

  /** If `a` and `b` are one array, this is a square. */
  protected abstract product(builder: Builder, a: Node[], b: Node[]): Node[];
  /** Takes a reduced element to non-negative limbs that do not overlap, worth less than 2p if p has all the bits. */
  protected abstract normalize(builder: Builder, element: Node[]): Node[];
  /** Adds a multiple of p that makes the limbs of a sum non-negative or, on a signed machine, small. */
  abstract settle(builder: Builder, limbs: Node[]): Node[];
  /** Shortens settled limbs: enough for a reduced element if `stored`, and otherwise for an operand. */
  abstract carry(builder: Builder, limbs: Node[], stored: boolean): Node[];
  abstract modulusLimbs(builder: Builder): Node[];
  abstract scaleAdd(builder: Builder, small: bigint, a: Node[], b: Node[]): Node[];

  /** Builds the product and the square for operands within this bound. */
  protected productsOf(operand: Bound): Routine[] {
    return [
      Builder.routine(this.machine, [operand, operand], (builder, [a, b]) => this.product(builder, a, b)),
      Builder.routine(this.machine, [operand], (builder, [a]) => this.product(builder, a, a)),
    ];
  }

  /** A constructor ends with this. It throws a BoundError unless the field's bounds close. */
  protected routinesFor(operand: Bound): LimbField['routines'] {
    const { reduced } = this.bounds;
    const [multiply, square] = this.productsOf(operand);
    const normalize = Builder.routine(this.machine, [reduced], (builder, [a]) => this.normalize(builder, a));
    if (!this.loose && ![multiply, square].every(({ bound }) => boundContains(reduced, bound)))
      throw new BoundError('a product of factors is not reduced');
    return { multiply, square, normalize };
  }

  /** Gives a bound on the settled sums and differences of two elements within `of`. */
  protected sumsOf(of: Bound, ops: readonly ('add' | 'subtract')[] = ['add', 'subtract']): Bound {
    const routines = ops.map((op) =>
      Builder.routine(this.machine, [of, of], (builder, [a, b]) => this.settle(builder, builder.byLimb(op, a, b))),
    );
    return union(...routines.map(({ bound }) => bound));
  }
}

export const union = (...all: Bound[]): Bound => all[0].map((_, i) => [hull(...all.flatMap((each) => each[i]))]);

/** In each lane, adds the multiple of `modulus` that centres the limbs on zero, or the least that leaves none negative. */
export function addMultiple(builder: Builder, limbs: Node[], modulus: readonly bigint[], centre: boolean): Node[] {
  const top = limbs.length - 1;
  const multiples = times(Math.max(...limbs.map((limb) => limb.range.length)), (lane) => {
    const ranges = limbs.map((limb) => laneOf(limb.range, lane));
    if (!centre) return greatest(0n, ...ranges.map(({ low }, i) => divideUp(-low, modulus[i])));
    // A lone element, in [0, p], is left where it is.
    return -divideDown(4n * (ranges[top].low + ranges[top].high) + 3n * modulus[top], 8n * modulus[top]);
  });
  return limbs.map((limb, i) =>
    builder.add(
      limb,
      limb.wide && multiples[0] > 0n
        ? builder.apply('multiplyWide', builder.constant(multiples[0]), builder.constant(modulus[i]))
        : builder.constant(...multiples.map((k) => k * modulus[i])),
    ),
  );
}

/** Builds the field of the first layout whose bounds close. */
export function firstThatCloses<Layout>(layouts: readonly Layout[], build: (layout: Layout) => LimbField): LimbField {
  let reason = 'there is none to try';
  for (const layout of layouts) {
    const field = attempt(() => build(layout));
    if (field instanceof LimbField) return field;
    reason = field.message;
  }
  throw new BoundError(`no limb layout closes its bounds: ${reason}`);
}

/** One value of a formula, with the routine that computes it. */
export interface Step extends Task {
  readonly routine: Routine;
  /** Whether the step spends a carry that the bounds demanded. */
  readonly carries: boolean;
}

export const isProduct = ({ value: { op }, carries }: Step): boolean =>
  !carries && (op === 'multiply' || op === 'square');
