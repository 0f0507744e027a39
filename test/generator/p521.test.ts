/** P-521's assembly at the very edge of its bounds, which the point formulas alone do not reach. */

import { expect, test } from 'vitest';
import { engines } from '../../native/generator/engines.ts';
import { fieldFormulas } from '../../native/generator/formulas/field.ts';
import { jacobianFormulas } from '../../native/generator/formulas/jacobian.ts';
import { add, ELEMENT, FACTOR, formula, half, mul, sqr, sub } from '../../native/generator/formulas/program.ts';
import { times } from '../../native/generator/integers.ts';
import { BoundError } from '../../native/generator/interval.ts';
import { lower } from '../../native/generator/x64/lower.ts';
import { P521, P521Limbs } from '../../native/generator/x64/p521.ts';
import { casesFor, reductionsIn, subjectOf } from './fields.ts';
import { faultIn } from './judge.ts';
import { runProcedure } from './run.ts';

const ofFactors = (name, body) =>
  formula(name, name, { out: ELEMENT, a: FACTOR, b: FACTOR }, ({ a: [a], b: [b] }) => [body(a, b)]);
const product = ofFactors('a product of factors', mul);
const square = ofFactors('the square of a factor', sqr);
const sums = ofFactors('sums that need carries', (a, b) => mul(half(add(a, b)), sub(a, b)));
const subject = subjectOf(engines.mulx, P521, P521, [...fieldFormulas, product, square, sums]);
const { factor } = subject.field.bounds;

/** Each limb is 0 or `most`, by the bits of `pattern`. */
const corner = (pattern, most) => [times(9, (i) => [(pattern >> i) & 1 ? most : 0n])];
const cornerCase = (a, b, most) => ({ inputs: { out: corner(0, 0n), a: corner(a, most), b: corner(b, most) } });
const faults = (program, cases, run = subject.interpreter(program)) =>
  cases.map((each) => faultIn(subject, program, each, run(each.inputs, each.mask))).filter(Boolean);

test.each(subject.formulas)('$name agrees with BigInt on extreme limbs', (program) =>
  expect(faults(program, casesFor(subject, program, 40))).toEqual([]),
);

test('a product holds where the differences of limbs are greatest, with either sign', () => {
  const cases = times(74, (i) => 7 * i).flatMap((a) => [a, ~a].map((b) => cornerCase(a, b, factor)));
  expect(faults(product, cases)).toEqual([]);
});

test.each([product, square])('$name takes 45 multiplications', (program) => {
  const { code } = lower(program, subject.field);
  expect(code.filter(({ mnemonic }) => mnemonic.includes('mul'))).toHaveLength(45);
});

test.each([product, square])('$name goes wrong past the bound, and the build refuses that bound', (program) => {
  const past = factor + factor / 64n;
  const run = (inputs) => runProcedure(lower(program, subject.field), inputs, false);
  expect(faults(program, [cornerCase(~0, ~0, factor)], run)).toEqual([]);
  expect(faults(program, [cornerCase(~0, ~0, past)], run)).toHaveLength(1);
  const careless = Object.assign(new P521Limbs(), { bounds: { ...subject.field.bounds, factor: past } });
  expect(() => lower(program, careless)).toThrow(BoundError);
});

test('the inner loops of the constant-time methods carry no sum', () => {
  const names = ['point_double', 'point_double_ready', 'point_double_add', 'running_sum_add'];
  const hot = jacobianFormulas('minusThree').filter(({ name }) => names.includes(name));
  expect(hot.map((program) => reductionsIn(program, new P521Limbs(), false))).toEqual([0, 0, 0, 0]);
  expect(reductionsIn(sums, new P521Limbs(), false)).toBeGreaterThan(0);
});
