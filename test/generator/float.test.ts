/** X25519's ladder in floating point: what its proof accepts is exact on real doubles, and what it refuses is not. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dispatchOf } from '../../native/generator/dispatch.ts';
import { familyOf } from '../../native/generator/families.ts';
import { CONSTANTS, offsetOf, PRIME } from '../../native/generator/float/field.ts';
import { BIASED, indexOf, lower, STATE } from '../../native/generator/float/lower.ts';
import { floatArithmetic } from '../../native/generator/float/print.ts';
import { type Domain, LIMBS, run } from '../../native/generator/float/program.ts';
import { type Bound, prove } from '../../native/generator/float/proof.ts';
import { evaluate } from '../../native/generator/formulas/evaluate.ts';
import { floatLadderFormulas, floatPairFormulas } from '../../native/generator/formulas/montgomery.ts';
import { type Formula, formula, mul, signs, type Value } from '../../native/generator/formulas/program.ts';
import { modulo, times } from '../../native/generator/integers.ts';

const [enter, step, leave] = floatLadderFormulas(486662n);

function normal(value: number): number {
  if (value !== 0 && !(Math.abs(value) >= 2 ** -1022 && Number.isFinite(value)))
    throw new Error(`${value} is not normal`);
  return value;
}

const doubles = (masks: boolean[]): Domain<number> => ({
  constant: normal,
  add: (a, b) => normal(a + b),
  subtract: (a, b) => normal(a - b),
  multiply: (a, b) => normal(a * b),
  round: (a, b) => normal(normal(a + b) - b),
  select: (a, b, lane) => (masks[lane] ? a : b),
});

/** Each limb is mostly at one end of its range, and often all of them at the same end. */
function extremes(ranges: readonly { low: bigint; high: bigint }[]) {
  const edgy = ({ low, high }) => fc.oneof(fc.constantFrom(low, high, low + 1n, high - 1n), fc.bigInt(low, high));
  const near = (end: string, sign: bigint) =>
    fc.tuple(...ranges.map((range) => fc.constantFrom(range[end], range[end] + sign)));
  return fc.oneof(near('low', 1n), near('high', -1n), fc.tuple(...ranges.map(edgy)));
}

/** An element's vectors, from the bounds of its limbs. */
function elementWithin(limbs: Bound[][]) {
  const lanes = [0, 1].map((lane) => extremes(limbs.map((limb) => limb[lane].range)));
  return fc
    .tuple(...lanes)
    .map((each) => limbs.map((limb, i) => limb.map(({ unit }, lane) => Number(each[lane][i]) * 2 ** unit)));
}

/** Frames within a ladder's proved bounds, each with a mask for each lane. */
function casesWithin(bounds: Bound[][]) {
  const elements = times((bounds.length - BIASED) / LIMBS, (i) => bounds.slice(BIASED + LIMBS * i).slice(0, LIMBS));
  const frames = fc
    .tuple(...elements.map(elementWithin))
    .map((given) => [...CONSTANTS.map((value) => [value, value]), ...given.flat()]);
  return fc.sample(fc.tuple(frames, fc.tuple(fc.boolean(), fc.boolean())), { seed: 25519, numRuns: 60 });
}

function valueAt(frame: number[][], index: number): bigint[] {
  const limb = (i: number, lane: number) => BigInt(frame[index + i][lane]) - BigInt(index < STATE ? CONSTANTS[i] : 0);
  return [0, 1].map((lane) =>
    modulo(
      times(LIMBS, (i) => limb(i, lane)).reduce((a, b) => a + b),
      PRIME,
    ),
  );
}

/** Runs a formula's program on each case, and gives the frames that it leaves, and whether each is right. */
function outcomes(program: Formula, cases: ReturnType<typeof casesWithin>, isPair = false) {
  const stages = lower(program);
  return cases.map(([before, [first, second]]) => {
    const masks = [first, isPair ? second : first];
    const frame = [...before];
    run(stages, frame, doubles(masks));
    const isRight = masks.every((mask, lane) => {
      const expected = evaluate(program, PRIME, (place) => valueAt(before, indexOf(place)), mask);
      return program.results.every(({ place }, i) => valueAt(frame, indexOf(place))[lane] === expected[i][lane]);
    });
    return { frame, isRight };
  });
}

test("wasm has no other ladder for X25519, so the API's tests assert that this one ran", () => {
  expect(dispatchOf(familyOf('x25519'), 'wasm').ladder).toEqual([['simd128_float', 1]]);
});

describe.each([
  ['one item', [enter, step, leave], false],
  ['a pair', floatPairFormulas(486662n), true],
])('for %s', (_, formulas, isPair) => {
  const bounds = prove(formulas.map(lower));
  const cases = casesWithin(bounds);

  test.each(formulas)('$name agrees with BigInt on extreme limbs', (program) => {
    expect(outcomes(program, cases, isPair).map(({ isRight }) => isRight)).toEqual(cases.map(() => true));
  });

  test('a step leaves each limb a multiple of its unit, within the proved range', () => {
    for (const { frame } of outcomes(formulas[1], cases, isPair)) {
      for (let index = STATE; index < bounds.length; index++) {
        for (const [lane, { unit, range }] of bounds[index].entries()) {
          const count = frame[index][lane] / 2 ** unit;
          expect(unit).toBe(offsetOf((index - STATE) % LIMBS));
          expect(Number.isInteger(count) && range.low <= count && count <= range.high).toBe(true);
        }
      }
    }
  });
});

describe('control: a step that scales its factors', () => {
  const cases = casesWithin(prove([enter, step, leave].map(lower)));
  const scaled = (value: Value, scale: number) => signs([scale, scale], value);
  const scaling = (scale: number) =>
    formula('step', 'a broken step', step.parameters, ({ s: [AB, P3] }) => [mul(scaled(AB, scale), scaled(P3, scale))]);
  const build = (scale: number) => () => floatArithmetic(PRIME, [enter, scaling(scale), leave], 'test');

  test('by 1 builds, and is right', () => {
    expect(build(1)).not.toThrow();
    expect(outcomes(scaling(1), cases).every(({ isRight }) => isRight)).toBe(true);
  });

  test('by 3 fails the build, and does lose bits', () => {
    expect(build(3)).toThrow('an exact double needs');
    expect(outcomes(scaling(3), cases).some(({ isRight }) => !isRight)).toBe(true);
  });

  test.each([
    ['subnormal', 2 ** -650],
    ['infinite', 2 ** 400],
  ])('until they are %s fails the build, and does get such a value', (kind, scale) => {
    expect(build(scale)).toThrow(`may be ${kind}`);
    expect(() => outcomes(scaling(scale), cases)).toThrow('is not normal');
  });
});

test('control: a result whose limbs are too long for C fails the build', () => {
  const long = formula('leave', 'a broken exit', leave.parameters, ({ s: [AB] }) => [signs([9, 9], AB)]);
  expect(() => floatArithmetic(PRIME, [enter, step, long], 'test')).toThrow('a limb that C reads');
});
