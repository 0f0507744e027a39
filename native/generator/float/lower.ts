/** Turns the ladder's formulas into programs: a call for each product, and between them a loop for all that is linear. */

import type { Formula, Place, Value } from '../formulas/program.ts';
import { remembered } from '../remembered.ts';
import { biasOf, CONSTANTS, PRODUCTS } from './field.ts';
import { emit, LIMBS, type Routine, type Stage, type Statement } from './program.ts';

/**
 * After the constants, a frame has the two elements that C writes and reads, then the state, and then temporaries.
 * Those two are the formulas' `p`. Their limbs have their biases added, so that C handles only integers.
 */
export const BIASED: number = CONSTANTS.length;
export const STATE: number = BIASED + 2 * LIMBS;

export const indexOf = ({ parameter, field }: Place): number => (parameter === 'p' ? BIASED : STATE) + LIMBS * field;

export function lower({ name, parameters, values, results }: Formula): Stage[] {
  const stages: Stage[] = [];
  /** Each value's element is at this index in the frame. */
  const stored = new Map<Value, number>(
    values.flatMap((value) => (value.op === 'load' ? [[value, indexOf(value.place)]] : [])),
  );
  let elements = parameters.s.fields.length;
  const temporary = (): number => STATE + LIMBS * elements++;

  function loop(outputs: readonly (readonly [Value, number])[]): void {
    const statements: Statement[] = [];
    const known = new Map<Value, Statement>();
    const withBias = (op: 'add' | 'subtract', limb: Statement, index: number): Statement =>
      index < STATE ? emit(statements, { op }, limb, emit(statements, { op: 'load', place: biasOf(0) })) : limb;
    const limbOf = (value: Value): Statement => remembered(known, value, () => compute(value));
    function compute(value: Value): Statement {
      const index = stored.get(value);
      if (index !== undefined) return withBias('subtract', emit(statements, { op: 'load', place: [0, index] }), index);
      const [a, b = a] = value.operands.map(limbOf);
      if (value.op === 'add' || value.op === 'subtract') return emit(statements, { op: value.op }, a, b);
      if (value.op === 'select') return emit(statements, { op: 'select' }, a, b);
      if (value.op === 'shuffle') return emit(statements, { op: 'shuffle', lanes: value.lanes }, a, b);
      if (value.op !== 'signs') throw new Error(`${name} needs a ${value.op} that floating point does not have there`);
      return emit(statements, { op: 'multiply' }, a, emit(statements, { op: 'constant', lanes: value.lanes }));
    }
    const limbs = outputs.map(([value, index]) => withBias('add', limbOf(value), index));
    for (const [i, [value, index]] of outputs.entries()) {
      emit(statements, { op: 'store', place: [0, index] }, limbs[i]);
      stored.set(value, index);
    }
    if (outputs.length > 0) stages.push({ eachLimb: statements });
  }

  const isSquareAdd = ({ op, operands }: Value): boolean => op === 'add' && operands[0].op === 'square';
  const absorbed = values.filter(isSquareAdd).map(({ operands }) => operands[0]);
  const calls = values.flatMap((value): { value: Value; call: Routine; operands: readonly Value[] }[] => {
    const { op, operands } = value;
    if (isSquareAdd(value))
      return [{ value, call: PRODUCTS.squareAdd, operands: [...operands[0].operands, operands[1]] }];
    return (op === 'multiply' || op === 'square') && !absorbed.includes(value)
      ? [{ value, call: PRODUCTS[op], operands }]
      : [];
  });
  const isReady = (value: Value): boolean =>
    stored.has(value) || (!calls.some((call) => call.value === value) && value.operands.every(isReady));

  for (const { value, call, operands } of calls) {
    if (!operands.every((operand) => stored.has(operand))) {
      const waiting = new Set(calls.flatMap((each) => each.operands).filter((each) => !stored.has(each)));
      loop([...waiting].filter(isReady).map((each) => [each, temporary()]));
    }
    const result = results.find((each) => each.value === value);
    const out = result ? indexOf(result.place) : temporary();
    // A later use of what was there then fails in `compute`.
    for (const [old, index] of stored) if (index === out) stored.delete(old);
    if (!operands.every((operand) => stored.has(operand))) throw new Error(`${name} overwrites a product's operand`);
    stages.push({ call, pointers: [out, ...operands.map((operand) => stored.get(operand) as number)] });
    stored.set(value, out);
  }
  const left = results.filter(({ value, place }) => stored.get(value) !== indexOf(place));
  loop(left.map(({ value, place }) => [value, indexOf(place)]));
  return stages;
}
