/** The fields under test, each behind one interface, and inputs from the edges of their bounds. */
import fc from 'fast-check';
import { engineField, lowerFor, normalize, planNormalize } from '../../native/generator/arithmetic.ts';
import { families } from '../../native/generator/curves.ts';
import { engines } from '../../native/generator/engines.ts';
import { formulasFor } from '../../native/generator/families/pair.ts';
import { fieldFormulas } from '../../native/generator/formulas/field.ts';
import { widthOf } from '../../native/generator/formulas/program.ts';
import { bitLength, fromLimbs, modularPower, modulo, times, toLimbs } from '../../native/generator/integers.ts';
import { plan } from '../../native/generator/limbs/plan.ts';

import { runPlan, runProcedure } from './run.ts';

/** The table's primes, and Nath and Sarkar's two with their curves' A. */
export const primes = [
  ...families.map(({ name, montgomery }) => ({ name: `the field of ${name}`, p: montgomery.p, A: montgomery.A })),
  { name: '2^251 - 9', p: 2n ** 251n - 9n, A: 4698n },
  { name: '2^444 - 17', p: 2n ** 444n - 17n, A: 4058n },
];

/** Engines that differ in their arithmetic. */
export const engineNames = Object.keys(engines).filter((name) => name !== 'adx_avx2');

/** Mostly the two ends of a range, where carries are missed. */
const edgy = (low, high) =>
  fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(low, high) },
    { weight: 1, arbitrary: fc.constantFrom(low + 1n, high - 1n, 0n, 1n) },
    { weight: 2, arbitrary: fc.noBias(fc.bigInt(low, high)) },
  );

const inverseOfR = (field, p) => modularPower((p + 1n) / 2n, BigInt(field.montgomeryBits), p);

/** An element is its limbs; a limb is its lanes. */
function limbSubject(field, p, formulas, lanes) {
  const inverse = inverseOfR(field, p);
  const data = field.data(p);
  const element = (grade) => {
    const ranges = field.bounds[grade].map(([range]) => range);
    const lane = fc.oneof(
      fc.constantFrom(
        ranges.map(({ high }) => high),
        ranges.map(({ low }) => low),
      ),
      fc.constantFrom(...[p - 1n, p, p + 1n].map((value) => toLimbs(value, field.offsets))),
      { weight: 4, arbitrary: fc.tuple(...ranges.map(({ low, high }) => edgy(low, high))) },
    );
    return fc.tuple(...times(lanes, () => lane)).map((all) => ranges.map((_, i) => all.map((limbs) => limbs[i])));
  };
  return {
    field,
    p,
    lanes,
    data,
    element,
    inverse,
    // A shorter modulus leaves Montgomery form by a product instead.
    formulas:
      data.length > 0 && !field.description.includes(`${bitLength(p)} bits,`) ? formulas : [...formulas, normalize],
    isWithin: (grade, limbs) =>
      limbs.every((limb, i) =>
        limb.every((x) => field.bounds[grade][i][0].low <= x && x <= field.bounds[grade][i][0].high),
      ),
    interpreter(formula) {
      const planned = formula === normalize ? planNormalize(field) : plan(formula, field);
      return (inputs, mask) => runPlan(planned, inputs, data, mask);
    },
  };
}

function wordSubject(engine, field, p, formulas) {
  const words = (value) => toLimbs(value, field.offsets).map((word) => [word]);
  const mostOf = (grade) => (field.dataWords > 0 ? p - 1n : field.bounds[grade]);
  const element = (grade) => {
    const most = mostOf(grade);
    const patterns = fc
      .tuple(...field.offsets.map(() => edgy(0n, 2n ** 64n - 1n)))
      .map((each) => fromLimbs(each, field.offsets));
    const near = fc.tuple(fc.constantFrom(0n, p, most), fc.bigInt(-80n, 80n)).map(([centre, step]) => centre + step);
    return fc.oneof(patterns, near).map((value) => words(modulo(value, most + 1n)));
  };
  const data = field.data(p);
  return {
    field,
    p,
    lanes: 1,
    data,
    element,
    inverse: inverseOfR(field, p),
    formulas: [...formulas, normalize],
    isWithin: (grade, limbs) => fromLimbs(limbs.flat(), field.offsets) <= mostOf(grade),
    interpreter(formula) {
      const procedure = lowerFor(engine, formula, field);
      return (inputs, mask) => runProcedure(procedure, inputs, mask, data);
    },
  };
}

/** `choice` is p itself, or the bits of the generic field that takes p as data. */
export function subjectOf(engine, choice, p, formulas, lanes = engine.quad ? 4 : 1) {
  const field = engineField(choice, engine);
  return engine.assembly ? wordSubject(engine, field, p, formulas) : limbSubject(field, p, formulas, lanes);
}

export const engineSubject = ({ p, A }, name, lanes?) =>
  subjectOf(engines[name], p, p, formulasFor(engines[name], A), lanes);

export const montgomerySubject = (field, p, formulas = fieldFormulas) => limbSubject(field, p, formulas, 1);

/** For each parameter, its elements; and a mask. The same cases on every run. */
export function casesFor(subject, formula, count) {
  const parameters = Object.entries(formula.parameters).map(([name, shape]) => [
    name,
    fc.tuple(...times(widthOf(shape), () => subject.element(shape.grade))),
  ]);
  return fc.sample(fc.record({ inputs: fc.record(Object.fromEntries(parameters)), mask: fc.boolean() }), {
    seed: 25519,
    numRuns: count,
  });
}
