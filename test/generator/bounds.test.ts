/** That the bounds mean something: they refuse what would overflow, and skip only what is safe to skip. */

import { describe, expect, test } from 'vitest';
import { engineField } from '../../native/generator/arithmetic.ts';
import { add, ELEMENT, formula, mul, scaleAdd } from '../../native/generator/formulas/program.ts';
import { times } from '../../native/generator/integers.ts';
import { BoundError } from '../../native/generator/interval.ts';
import { plan } from '../../native/generator/limbs/plan.ts';
import { lower } from '../../native/generator/x64/lower.ts';
import { nonEmpty } from '../support/suites.ts';
import { buildOf, casesFor, engineSubject, reductionsIn } from './fields.ts';
import { faultIn } from './judge.ts';
import { runPlan, runProcedure } from './run.ts';

const binary = { out: ELEMENT, a: ELEMENT, b: ELEMENT };
const faults = (subject, program, run) =>
  casesFor(subject, program, 100).filter((each) => faultIn(subject, program, each, run(each.inputs, each.mask)));

describe.each(['portable', 'avx2_batch', 'ifma_batch', 'wasm', 'simd128_batch'])('%s', (name) => {
  const subject = engineSubject(buildOf('x25519', name));
  const multiple = (x, doublings) => times(doublings, () => 0).reduce((sum) => add(sum, sum), x);
  const long = formula('long', 'a chain of additions', binary, ({ a: [a], b: [b] }) => [
    mul(...[a, b].map((x) => multiple(x, name === 'portable' ? 9 : 4))),
  ]);

  test('a chain of additions gets carries, and goes wrong without them', () => {
    const planned = plan(long, subject.field);
    expect(planned.steps.some((step) => step.carries)).toBe(true);
    expect(faults(subject, long, (inputs) => runPlan(planned, inputs, [], false))).toEqual([]);

    const plainSum = plan(
      formula('sum', 'a + a', { ...binary, out: { ...ELEMENT, grade: 'factor' } }, ({ a: [a] }) => [add(a, a)]),
      {
        ...subject.field,
        settle: (_, limbs) => limbs,
        carry: (_, limbs) => limbs,
        bounds: {
          ...subject.field.bounds,
          factor: subject.field.offsets.map(() => [{ low: -(2n ** 64n), high: 2n ** 64n }]),
        },
      },
    ).steps[0];
    const careless = { ...planned, steps: planned.steps.map((step) => (step.value.op === 'add' ? plainSum : step)) };
    expect(faults(subject, long, (inputs) => runPlan(careless, inputs, [], false))).not.toEqual([]);
  });

  test('a bound that no carry can close fails the build', () => {
    const huge = formula('huge', 'a constant past any word', binary, ({ a: [a], b: [b] }) => [
      scaleAdd(2n ** 100n - 1n, a, b),
    ]);
    expect(() => plan(huge, subject.field)).toThrow(BoundError);
  });
});

describe.each(['mulx', 'adx'])('%s', (name) => {
  function folds(family) {
    const { field, engine, formulas } = buildOf(family, name);
    return reductionsIn(
      formulas.find((each) => each.name === 'ladder_step'),
      engineField(field, engine),
    );
  }

  test("the ladder reduces no sum on Nath and Sarkar's curves, and must on Curve25519 and Curve448", () => {
    expect(['m4698', 'm4058'].map(folds)).toEqual([0, 0]);
    expect(folds('x25519')).toBeGreaterThan(0);
    expect(folds('x448')).toBe(7);
  });

  test('the edge cases notice a dropped carry between any two words of a sum or a difference', () => {
    const subject = engineSubject(buildOf('x25519', name));
    for (const program of nonEmpty(subject.formulas.filter((each) => ['fe_add', 'fe_subtract'].includes(each.name)))) {
      const procedure = lower(program, subject.field);
      const first = procedure.code.findIndex(({ mnemonic }) => mnemonic === 'adc' || mnemonic === 'sbb');
      for (const index of [first, first + 1, first + 2]) {
        const code = procedure.code.with(index, {
          ...procedure.code[index],
          mnemonic: program.name === 'fe_add' ? 'add' : 'sub',
        });
        expect(faults(subject, program, (inputs) => runProcedure({ ...procedure, code }, inputs, false))).not.toEqual(
          [],
        );
      }
    }
  });
});

test.each(['m4698', 'm4058'])('the portable ladder of %s carries no sum either', (family) => {
  const { field, engine, formulas } = buildOf(family, 'portable');
  const { steps } = plan(
    formulas.find((each) => each.name === 'ladder_step'),
    engineField(field, engine),
  );
  expect(nonEmpty(steps).filter((step) => step.carries)).toEqual([]);
});
