/** The field operations that hand-written C may call. Each takes and gives reduced elements, which may overlap. */
import { add, ELEMENT, FACTOR, type Formula, formula, mul, neg, select, sqr, sub } from './program.ts';

const unary = { out: ELEMENT, a: ELEMENT };
const binary = { ...unary, b: ELEMENT };

export const fieldFormulas: readonly Formula[] = [
  formula('fe_add', 'a + b', binary, ({ a: [a], b: [b] }) => [add(a, b)]),
  formula('fe_subtract', 'a - b', binary, ({ a: [a], b: [b] }) => [sub(a, b)]),
  formula('fe_negate', '-a', unary, ({ a: [a] }) => [neg(a)]),
  formula('fe_multiply', 'a * b', binary, ({ a: [a], b: [b] }) => [mul(a, b)]),
  formula('fe_square', 'a * a', unary, ({ a: [a] }) => [sqr(a)]),
  formula('fe_select', 'mask ? a : b', binary, ({ a: [a], b: [b] }) => [select(a, b)]),
  formula('fe_to_factor', 'a, fit for a table', { out: FACTOR, a: ELEMENT }, ({ a: [a] }) => [a]),
];

/** This copies an element. Its value stays the same, and only its limbs change. Every field has it. */
export const normalize = formula('fe_normalize', 'a, below 2p, in limbs that do not overlap', unary, ({ a }) => a);

/** The schemes' own fields need only this formula. */
export const PRODUCT: readonly Formula[] = fieldFormulas.filter(({ name }) => name === 'fe_multiply');
