/**
 * Rewrites a formula over F_p[i] as one over F_p in four lanes, where an element is (re, im, re, im). Each product or
 * square is then one vector product (Faz-Hernández, Longa and Sánchez, section 5.4).
 */
import {
  add,
  type Formula,
  formula,
  mul,
  shuffle,
  signs,
  type Value,
  ZERO,
} from '../../native/generator/formulas/program.ts';

function multiply(a: Value, b: Value): Value {
  const parts = mul(a, shuffle([0, 1, 1, 0], b)); // a0·b0, a1·b1, a0·b1, a1·b0
  return add(shuffle([0, 2, 0, 2], parts), signs([-1, 1, -1, 1], shuffle([1, 3, 1, 3], parts)));
}

/** Their algorithm 7: (a0 + a1)(a0 − a1) and 2a0·a1. */
const square = (a: Value): Value =>
  mul(
    add(shuffle([0, 0, 0, 0], a), shuffle([1, 0, 1, 0], a)),
    add(a, signs([-1, 1, -1, 1], shuffle([1, ZERO, 1, ZERO], a))),
  );

export const withPartsInLanes = ({ name, source, parameters, values, results }: Formula): Formula =>
  formula(name, source, { ...parameters }, (inputs) => {
    const rewritten = new Map<Value, Value>();
    const newValue = (value: Value): Value => rewritten.get(value) as Value;
    const rewrite = (value: Value, operands: Value[]): Value => {
      if (value.op === 'load') return inputs[value.place.parameter][value.place.field];
      if (value.op === 'multiply') return multiply(operands[0], operands[1]);
      return value.op === 'square' ? square(operands[0]) : { ...value, operands };
    };
    for (const value of values) rewritten.set(value, rewrite(value, value.operands.map(newValue)));
    return results.map(({ value }) => newValue(value));
  });
