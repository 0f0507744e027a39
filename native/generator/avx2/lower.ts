/**
 * Lowers formulas to functions of the System V convention, which brings a formula's mask in ymm0.
 *
 * A hot formula is compiled whole, and then the allocator decides which of its values are ever stored. Any other is a
 * call for each step, to subroutines that the field's formulas share and that spill to their caller's frame.
 */

import { createHash } from 'node:crypto';
import type { Formula, Place, Value } from '../formulas/program.ts';
import type { Slot } from '../formulas/schedule.ts';
import { times } from '../integers.ts';
import { Builder } from '../limbs/builder.ts';
import type { LimbField } from '../limbs/field.ts';
import { type Plan, plan } from '../limbs/plan.ts';
import type { Routine } from '../limbs/routine.ts';
import { type Inlining, isAmong } from '../print/c.ts';
import { remembered } from '../remembered.ts';
import { type Allocation, allocate } from './allocate.ts';
import { describe, Graph, type Order, type Vector, withOperandsFirst } from './graph.ts';
import {
  type Address,
  type Instruction,
  instruction,
  type Procedure,
  type Subroutine,
  VECTOR_BYTES,
} from './instructions.ts';
import searchedOrders from './orders.json' with { type: 'json' };
import { delayed, scheduled } from './schedule.ts';
import { type Sources, select } from './select.ts';

export const ARGUMENT_REGISTERS = ['rdi', 'rsi', 'rdx', 'rcx'];
/** A subroutine takes its output in the first of these, and its inputs in the others. */
const STEP_REGISTERS = ['rdi', 'rsi', 'rdx', 'rcx', 'rax'];
/** A formula keeps its parameters in these while it makes calls. */
const KEPT_REGISTERS = ['r8', 'r9', 'r10'];
const MODULUS_REGISTER = 'r11';

const RETURN_ADDRESS_BYTES = 8;
const PAGE_BYTES = 4096;

const vectorAt = (base: string, index: number, bytes = 0): Address => ({ base, offset: VECTOR_BYTES * index + bytes });

/** A frame holds the mask, the spills, and then any temporaries. A subroutine finds it past its return address. */
const frameAt = (index: number, inSubroutine = false): Address =>
  vectorAt('rsp', index, inSubroutine ? RETURN_ADDRESS_BYTES : 0);
const FIRST_SPILL = 1;

const sourcesIn = (graph: Graph, inputs: Sources['inputs'], inSubroutine: boolean): Sources => ({
  inputs,
  mask: graph.given(frameAt(0, inSubroutine)),
  datum: (index) => graph.given(vectorAt(MODULUS_REGISTER, index)),
});

/** Gives a whole formula's instructions, before they are scheduled. */
export function graphOfPlan({ formula, steps }: Plan, { offsets }: LimbField): Order {
  const graph = new Graph();
  const names = Object.keys(formula.parameters);
  const limbAt = ({ parameter, field }: Pick<Place, 'parameter' | 'field'>, limb: number): Address =>
    vectorAt(ARGUMENT_REGISTERS[names.indexOf(parameter)], field * offsets.length + limb);
  const limbs = new Map<Value, Vector[]>();
  const limbsOf = (value: Value): Vector[] =>
    limbs.get(value) ?? offsets.map((_, limb) => graph.given(limbAt((value as { place: Place }).place, limb)));
  for (const { value, routine, inputs } of steps)
    limbs.set(value, select(graph, routine, sourcesIn(graph, inputs.map(limbsOf), false)));

  const areBare = Object.values(formula.parameters).every(({ fields }) => fields.length === 0);
  const overlapping = areBare ? names : names.slice(0, 1);
  for (const { place, value } of formula.results) {
    for (const [limb, vector] of limbsOf(value).entries()) {
      const aliases = overlapping.map((parameter) => limbAt({ ...place, parameter }, limb));
      graph.store(limbAt(place, limb), vector, aliases);
    }
  }
  return delayed(graph.order());
}

/** Gives one step's instructions. Its output may be any of its inputs. */
function graphOfRoutine(routine: Routine): Order {
  const graph = new Graph();
  const [output, ...inputs] = STEP_REGISTERS.slice(0, 1 + routine.inputs);
  if (inputs.length < routine.inputs) throw new Error('a step has more inputs than there are registers for them');
  const elements = inputs.map((base) => routine.outputs.map((_, limb) => graph.given(vectorAt(base, limb))));
  for (const [limb, vector] of select(graph, routine, sourcesIn(graph, elements, true)).entries()) {
    const aliases = inputs.map((base) => vectorAt(base, limb));
    graph.store(vectorAt(output, limb), vector, aliases);
  }
  return delayed(graph.order());
}

/** Gives the name under which orders.json keeps an order for this graph. */
export const digestOf = (graph: Order): string =>
  createHash('sha256').update(describe(graph)).digest('hex').slice(0, 16);

/** Gives the order that bench/search-order.ts found by timing, or else the scheduler's. */
export function bestOrder(graph: Order, { offsets }: LimbField): Order {
  const searched = (searchedOrders as Record<string, string>)[digestOf(graph)];
  if (searched) return withOperandsFirst(searched.split(' ').map((position) => graph[Number(position)]));
  // A larger field's operands need more of the registers.
  return scheduled(graph, { window: 32, inFlight: offsets.length > 9 ? 4 : 6, slack: 1 });
}

/**
 * After one miss in its cache of decoded instructions, Zen 3 seems to stay in its slow decoder until a branch is taken.
 * So long code jumps to its next instruction now and then. Without that, a ladder took a fifth longer in some builds.
 */
const withJumps = (code: readonly Instruction[]): readonly Instruction[] =>
  code.length <= 400 ? code : code.flatMap((each, i) => (i % 64 === 63 ? [each, instruction('JUMP_TO_NEXT')] : each));

/** Puts `body` on an aligned frame of this many vectors. */
function framed(formula: Formula, field: LimbField, vectors: number, body: readonly Instruction[]): Procedure {
  const bytes = VECTOR_BYTES * vectors;
  const modulus = ARGUMENT_REGISTERS[Object.keys(formula.parameters).length];
  const code = [
    instruction('push', 'rbp'),
    instruction('mov', 'rbp', 'rsp'),
    // Windows grows a stack only if its pages are touched in turn.
    ...times(Math.floor(bytes / PAGE_BYTES), () => [
      instruction('sub', 'rsp', PAGE_BYTES),
      instruction('mov', frameAt(0), 'rbp'),
    ]).flat(),
    instruction('sub', 'rsp', bytes % PAGE_BYTES),
    instruction('and', 'rsp', -VECTOR_BYTES),
    ...(formula.masked ? [instruction('vmovdqa', frameAt(0), 'ymm0')] : []),
    ...(field.dataWords > 0 ? [instruction('mov', MODULUS_REGISTER, modulus)] : []),
    ...body,
    instruction('vzeroupper'),
    instruction('leave'),
  ];
  return { formula, code };
}

export function wholeProcedure(formula: Formula, field: LimbField, order: Order): Procedure {
  const { code, slots } = allocate(order, (slot) => frameAt(FIRST_SPILL + slot));
  return framed(formula, field, FIRST_SPILL + slots, withJumps(code));
}

/** Makes each distinct routine a subroutine, once. */
class Subroutines {
  readonly #byRoutine = new Map<Routine, Subroutine & Allocation>();
  readonly #byText = new Map<string, Subroutine & Allocation>();
  readonly copy: Routine;

  constructor(readonly field: LimbField) {
    this.copy = Builder.routine(field.machine, [field.bounds.factor], (_, [limbs]) => limbs);
  }

  of(routine: Routine, stem: string): Subroutine & Allocation {
    return remembered(this.#byRoutine, routine, () => this.#compile(graphOfRoutine(routine), stem));
  }

  #compile(graph: Order, stem: string): Subroutine & Allocation {
    return remembered(this.#byText, describe(graph), () => {
      const { code, slots } = allocate(bestOrder(graph, this.field), (slot) => frameAt(FIRST_SPILL + slot, true));
      return { name: `${stem}_${this.#byText.size}`, code: withJumps(code), slots };
    });
  }
}

function callingProcedure({ formula, steps, slots, copies, temporaries }: Plan, subroutines: Subroutines): Procedure {
  const { field } = subroutines;
  const limbs = field.offsets.length;
  const names = Object.keys(formula.parameters);
  const calls = [
    ...steps.map(({ routine, value, carries }, i) => ({
      target: subroutines.of(routine, carries ? 'carry' : value.op),
      elements: slots[i],
    })),
    ...copies.map(({ from, to }) => ({ target: subroutines.of(subroutines.copy, 'copy'), elements: [to, from] })),
  ];
  const firstTemporary = FIRST_SPILL + Math.max(0, ...calls.map(({ target }) => target.slots));
  const addressOf = (slot: Slot): Address =>
    typeof slot === 'number'
      ? frameAt(firstTemporary + limbs * slot)
      : vectorAt(KEPT_REGISTERS[names.indexOf(slot.parameter)], limbs * slot.field);

  const body = [
    ...names.map((_, i) => instruction('mov', KEPT_REGISTERS[i], ARGUMENT_REGISTERS[i])),
    ...calls.flatMap(({ target, elements }) => [
      ...elements.map((slot, i) => instruction('lea', STEP_REGISTERS[i], addressOf(slot))),
      { ...instruction('call'), target },
    ]),
  ];
  return framed(formula, field, firstTemporary + limbs * temporaries, body);
}

/** The `hot` formulas are compiled whole. */
export function lowerToAvx2(formulas: readonly Formula[], field: LimbField, hot: Inlining['products']): Procedure[] {
  const subroutines = new Subroutines(field);
  const wholes = new Map<string, Procedure>();
  return formulas.map((formula) => {
    if (!isAmong(hot, formula)) return callingProcedure(plan(formula, field), subroutines);
    // In four lanes, several formulas are the same code. One copy leaves more room in the CPU's caches.
    const graph = graphOfPlan(plan(formula, field), field);
    const key = `${Object.keys(formula.parameters).length} ${describe(graph)}`;
    const first = remembered(wholes, key, () => wholeProcedure(formula, field, bestOrder(graph, field)));
    if (first.formula === formula) return first;
    return { formula, code: [{ ...instruction('jmp'), target: { name: first.formula.name, code: first.code } }] };
  });
}
