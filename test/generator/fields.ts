/** The fields under test, each behind one interface, and inputs from the edges of their bounds. */

import fc from 'fast-check';
import { engineField, lowerFor } from '../../native/generator/arithmetic.ts';
import { translate } from '../../native/generator/arm64/translate.ts';
import { lowerToAvx2 } from '../../native/generator/avx2/lower.ts';
import { engines } from '../../native/generator/engines.ts';
import { edwardsFamilies, weierstrassFamilies } from '../../native/generator/families.ts';
import { fieldFormulas, normalize } from '../../native/generator/formulas/field.ts';
import { widthOf } from '../../native/generator/formulas/program.ts';
import { enginesOf } from '../../native/generator/generate.ts';
import { bitLength, fromLimbs, modularPower, modulo, times, toLimbs } from '../../native/generator/integers.ts';
import { interleavedField } from '../../native/generator/interleaved.ts';
import { plan } from '../../native/generator/limbs/plan.ts';
import { lower } from '../../native/generator/x64/lower.ts';
import { comparedEnginesOf } from '../../research/generator/amendment.ts';
import { partsOf } from './judge.ts';
import { runPlan, runProcedure, runVectorProcedure } from './run.ts';

const TARGETS = ['x64', 'arm64', 'arm', 'wasm'] as const;

/** The first of each name. `adx_avx2` has the arithmetic of `adx`, and floating point is float.test.ts's. */
const distinct = (all) =>
  all.filter(
    ({ name, engine }, i) =>
      name !== 'adx_avx2' && !engine.floating && all.findIndex((other) => other.name === name) === i,
  );

/** The shipped engines, each with the compared methods' formulas too, and then the engines of those methods. */
function withCompared(family, target) {
  const compared = comparedEnginesOf(family, target);
  const shipped = enginesOf(family, target).map((build) => {
    const added = compared.find(({ name }) => name === build.name)?.formulas ?? [];
    const isNew = ({ name }) => build.formulas.every((formula) => formula.name !== name);
    return { ...build, formulas: [...build.formulas, ...added.filter(isNew)] };
  });
  return [...shipped, ...compared];
}

/** Every engine that a build for any of these targets has for an Edwards family, with its field and formulas. */
export const buildsOn = (...targets) =>
  edwardsFamilies.flatMap((family) =>
    distinct(targets.flatMap((target) => withCompared(family, target))).map((build) => ({
      ...build,
      family: family.name,
      p: family.edwards.p,
    })),
  );

export const builds = buildsOn(...TARGETS);

/** The generic fields get the longest and the shortest modulus that they take, and one just above a power of two. */
export const weierstrassBuilds = weierstrassFamilies.flatMap((family) => {
  const { field } = family;
  const moduli = typeof field === 'bigint' ? [field] : [2n ** BigInt(field) - 1n, 2n ** BigInt(field - 1) + 1n, 131n];
  return distinct(TARGETS.flatMap((target) => enginesOf(family, target))).flatMap((build) =>
    moduli.map((p) => ({ ...build, family: family.name, field, p, bits: bitLength(p) })),
  );
});

export const buildOf = (family: string, name: string) =>
  builds.find((build) => build.family === family && build.name === name);

/** Mostly the two ends of a range, where carries are missed. */
const edgy = (low, high) =>
  fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(low, high) },
    { weight: 1, arbitrary: fc.constantFrom(low + 1n, high - 1n, 0n, 1n) },
    { weight: 2, arbitrary: fc.noBias(fc.bigInt(low, high)) },
  );

const inverseOfR = (field, p) => modularPower((p + 1n) / 2n, BigInt(field.montgomeryBits), p);

/** An element is its limbs; a limb is its lanes. Over F_p[i], each half of the limbs is one part. */
function limbSubject(field, p, formulas, lanes, degree = 1) {
  const inverse = inverseOfR(field, p);
  const data = field.data(p);
  const offsets = field.offsets.slice(0, field.offsets.length / degree);
  const element = (grade) => {
    const ranges = field.bounds[grade].map(([range]) => range);
    const lane = fc.oneof(
      fc.constantFrom(
        ranges.map(({ high }) => high),
        ranges.map(({ low }) => low),
      ),
      fc.constantFrom(...[p - 1n, p, p + 1n].map((value) => times(degree, () => toLimbs(value, offsets)).flat())),
      { weight: 4, arbitrary: fc.tuple(...ranges.map(({ low, high }) => edgy(low, high))) },
    );
    return fc.tuple(...times(lanes, () => lane)).map((all) => ranges.map((_, i) => all.map((limbs) => limbs[i])));
  };
  return {
    field,
    p,
    lanes,
    offsets,
    data,
    element,
    inverse,
    // A shorter modulus leaves Montgomery form by a product instead.
    formulas:
      data.length > 0 && !field.description.includes(` ${bitLength(p)} bits,`) ? formulas : [...formulas, normalize],
    isWithin: (grade, limbs) =>
      limbs.every((limb, i) =>
        limb.every((x) => field.bounds[grade][i][0].low <= x && x <= field.bounds[grade][i][0].high),
      ),
    interpreter(formula) {
      const planned = plan(formula, field);
      return (inputs, mask) => runPlan(planned, inputs, data, mask);
    },
  };
}

/** Assembly whose limbs have spare bits takes its inputs from the edges of each limb, not of the whole. */
function assemblyLimbSubject(engine, field, p, formulas) {
  const ofLimbs = (high) => field.offsets.map(() => [{ low: 0n, high }]);
  const bounds = { reduced: ofLimbs(field.bounds.reduced), factor: ofLimbs(field.bounds.factor) };
  const { element, isWithin } = limbSubject({ ...field, bounds, data: () => [] }, p, formulas, 1);
  return { ...wordSubject(engine, field, p, formulas, 1), element, isWithin };
}

/** This runs the instructions that the AVX2 back end prints, in place of the routines that it was given. */
function vectorSubject(engine, field, p, formulas, degree) {
  const subject = limbSubject(field, p, formulas, 4, degree);
  return {
    ...subject,
    interpreter(formula) {
      const [procedure] = lowerToAvx2([formula], field, engine.inlining.products);
      return (inputs, mask, inPlace) => runVectorProcedure(procedure, inputs, mask, subject.data, inPlace);
    },
  };
}

function wordSubject(engine, field, p, formulas, degree) {
  const offsets = field.offsets.slice(0, field.offsets.length / degree);
  const words = (value) => toLimbs(value, offsets).map((word) => [word]);
  const mostOf = (grade) => (field.dataWords > 0 ? p - 1n : field.bounds[grade]);
  const element = (grade) => {
    const most = mostOf(grade);
    const patterns = fc.tuple(...offsets.map(() => edgy(0n, 2n ** 64n - 1n))).map((each) => fromLimbs(each, offsets));
    const near = fc.tuple(fc.constantFrom(0n, p, most), fc.bigInt(-80n, 80n)).map(([centre, step]) => centre + step);
    const part = fc.oneof(patterns, near).map((value) => words(modulo(value, most + 1n)));
    return fc.tuple(...times(degree, () => part)).map((parts) => parts.flat());
  };
  const data = field.data(p);
  return {
    field,
    p,
    lanes: 1,
    offsets,
    data,
    element,
    inverse: inverseOfR(field, p),
    formulas: [...formulas, normalize],
    isWithin: (grade, limbs) =>
      partsOf(limbs.flat(), offsets).every((part) => fromLimbs(part, offsets) <= mostOf(grade)),
    interpreter(formula) {
      const procedure = lowerFor(engine, formula, field);
      if (engine.assembly !== 'arm64') return (inputs, mask) => runProcedure(procedure, inputs, mask, data);
      const translated = translate(procedure);
      return (inputs, mask) => runProcedure(translated, inputs, mask, data, 'arm64');
    },
  };
}

/** `choice` is p itself, or the bits of the generic field that takes p as data. */
export function subjectOf(engine, choice, p, formulas, lanes = engine.quad ? 4 : 1) {
  if (engine.interleaved) {
    const bounds = { reduced: p - 1n, factor: p - 1n };
    return wordSubject(engine, { ...interleavedField(p), bounds, data: () => [] }, p, formulas, 2);
  }
  const field = engineField(choice, engine);

  if (engine.assembly && field.normalize) return assemblyLimbSubject(engine, field, p, formulas);
  const degree = choice.quadratic ? 2 : 1;
  if (engine.machine === 'avx2') return vectorSubject(engine, field, p, formulas, degree);
  return engine.assembly
    ? wordSubject(engine, field, p, formulas, degree)
    : limbSubject(field, p, formulas, lanes, degree);
}

/** Lanes of a batch do not meet, so one stands for all unless `lanes` says otherwise. */
export const engineSubject = ({ name, engine, field, p, formulas }, lanes = engines[name].quad ? engine.lanes : 1) =>
  subjectOf(engine, field, p, formulas, lanes);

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

/** Counts the reductions in a formula's assembly: sums and differences that correct a carry, and calls of `reduce`. It needs a fresh field. */
export function reductionsIn(formula, field, inline = true): number {
  let count = 0;
  for (const name of ['add', 'subtract', 'reduce']) {
    const original = field[name];
    field[name] = (asm, ...operands) => {
      const start = asm.code.length;
      const result = original.call(field, asm, ...operands);
      if (name === 'reduce' || asm.code.slice(start).some(({ mnemonic }) => mnemonic === 'cmovc')) count++;
      return result;
    };
  }
  lower(formula, field, inline);
  return count;
}
