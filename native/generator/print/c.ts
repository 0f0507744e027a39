/** Prints formulas in limbs as C. `word` and the capitalised operations come from the machine's header, scalar or vector. */

import { type Formula, ZERO } from '../formulas/program.ts';
import type { Schedule, Slot } from '../formulas/schedule.ts';
import { hex, ones, times } from '../integers.ts';
import { isProduct, type LimbField } from '../limbs/field.ts';
import { plan } from '../limbs/plan.ts';
import { isBoth, type Machine, type Node, type Routine } from '../limbs/routine.ts';
import { remembered } from '../remembered.ts';
import { type Naming, signature } from './declarations.ts';
import { block, type Lines } from './text.ts';

function literal(value: bigint, machine: Machine): string {
  return hex((machine.signed ? BigInt.asIntN : BigInt.asUintN)(machine.wordBits, value));
}

function expression(node: Node, [a, b, c]: string[], machine: Machine): string {
  const isZero = (operand: Node): boolean => operand.op === 'constant' && operand.lanes.every((lane) => lane === 0n);
  switch (node.op) {
    case 'input':
      return `in${node.element}->limb[${node.limb}]`;
    case 'datum':
      return `modulus[${node.index}]`;
    case 'constant':
      return `${node.lanes.length > 1 ? 'QUAD' : 'SPLAT'}(${node.lanes.map((lane) => literal(lane, machine)).join(', ')})`;
    case 'add':
      return node.wide ? `(wide)${a} + ${b}` : `${a} + ${b}`;
    case 'subtract':
      return `${a} - ${b}`;
    case 'select':
      return `SELECT(mask, ${a}, ${b})`;
    case 'mask':
      return `MASK_FROM_BIT(${a})`;
    case 'gate':
      return `${a} & ${b}`;
    case 'multiply':
      return `${a} * ${b}`;
    case 'multiplyWide':
      return `(wide)${a} * ${b}`;
    case 'multiply32':
      return `MULTIPLY_32(${a}, ${b})`;
    case 'madd52Low':
      return `MADD_52_LOW(${a}, ${b}, ${c})`;
    case 'madd52High':
      return `MADD_52_HIGH(${a}, ${b}, ${c})`;
    case 'pair16': {
      const [low, high] = node.operands;
      const highIsClear = low.op === 'lowBits' || (low.op === 'constant' && low.lanes.every((lane) => lane >= 0n));
      if (isZero(high)) return highIsClear ? a : `${a} & 0xffff`;
      return isZero(low) ? `SHIFT_LEFT(${b}, 16)` : `PAIR_16(${a}, ${b})`;
    }
    case 'dot16':
      return `DOT_16(${a}, ${b})`;
    case 'park':
    case 'fetch':
    case 'same':
      return a;
    case 'both':
      return `BOTH(${node.operands.map((limb) => (isZero(limb) ? 'NO_LIMB' : `LIMB_AT(&${expression(limb, [], machine)})`)).join(', ')})`;
    case 'multiplyBoth':
      return `MULTIPLY_BOTH(${a}, ${b})`;
    case 'lane':
      return `PARKED_LANE(${a}, ${node.index})`;
    case 'narrow':
      return `(word)${a}`;
    case 'shiftLeft':
      return `SHIFT_LEFT(${a}, ${node.bits})`;
    case 'shiftRight':
      return `${a} >> ${node.bits}`;
    case 'lowBits':
      return `${a} & ${hex(ones(node.bits))}`;
    case 'shuffle':
      if (b === undefined)
        return `SHUFFLE(${a}, SPLAT(0), ${node.lanes.map((lane, i) => (lane === ZERO ? node.lanes.length + i : lane)).join(', ')})`;
      if (node.lanes.includes(ZERO)) throw new Error('a shuffle of two operands cannot also clear a lane');
      return `SHUFFLE(${a}, ${b}, ${node.lanes.join(', ')})`;
    case 'signs': {
      if (node.lanes.some((sign) => Math.abs(sign) !== 1))
        return `${a} * QUAD(${node.lanes.map((sign) => literal(BigInt(sign), machine)).join(', ')})`;
      const flip = `QUAD(${node.lanes.map((sign) => literal(sign < 0 ? -1n : 0n, machine)).join(', ')})`;
      return `(${a} ^ ${flip}) - ${flip}`;
    }
  }
}

/** A limb is stored as soon as it is ready, but after that limb of every input is read: they may be one element. */
function statements({ nodes, outputs, machine }: Routine, results: readonly string[]): string[] {
  const limbs = outputs.length / results.length;
  const names = new Map(nodes.map((node, index) => [node, `t${index}`]));
  const nameOf = (node: Node): string => names.get(node) as string;
  const reads = (node: Node, limb: number): boolean =>
    node.op === 'both' ? node.operands.some((each) => reads(each, limb)) : node.op === 'input' && node.limb === limb;
  const storedAfter = outputs.map((output, i) => nodes.findLast((node) => node === output || reads(node, i % limbs)));
  return nodes.flatMap((node) => {
    const type = `${node.op === 'park' ? 'volatile' : 'const'} ${node.wide ? 'wide' : isBoth(node) ? 'both' : 'word'}`;
    const stores = outputs.flatMap((output, i) =>
      storedAfter[i] === node ? [`${results[Math.floor(i / limbs)]}->limb[${i % limbs}] = ${nameOf(output)};`] : [],
    );
    return [
      `${type} ${nameOf(node)} MAYBE_UNUSED = ${expression(node, node.operands.map(nameOf), machine)};`,
      ...stores,
    ];
  });
}

export interface Inlining {
  /** These formulas have their products inlined. All others call one shared copy. */
  readonly products: readonly string[] | 'all';
  /** These formulas have their sums and moves inlined. */
  readonly sums: readonly string[] | 'all';
}

export const isAmong = (names: Inlining['sums'], { name }: Formula): boolean => names === 'all' || names.includes(name);

export function pointerTo(slot: Slot): string {
  if (typeof slot === 'number') return `&t[${slot}]`;
  return slot.shape.fields.length > 0 ? `&${slot.parameter}->at[${slot.field}]` : slot.parameter;
}

/** Prints a formula as its temporaries, a call for each step, and its last copies. */
export function printFunction(
  formula: Formula,
  { copies, temporaries }: Schedule,
  calls: string[],
  naming: Naming,
): string {
  return block(signature(formula, naming), [
    ...(temporaries > 0 ? [`${naming.element} t[${temporaries}];`] : []),
    ...calls,
    ...copies.map(({ from, to }) => `*${pointerTo(to)} = *${pointerTo(from)};`.replaceAll('*&', '')),
    ...(naming.takesData && calls.length === 0 ? ['(void)modulus;'] : []),
  ]);
}

export function printC(formulas: readonly Formula[], field: LimbField, naming: Naming, inlining: Inlining): Lines {
  const { element, takesData } = naming;
  const helpers = new Map<string, { name: string; text: string }>();

  /** Equal routines are printed once. */
  const call = (routine: Routine, stem: string, inline: boolean, operands: string[]): string => {
    const masked = routine.nodes.some((node) => node.op === 'select');
    const results = times(operands.length - routine.inputs, (i) => `out${i || ''}`);
    const parameters = [
      ...results.map((name) => `${element} *${name}`),
      ...times(routine.inputs, (i) => `const ${element} *in${i}`),
    ];
    const extras = [...(masked ? ['word mask'] : []), ...(takesData ? ['const word *modulus MAYBE_UNUSED'] : [])];
    const body = statements(routine, results);
    const helper = remembered(helpers, String([inline, ...body]), () => {
      const name = `${stem}_${helpers.size}`;
      const head = `static ${inline ? 'ALWAYS_INLINE' : 'NEVER_INLINE'} void ${name}(${[...parameters, ...extras].join(', ')})`;
      return { name, text: block(head, body) };
    });
    return `${helper.name}(${[...operands, ...(masked ? ['mask'] : []), ...(takesData ? ['modulus'] : [])].join(', ')});`;
  };

  const functions = formulas.map((formula) => {
    const planned = plan(formula, field);
    const calls = planned.steps.map((step, i) => {
      const { routine, value, others, carries } = step;
      const inline = !others && isAmong(isProduct(step) ? inlining.products : inlining.sums, formula);
      return call(routine, carries ? 'carry' : others ? 'products' : value.op, inline, planned.slots[i].map(pointerTo));
    });
    return printFunction(formula, planned, calls, naming);
  });
  return [[...helpers.values()].map((helper) => helper.text), functions];
}
