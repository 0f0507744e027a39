/** Holds a lowered formula's output against plain BigInt arithmetic, and against the bounds that it promises. */
import { normalize } from '../../native/generator/arithmetic.ts';
import { evaluate } from '../../native/generator/formulas/evaluate.ts';
import { fromLimbs, modulo, times, toLimbs } from '../../native/generator/integers.ts';

/** What is wrong, if anything. */
export function faultIn(subject, formula, { inputs, mask }, outputs) {
  const { field, p, lanes, inverse } = subject;
  const limbsIn = (element, lane) => element.map((limb) => limb[lane]);
  const values = (element) =>
    times(lanes, (lane) => modulo(fromLimbs(limbsIn(element, lane), field.offsets) * inverse, p));
  const expected = evaluate(formula, p, (place) => values(inputs[place.parameter][place.field]), mask);
  for (const [i, { place }] of formula.results.entries()) {
    if (String(values(outputs[i])) !== String(expected[i])) return `${formula.name}: result ${i} has the wrong value`;
    if (formula !== normalize && !subject.isWithin(place.shape.grade, outputs[i]))
      return `${formula.name}: result ${i} is not ${place.shape.grade}`;
  }
  for (let lane = 0; formula === normalize && lane < lanes; lane++) {
    const limbs = limbsIn(outputs[0], lane);
    const value = fromLimbs(limbs, field.offsets);
    if (value < 0n || value >= 2n * p || String(toLimbs(value, field.offsets)) !== String(limbs)) return 'not normal';
  }
  return undefined;
}
