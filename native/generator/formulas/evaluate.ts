/** Runs a formula on integers mod p: its meaning, against which each lowering is tested. */

import { modulo } from '../integers.ts';
import { remembered } from '../remembered.ts';
import { type Formula, type Place, type Value, ZERO } from './program.ts';

/** Each element is an array of lanes. Returns one element for each of `formula.results`. */
export function evaluate(formula: Formula, p: bigint, read: (place: Place) => bigint[], mask: boolean): bigint[][] {
  const known = new Map<Value, bigint[]>();
  const run = (value: Value): bigint[] =>
    remembered(known, value, () => step(value, value.operands.map(run)).map((lane) => modulo(lane, p)));
  const step = (value: Value, [a, b]: bigint[][]): bigint[] => {
    switch (value.op) {
      case 'load':
        return read(value.place);
      case 'add':
        return a.map((x, i) => x + b[i]);
      case 'subtract':
        return a.map((x, i) => x - b[i]);
      case 'negate':
        return a.map((x) => -x);
      case 'half':
        return a.map((x) => (x * (p + 1n)) / 2n);
      case 'multiply':
        return a.map((x, i) => x * b[i]);
      case 'square':
        return a.map((x) => x * x);
      case 'scaleAdd':
        return a.map((x, i) => value.small * x + b[i]);
      case 'select':
        return mask ? a : b;
      case 'shuffle':
        return value.lanes.map((lane) => (lane === ZERO ? 0n : [...a, ...(b ?? [])][lane]));
      case 'signs':
        return a.map((x, i) => BigInt(value.lanes[i]) * x);
    }
  };
  return formula.results.map((result) => run(result.value));
}
