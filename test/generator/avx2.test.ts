/** The AVX2 back end's own passes. interpreted.test.ts runs its code for every field on extreme limbs. */
import { expect, test } from 'vitest';
import { allocate } from '../../native/generator/avx2/allocate.ts';
import { Graph } from '../../native/generator/avx2/graph.ts';
import { digestOf, graphOfPlan, lowerToAvx2, wholeProcedure } from '../../native/generator/avx2/lower.ts';
import searchedOrders from '../../native/generator/avx2/orders.json' with { type: 'json' };
import { select } from '../../native/generator/avx2/select.ts';
import { ZERO } from '../../native/generator/formulas/program.ts';
import { times } from '../../native/generator/integers.ts';
import { unsignedBits } from '../../native/generator/interval.ts';
import { Builder } from '../../native/generator/limbs/builder.ts';
import { machines } from '../../native/generator/limbs/machines.ts';
import { plan } from '../../native/generator/limbs/plan.ts';
import { buildOf, casesFor, engineSubject, weierstrassBuilds } from './fields.ts';
import { Processor } from './interpreters/avx2.ts';
import { faultIn } from './judge.ts';
import { runVectorProcedure } from './run.ts';

const everyList = (choices) =>
  times(choices.length ** 4, (n) => times(4, (i) => choices[Math.floor(n / choices.length ** i) % choices.length]));

/** Compiles `body` for inputs of one limb, and runs it. */
function run(bits, inputs, body) {
  const bounds = inputs.map(() => [[unsignedBits(bits)]]);
  const routine = Builder.routine(machines.avx2, bounds, (builder, limbs) => [body(builder, limbs.flat())]);
  const graph = new Graph();
  const at = (index) => ({ base: 'rdi', offset: 32 * index });
  const [result] = select(graph, routine, { inputs: inputs.map((_, i) => [graph.given(at(i))]) });
  graph.store(at(0), result, [at(0)]);
  const processor = new Processor();
  processor.registers.set('rdi', 0);
  for (const [i, lanes] of inputs.entries()) processor.memory.set(32 * i, lanes);
  processor.run(allocate(graph.order(), () => expect.unreachable()).code);
  return processor.memory.get(0);
}

const [A, B] = [1n, 5n].map((first) => times(4, (i) => (first + BigInt(i)) * 0x100000003n));

test.each([
  ['one operand and zeros', [A], [ZERO, 0, 1, 2, 3]],
  ['two operands', [A, B], [0, 1, 2, 3, 4, 5, 6, 7]],
])('every shuffle of %s takes the lanes that it names', (_, inputs, choices) => {
  const wrong = everyList(choices).filter((lanes) => {
    const got = run(40, inputs, (builder, operands) => builder.permute('shuffle', lanes, operands));
    return String(got) !== String(lanes.map((lane) => inputs.flat()[lane] ?? 0n));
  });
  expect(wrong).toEqual([]);
});

// Sums that fit 32 bits take other instructions.
test.each([31, 32, 60])('every choice of signs is right on limbs of %i bits', (bits) => {
  const most = 2n ** BigInt(bits) - 1n;
  for (const a of everyList([0n, most])) {
    for (const signs of everyList([-1, 0, 1])) {
      const got = run(bits, [a], (builder, limbs) =>
        builder.add(builder.permute('signs', signs, limbs), builder.constant(most)),
      );
      expect(got).toEqual(a.map((lane, i) => most + BigInt(signs[i]) * lane));
    }
  }
});

test.each(['avx2_quad', 'avx2_batch'])('the field operations of %s may write over their operands', (name) => {
  const subject = engineSubject(buildOf('x25519', name));
  for (const formula of subject.formulas.filter((each) => each.name.startsWith('fe_'))) {
    const [{ inputs, mask }] = casesFor(subject, formula, 1);
    const same = Object.fromEntries(Object.keys(inputs).map((parameter) => [parameter, inputs.a]));
    expect(
      faultIn(subject, formula, { inputs: same, mask }, subject.interpreter(formula)(same, mask, true)),
    ).toBeFalsy();
  }
});

const subject = engineSubject(buildOf('x25519', 'avx2_quad'));
const step = subject.formulas.find(({ name }) => name === 'ladder_step');
const graph = graphOfPlan(plan(step, subject.field), subject.field);

test('the searched order is for the ladder step as it is now; if not, run bench/search-order.ts', () => {
  expect(Object.keys(searchedOrders)).toEqual([digestOf(graph)]);
});

// A build lowers an engine's formulas together, and only then do they share code.
test('formulas that share subroutines, or jump to a twin, agree with BigInt', () => {
  const procedures = lowerToAvx2(
    subject.formulas,
    subject.field,
    buildOf('x25519', 'avx2_quad').engine.inlining.products,
  );
  expect(procedures.some(({ code }) => code[0].mnemonic === 'jmp')).toBe(true);
  const faults = procedures.flatMap((procedure) =>
    casesFor(subject, procedure.formula, 2).map((each) =>
      faultIn(subject, procedure.formula, each, runVectorProcedure(procedure, each.inputs, each.mask)),
    ),
  );
  expect(faults.filter(Boolean)).toEqual([]);
});

test("secp256k1's fold of two digits agrees with BigInt on extreme limbs", () => {
  const lanes = engineSubject(
    weierstrassBuilds.find((each) => each.family === 'secp256k1' && each.name === 'avx2_batch'),
  );
  expect(lanes.field.montgomeryBits).toBe(0);
  for (const formula of lanes.formulas.filter(({ name }) => name.startsWith('fe_'))) {
    const interpret = lanes.interpreter(formula);
    for (const each of casesFor(lanes, formula, 12))
      expect(faultIn(lanes, formula, each, interpret(each.inputs, each.mask))).toBeFalsy();
  }
});

test('control: code that loses one carry is caught', () => {
  const { code } = wholeProcedure(step, subject.field, graph);
  const last = code.findLastIndex(({ mnemonic }) => mnemonic === 'vpsrlq');
  const broken = code.with(last, { ...code[last], operands: code[last].operands.with(2, 63) });
  const faults = casesFor(subject, step, 4).map((each) =>
    faultIn(subject, step, each, runVectorProcedure({ formula: step, code: broken }, each.inputs, each.mask)),
  );
  expect(faults.some(Boolean)).toBe(true);
});
