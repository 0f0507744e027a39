/** Lowers a formula to routines over one field, carrying only where a bound would not close otherwise. */
import { normalize } from '../formulas/field.ts';
import type { Formula, Value } from '../formulas/program.ts';
import { type Schedule, schedule } from '../formulas/schedule.ts';
import { attempt, BoundError } from '../interval.ts';
import { remembered } from '../remembered.ts';
import { Builder } from './builder.ts';
import type { LimbField, Step } from './field.ts';
import { mergeProducts } from './merged.ts';
import { analyse, type Bound, boundContains, type Node, type Routine } from './routine.ts';

export interface Plan extends Schedule {
  readonly formula: Formula;
  readonly steps: readonly Step[];
}

const MOVES: readonly Value['op'][] = ['select', 'shuffle'];
const LINEAR: readonly Value['op'][] = [...MOVES, 'add', 'subtract', 'negate', 'half', 'signs'];
const ATTEMPTS_KEPT = 4;

/** A bound did not close. Carrying one of `suspects` might help. */
interface Failure {
  readonly suspects: readonly Value[];
  readonly reason: string;
  /** How many values and results had passed. */
  readonly reached: number;
}

/** Attempts share most of their steps. */
type KnownSteps = Map<string, Routine>;

/** The field has a routine of its own for this formula. */
function planNormalize(field: LimbField): Plan {
  const [{ value }] = normalize.results;
  const steps = [{ value, inputs: [value], routine: field.routines.normalize, carries: true }];
  return { formula: normalize, steps, ...schedule(normalize, steps) };
}

export function plan(formula: Formula, field: LimbField): Plan {
  if (formula === normalize) return planNormalize(field);
  // One more carry in each round, keeping the attempts that got furthest.
  let attempts: Value[][] = [[]];
  let reason = '';
  const known: KnownSteps = new Map();
  while (attempts.length > 0) {
    const failures: (Failure & { carried: Value[] })[] = [];
    for (const carried of attempts) {
      const outcome = lower(formula, field, carried, known);
      if (Array.isArray(outcome)) return { formula, steps: outcome, ...schedule(formula, outcome) };
      failures.push({ ...outcome, carried });
    }
    failures.sort((a, b) => b.reached - a.reached);
    reason = failures[0].reason;
    const next = failures.slice(0, ATTEMPTS_KEPT).flatMap(({ suspects, carried }) =>
      suspects
        .flatMap(withSources)
        .filter((suspect) => !carried.includes(suspect))
        .map((suspect) => formula.values.filter((value) => value === suspect || carried.includes(value))),
    );
    attempts = [
      ...new Map(next.map((set) => [String(set.map((value) => formula.values.indexOf(value))), set])).values(),
    ];
  }
  throw new BoundError(`${formula.name} does not close its bounds on ${field.description}: ${reason}`);
}

/** A value that only moves others is as well served by carrying those. */
const withSources = (value: Value): Value[] =>
  MOVES.includes(value.op) ? [...value.operands.flatMap(withSources), value] : [value];

function lower(formula: Formula, field: LimbField, carried: readonly Value[], known: KnownSteps): Step[] | Failure {
  const bounds = new Map<Value, Bound>();
  const boundsOf = (values: readonly Value[]): Bound[] => values.map((value) => bounds.get(value) as Bound);
  const boundOfProduct = (routine: Routine, operands: readonly Value[]): Bound =>
    productBound(routine, boundsOf(operands), field.loose ? undefined : field.bounds.reduced);
  const steps: Step[] = [];

  const addStep = (
    value: Value,
    inputs: readonly Value[],
    carries: boolean,
    body: (b: Builder, limbs: Node[][]) => Node[],
  ): void => {
    const indexes = [value, ...inputs].map((each) => formula.values.indexOf(each));
    const key = `${indexes} ${carries} ${boundsOf(inputs).map(nameOf)}`;
    const stored = formula.results.some((result) => result.value === value);
    const routine = remembered(known, key, () =>
      Builder.routine(field.machine, boundsOf(inputs), (builder, limbs) =>
        carries ? field.carry(builder, body(builder, limbs), stored) : body(builder, limbs),
      ),
    );
    steps.push({ value, inputs, routine, carries });
    bounds.set(value, routine.bound);
  };

  const compute = (value: Value): void => {
    const carries = carried.includes(value);
    if (LINEAR.includes(value.op)) {
      if (!carries && foldsIntoUser(formula, value)) return;
      const leavesOf = (v: Value): Value[] => (bounds.has(v) ? [v] : v.operands.flatMap(leavesOf));
      const leaves = [...new Set(leavesOf(value))];
      const onlyMoves = (v: Value): boolean =>
        leaves.includes(v) || (MOVES.includes(v.op) && v.operands.every(onlyMoves));
      addStep(value, leaves, carries, (builder, limbs) => {
        const sum = linear(builder, field, value, (v) => limbs[leaves.indexOf(v)]);
        return onlyMoves(value) ? sum : field.settle(builder, sum);
      });
      return;
    }
    if (value.op === 'load') {
      bounds.set(value, field.bounds[value.place.shape.grade]);
    } else if (value.op === 'scaleAdd') {
      addStep(value, value.operands, false, (builder, [a, b]) => field.scaleAdd(builder, value.small, a, b));
    } else {
      const routine = field.routines[value.op === 'square' ? 'square' : 'multiply'];
      bounds.set(value, boundOfProduct(routine, value.operands));
      steps.push({ value, inputs: value.operands, routine, carries: false });
    }
    if (carries) addStep(value, [value], true, (_, [limbs]) => limbs);
  };

  for (const [reached, value] of formula.values.entries()) {
    const error = attempt(() => compute(value));
    if (error) return { suspects: value.operands, reason: error.message, reached };
  }
  for (const [index, { place, value }] of formula.results.entries()) {
    if (!boundContains(field.bounds[place.shape.grade], boundsOf([value])[0])) {
      return {
        suspects: [value, ...value.operands],
        reason: `a result is not ${place.shape.grade}`,
        reached: formula.values.length + index,
      };
    }
  }
  return mergeProducts(field, steps, ({ routine, inputs }) => ({
    inputs: boundsOf(inputs),
    result: boundOfProduct(routine, inputs),
  }));
}

/** A linear value with a single, linear user is computed inside that user and never stored. */
function foldsIntoUser(formula: Formula, value: Value): boolean {
  const users = formula.values.filter((user) => user.operands.includes(value));
  return (
    users.length === 1 && LINEAR.includes(users[0].op) && !formula.results.some((result) => result.value === value)
  );
}

function linear(
  builder: Builder,
  field: LimbField,
  value: Value,
  stored: (value: Value) => Node[] | undefined,
): Node[] {
  const known = stored(value);
  if (known) return known;
  const operands = value.operands.map((operand) => linear(builder, field, operand, stored));
  const byLimb = (make: (limbs: Node[]) => Node): Node[] =>
    field.offsets.map((_, i) => make(operands.map((operand) => operand[i])));
  switch (value.op) {
    case 'add':
    case 'subtract':
    case 'select':
      return builder.byLimb(value.op, operands[0], operands[1]);
    case 'negate':
      return byLimb(([limb]) => builder.apply('subtract', builder.zero, limb));
    case 'half':
      return halve(builder, field, field.settle(builder, operands[0]));
    case 'shuffle':
    case 'signs':
      return byLimb((limbs) => builder.permute(value.op, value.lanes, limbs));
    default:
      throw new Error(`${value.op} is not linear`);
  }
}

/** Adds p to an odd value, and gives each limb's lowest bit to the limb below. */
function halve(builder: Builder, field: LimbField, limbs: Node[]): Node[] {
  const odd = builder.apply('mask', builder.lowBits(limbs[0], 1));
  const even = field
    .modulusLimbs(builder)
    .map((limb, i) => (limb === builder.zero ? limbs[i] : builder.add(limbs[i], builder.apply('gate', odd, limb))));
  return even.map((limb, i) => {
    const width = field.offsets[i + 1] - field.offsets[i];
    const given = i + 1 < even.length ? builder.shiftLeft(builder.lowBits(even[i + 1], 1), width - 1) : builder.zero;
    return builder.add(builder.shiftRight(limb, 1), given);
  });
}

const boundNames = new WeakMap<Bound, number>();
const namesByText = new Map<string, number>();

/** Gives a number that equal bounds share. */
const nameOf = (bound: Bound): number =>
  remembered(boundNames, bound, () => {
    const text = bound.map((range) => range.map(({ low, high }) => `${low}:${high}`)).join(';');
    return remembered(namesByText, text, () => namesByText.size);
  });

const analyses = new WeakMap<Routine, Map<string, Bound | BoundError>>();

/** All products share one routine, which is analysed again for the operands of each. */
function productBound(routine: Routine, operands: readonly Bound[], reduced: Bound | undefined): Bound {
  const cache = remembered(analyses, routine, () => new Map<string, Bound | BoundError>());
  const outcome = remembered(cache, String(operands.map(nameOf)), () => attempt(() => analyse(routine, operands)));
  if (outcome instanceof BoundError) throw outcome;
  if (reduced && !boundContains(reduced, outcome)) throw new BoundError('a product is not reduced');
  return outcome;
}
