/** Holds a lowered formula's output against plain BigInt arithmetic, and against the bounds that it promises. */

import { evaluate } from '../../native/generator/formulas/evaluate.ts';
import { normalize } from '../../native/generator/formulas/field.ts';
import { fromLimbs, modulo, times, toLimbs } from '../../native/generator/integers.ts';

/** An element's limbs as one list, or over F_p[i] as two. */
export const partsOf = (limbs, offsets) =>
  times(limbs.length / offsets.length, (k) => limbs.slice(k * offsets.length, (k + 1) * offsets.length));

/** As `evaluate`, for lanes that each hold [re, im]. Everything but a product is evaluated on the two parts alone. */
export function evaluateQuadratic(formula, p, read, mask) {
  const known = new Map();
  for (const value of formula.values) {
    const [a, b = a] = value.operands.map((operand) => known.get(operand));
    if (value.op === 'load') {
      known.set(value, read(value.place));
    } else if (value.op === 'multiply' || value.op === 'square') {
      const product = ([a0, a1], [b0, b1]) => [modulo(a0 * b0 - a1 * b1, p), modulo(a0 * b1 + a1 * b0, p)];
      known.set(
        value,
        a.map((x, lane) => product(x, b[lane])),
      );
    } else {
      const operands = [a, b].map((place) => ({ op: 'load', operands: [], place }));
      const step = { results: [{ value: { ...value, operands } }] };
      const [re, im] = [0, 1].map((k) => evaluate(step, p, (lanes) => lanes.map((lane) => lane[k]), mask)[0]);
      known.set(
        value,
        re.map((x, lane) => [x, im[lane]]),
      );
    }
  }
  return formula.results.map(({ value }) => known.get(value));
}

/** What is wrong, if anything. */
export function faultIn(subject, formula, { inputs, mask }, outputs) {
  const { field, offsets, p, lanes, inverse } = subject;
  const isQuadratic = offsets.length < field.offsets.length;
  const partsIn = (element, lane) =>
    partsOf(
      element.map((limb) => limb[lane]),
      offsets,
    );
  const values = (element) =>
    times(lanes, (lane) => {
      const parts = partsIn(element, lane).map((limbs) => modulo(fromLimbs(limbs, offsets) * inverse, p));
      return isQuadratic ? parts : parts[0];
    });
  const read = (place) => values(inputs[place.parameter][place.field]);
  const expected = (isQuadratic ? evaluateQuadratic : evaluate)(formula, p, read, mask);
  for (const [i, { place }] of formula.results.entries()) {
    if (String(values(outputs[i])) !== String(expected[i])) return `${formula.name}: result ${i} has the wrong value`;
    if (formula !== normalize && !subject.isWithin(place.shape.grade, outputs[i]))
      return `${formula.name}: result ${i} is not ${place.shape.grade}`;
  }
  for (let lane = 0; formula === normalize && lane < lanes; lane++) {
    for (const limbs of partsIn(outputs[0], lane)) {
      const value = fromLimbs(limbs, offsets);
      if (value < 0n || value >= 2n * p || String(toLimbs(value, offsets)) !== String(limbs)) return 'not normal';
    }
  }
  return undefined;
}
