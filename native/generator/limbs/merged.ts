/**
 * Finds independent products in a planned formula, and makes them three at a time, as split.ts describes. This serves
 * the fields of scalar wasm that are too small to split one product.
 */

import type { Value } from '../formulas/program.ts';
import { times } from '../integers.ts';
import { remembered } from '../remembered.ts';
import { Builder } from './builder.ts';
import { isProduct, type LimbField, type Merging, type Step } from './field.ts';
import { analyse, type Bound, boundContains, type Routine } from './routine.ts';
import { type Factors, threeProducts } from './split.ts';

/** A group is one step, or three products with their squares first. */
type Group = readonly Step[];

/** These are relative times in V8. */
const COST = { square: 16, multiply: 20, three: 49, threeWithSquares: 40 };

const isSquare = ({ value }: Step): boolean => value.op === 'square';

/** Unless both lanes take a square, a square is made like any other product. */
const hasSquaresInLanes = ({ squares }: Merging, three: Group): boolean => squares && isSquare(three[1]);

function costOf(merging: Merging, group: Group): number {
  if (group.length === 1) return isSquare(group[0]) ? COST.square : COST.multiply;
  return hasSquaresInLanes(merging, group) ? COST.threeWithSquares : COST.three;
}

const threesOf = (steps: readonly Step[]): Group[] =>
  steps.flatMap((a, i) => steps.slice(i + 1).flatMap((b, j) => steps.slice(i + j + 2).map((c) => [a, b, c])));

/** Tries every order of the products. Any other step goes as soon as it can, since that only makes more of them ready. */
function cheapestOrder(merging: Merging, steps: readonly Step[]): readonly Group[] {
  type Order = { readonly groups: readonly Group[]; readonly cost: number };
  const known = new Map<string, Order>([['', { groups: [], cost: 0 }]]);
  const orderOf = (left: readonly Step[]): Order =>
    remembered(known, String(left.map((step) => steps.indexOf(step))), () => search(left));
  const search = (left: readonly Step[]): Order => {
    const ready = left.filter(({ inputs }, i) => !left.slice(0, i).some(({ value }) => inputs.includes(value)));
    const sum = ready.find((step) => !isProduct(step));
    const squaresFirst = [...ready.filter(isSquare), ...ready.filter((step) => !isSquare(step))];
    const choices = sum ? [[sum]] : [...threesOf(squaresFirst), ...ready.map((step) => [step])];
    const orders = choices.map((group): Order => {
      const rest = orderOf(left.filter((step) => !group.includes(step)));
      return { groups: [group, ...rest.groups], cost: costOf(merging, group) + rest.cost };
    });
    return orders.reduce((a, b) => (b.cost < a.cost ? b : a));
  };
  return orderOf(steps).groups;
}

/** This keeps each field's routines, by how many squares they have. */
const routines = new WeakMap<LimbField, Routine[]>();

/** The routine has three results. Its first `squares` products take one input each, and the others take two. */
function routineOf(field: LimbField, merging: Merging, squares: number): Routine {
  const known = remembered(routines, field, (): Routine[] => []);
  const bounds = times(6 - squares, () => field.bounds.factor);
  known[squares] ??= Builder.routine(field.machine, bounds, (builder, inputs) => {
    const factors = (i: number): Factors =>
      i < squares ? [inputs[i], inputs[i]] : [inputs[2 * i - squares], inputs[2 * i - squares + 1]];
    const products = threeProducts(builder, factors(0), factors(1), factors(2));
    return products.flatMap((columns) => merging.fromColumns(builder, columns));
  });
  return known[squares];
}

/** `boundsOf` gives the bounds that the plan found. Each merged step is analysed again, and must keep within those. */
export function mergeProducts(
  field: LimbField,
  steps: Step[],
  boundsOf: (step: Step) => { readonly inputs: readonly Bound[]; readonly result: Bound },
): Step[] {
  const { merging } = field;
  if (!merging) return steps;
  return cheapestOrder(merging, steps).map((group): Step => {
    if (group.length === 1) return group[0];
    const squares = hasSquaresInLanes(merging, group) ? 2 : 0;
    const operands = <T>(of: (step: Step) => readonly T[]): T[] =>
      group.map(of).flatMap(([a, b = a], i) => (i < squares ? [a] : [a, b]));
    const routine = routineOf(field, merging, squares);
    const inputBounds = operands((step) => boundsOf(step).inputs);
    const promised = group.flatMap((step) => boundsOf(step).result);
    if (!boundContains(promised, analyse(routine, inputBounds))) throw new Error('merged products pass their bounds');
    const [value, ...others] = group.map((step) => step.value);
    return { value, others, inputs: operands<Value>((step) => step.inputs), routine, carries: false };
  });
}
