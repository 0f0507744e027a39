/**
 * Proves that a ladder's arithmetic is exact on every input, whatever its masks, and for any number of steps.
 *
 * Each value is known to be n·2^unit, for an integer n in a range. With |n| ≤ 2^53 it is a double, so the instruction
 * that gave it did not round. With a unit of at least −1022 it is zero or normal, and with one of at most 970 it is
 * finite. No operand is then infinite, so no result is NaN.
 */
import { power, times } from '../integers.ts';
import * as interval from '../interval.ts';
import { BoundError, between, contains, demand, exactly, type Interval } from '../interval.ts';
import { CONSTANTS, offsetOf } from './field.ts';
import { BIASED, STATE } from './lower.ts';
import { type Domain, LIMBS, run, type Stage } from './program.ts';

export interface Bound {
  readonly unit: number;
  readonly range: Interval;
  /** This value was made by rounding that one to the nearest multiple of 2^unit. */
  readonly rounds?: Bound;
}

const [LEAST_UNIT, GREATEST_UNIT] = [-1022, 970];
const BIAS = 3n * power(51);
const MOST_PASSES = 20;

const upTo = (size: bigint): Interval => between(-size, size);

function double(unit: number, range: Interval): Bound {
  if (unit < LEAST_UNIT) throw new BoundError(`a multiple of 2^${unit} may be subnormal`);
  if (unit > GREATEST_UNIT) throw new BoundError(`a multiple of 2^${unit} may be infinite`);
  return { unit, range: demand(upTo(power(53)), range, 'an exact double') };
}

function inUnits(unit: number, a: Bound): Interval {
  if (a.unit < unit) throw new BoundError(`a multiple of 2^${a.unit} may not be one of 2^${unit}`);
  return interval.product(a.range, exactly(power(a.unit - unit)));
}

function aligned(combine: (a: Interval, b: Interval) => Interval, a: Bound, b: Bound): Bound {
  const unit = Math.min(a.unit, b.unit);
  return double(unit, combine(inUnits(unit, a), inUnits(unit, b)));
}

function constant(value: number): Bound {
  if (value === 0 || !Number.isFinite(value)) throw new BoundError(`${value} has no unit`);
  let [n, unit] = [value, 0];
  for (; !Number.isInteger(n); unit--) n *= 2;
  for (; n % 2 === 0; unit++) n /= 2;
  return double(unit, exactly(BigInt(n)));
}

/** a + bias stays between 2^52 and 2^53 units, where the doubles are the whole units. Taking the bias off is exact. */
function round(a: Bound, bias: Bound): Bound {
  demand(exactly(3n), bias.range, 'a bias');
  const unit = bias.unit - 51;
  if (unit <= a.unit) throw new BoundError('a carry has no bits to round');
  const shift = unit - a.unit;
  const nearest = interval.shiftedRight(interval.sum(a.range, between(power(shift - 1) - 1n, power(shift - 1))), shift);
  return { ...double(unit, demand(upTo(power(50)), nearest, 'rounding')), rounds: a };
}

const BOUNDS: Domain<Bound> = {
  constant,
  round,
  add: (a, b) => aligned(interval.sum, a, b),
  subtract: (a, b) =>
    b.rounds === a
      ? double(a.unit, upTo(power(b.unit - a.unit - 1)))
      : aligned((x, y) => interval.sum(x, interval.negation(y)), a, b),
  multiply: (a, b) => double(a.unit + b.unit, interval.product(a.range, b.range)),
  select: (a, b) => aligned(interval.hull, a, b),
};

/** Throws a BoundError, or returns a frame whose state has bounds that entering gives and that each step keeps. */
export function prove([enter, step, leave]: readonly Stage[][]): Bound[][] {
  const given = (limb: number, range: Interval): Bound => double(offsetOf(limb), interval.sum(exactly(BIAS), range));
  // C gives the limbs of any u below 2^255, and of 1.
  const u = times(LIMBS, (i) => times(2, () => given(i, interval.unsignedBits(offsetOf(i + 1) - offsetOf(i)))));
  const one = times(LIMBS, (i) => times(2, () => given(i, interval.unsignedBits(1))));
  const frame = [...CONSTANTS.map((value) => [constant(value), constant(value)]), ...u, ...one];
  run(enter, frame, BOUNDS);

  for (let pass = 0, isClosed = false; !isClosed; pass++) {
    if (pass === MOST_PASSES) throw new BoundError("the ladder's bounds keep growing");
    const next = [...frame];
    run(step, next, BOUNDS);
    isClosed = true;
    for (let index = STATE; index < frame.length; index++) {
      frame[index] = frame[index].map((before, lane) => {
        const either = aligned(interval.hull, before, next[index][lane]);
        isClosed &&= either.unit === before.unit && contains(before.range, either.range);
        return either;
      });
    }
  }

  // C reads 32 bits of each limb, and adds 4p to make their sum positive.
  const last = [...frame];
  run(leave, last, BOUNDS);
  for (const [index, lanes] of last.slice(BIASED, STATE).entries()) {
    const i = index % LIMBS;
    const allowed = given(i, upTo(power(offsetOf(i + 1) - offsetOf(i) + 1)));
    for (const lane of lanes) demand(allowed.range, inUnits(allowed.unit, lane), 'a limb that C reads');
  }
  return frame;
}
