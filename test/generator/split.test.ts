/** Scalar wasm's products in vector lanes. interpreted.test.ts runs every formula that has them on extreme limbs. */
import { expect, test } from 'vitest';
import { engineField } from '../../native/generator/arithmetic.ts';
import { BoundError, signedBits } from '../../native/generator/interval.ts';
import { Builder } from '../../native/generator/limbs/builder.ts';
import { machines } from '../../native/generator/limbs/machines.ts';
import { plan } from '../../native/generator/limbs/plan.ts';
import { splitColumns } from '../../native/generator/limbs/split.ts';
import { builds, weierstrassBuilds } from './fields.ts';

const wasmBuild = (family: string) =>
  [...builds, ...weierstrassBuilds].find((build) => build.family === family && build.name === 'wasm');

const usesLanes = ({ nodes }) => nodes.some(({ op }) => op === 'multiplyBoth');

function routineOn(bits: number, body) {
  const element = [[signedBits(bits)], [signedBits(bits)]];
  return Builder.routine(machines.wasm, [element, element], body);
}

test.each(['p384', 'p521', 'x448', 'generic512'])('%s splits its products', (family) => {
  const { field, engine } = wasmBuild(family);
  const { multiply, square } = engineField(field, engine).routines;
  expect([multiply, square].map(usesLanes)).toEqual([true, true]);
});

test.each(['x25519', 'p256', 'secp256k1'])('the doubling of %s merges products', (family) => {
  const { field, engine, formulas } = wasmBuild(family);
  const doubling = formulas.find(({ name }) => name === 'point_double');
  const { steps } = plan(doubling, engineField(field, engine));
  expect(steps.some(({ others, routine }) => others?.length === 2 && usesLanes(routine))).toBe(true);
});

test('a limb that may not fit a lane is refused', () => {
  const product = (builder, [a, b]) => splitColumns(builder, a, b).map((column) => builder.lowBits(column, 8));
  expect(usesLanes(routineOn(32, product))).toBe(true);
  expect(() => routineOn(33, product)).toThrow(BoundError);
});

test('a column takes the range only of the same polynomial', () => {
  const claiming =
    (i: number) =>
    (builder, [a, b]) => [
      builder.apply('same', splitColumns(builder, a, b)[0].operands[0], builder.apply('multiply', a[0], b[i])),
    ];
  expect(() => routineOn(29, claiming(0))).not.toThrow();
  expect(() => routineOn(29, claiming(1))).toThrow('that it does not equal');
});
