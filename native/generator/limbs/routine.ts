/**
 * The intermediate form: straight-line code on machine words, one lane or several.
 *
 * Words wrap around, so sums and low products may leave the word's range and come back. Each node carries the
 * interval of its true integer value in every lane, and each operation that depends on more than the value mod
 * 2^bits demands that its operand fit. A routine that can be built, or analysed, therefore cannot overflow.
 */
import { type Lanes, ZERO } from '../formulas/program.ts';
import { power, times } from '../integers.ts';
import {
  between,
  contains,
  demand,
  exactly,
  hull,
  type Interval,
  lowBits,
  negation,
  product,
  shiftedRight,
  signedBits,
  sum,
  unsignedBits,
} from '../interval.ts';

export interface Machine {
  readonly wordBits: 32 | 64;
  /** Whether limbs may be negative. */
  readonly signed: boolean;
  /** The instruction that multiplies two limbs; see `Operation`. */
  readonly multiplier: 'multiply' | 'multiplyWide' | 'multiply32' | 'madd52' | 'dot16';
}

export type Operation =
  | { readonly op: 'input'; readonly element: number; readonly limb: number }
  | { readonly op: 'datum'; readonly index: number; readonly low: bigint; readonly high: bigint } // of the modulus
  | { readonly op: 'fetch'; readonly index: number } // a parked value, read once for all uses with this index
  | { readonly op: 'lane'; readonly index: number } // of a parked vector; see `isBoth`
  | { readonly op: 'constant'; readonly lanes: readonly bigint[] }
  | { readonly op: 'shiftLeft' | 'shiftRight' | 'lowBits'; readonly bits: number }
  | { readonly op: 'shuffle' | 'signs'; readonly lanes: Lanes }
  | {
      readonly op:
        | 'add'
        | 'subtract'
        | 'select' // by the routine's mask
        | 'mask' // all ones if a is 1, and zero if it is 0
        | 'gate' // b where the mask a is set, and otherwise zero
        | 'multiply' // the low word of the product
        | 'multiplyWide' // 64 × 64 to 128 bits
        | 'multiply32' // 32 × 32 to 64 bits
        | 'madd52Low' // a + the low 52 bits of b·c
        | 'madd52High' // a + (b·c >> 52)
        | 'pair16' // two signed 16-bit halves
        | 'dot16' // the dot product of two pairs
        | 'park' // a, kept in memory and read again for each use; parks happen in the order that they were built
        | 'both' // two inputs, or an input and zero, as the signed 32-bit lanes of a vector in scalar code
        | 'multiplyBoth' // 32 × 32 to 64 bits in each of those lanes
        | 'same' // a, with the range of b, which is the same polynomial in the inputs and is never computed
        | 'narrow'; // a double word to a word
    };

/** An interval for each lane; a single one stands for all lanes. */
export type Range = readonly Interval[];

export type Node = Operation & {
  readonly operands: readonly Node[];
  /** Whether it has twice the word's size. */
  readonly wide: boolean;
  readonly range: Range;
};

export interface Routine {
  readonly machine: Machine;
  readonly inputs: number;
  readonly nodes: readonly Node[];
  /** The limbs of the result. With several results, each one's follow those of the one before. */
  readonly outputs: readonly Node[];
  /** This bounds the result, for the inputs that the routine was built for. */
  readonly bound: Bound;
}

/** The range of each limb of an element. */
export type Bound = readonly Range[];

export const laneOf = <T>(lanes: readonly T[], lane: number): T => lanes[lanes.length === 1 ? 0 : lane];

/** Whether this is a vector of two lanes in scalar code. */
export const isBoth = ({ op, operands }: Node): boolean =>
  op === 'both' || op === 'multiplyBoth' || ((op === 'add' || op === 'park') && isBoth(operands[0]));

export const wordRange = (machine: Machine, wide = false): Interval =>
  (machine.signed ? signedBits : unsignedBits)(machine.wordBits * (wide ? 2 : 1));

/** The range of `node` given its operands' ranges. Throws `BoundError` if an operand may not fit. */
export function transfer(
  machine: Machine,
  node: Operation & Pick<Node, 'operands'>,
  rangeOf: (node: Node) => Range,
): Range {
  const ranges = node.operands.map(rangeOf);
  const each = (rule: (lane: Interval[]) => Interval, all = ranges): Range =>
    times(Math.max(...all.map((range) => range.length)), (lane) => rule(all.map((range) => laneOf(range, lane))));
  const exact = (a: Interval): Interval => demand(wordRange(machine, node.operands[0].wide), a, node.op);
  const fitting = (bits: number, a: Interval, b: Interval): Interval =>
    product(demand(unsignedBits(bits), a, node.op), demand(unsignedBits(bits), b, node.op));

  switch (node.op) {
    case 'input':
      throw new Error('an input has no rule');
    case 'datum':
      return [between(node.low, node.high)];
    case 'constant':
      return node.lanes.map(exactly);
    case 'add':
      return each(([a, b]) => sum(a, b));
    case 'subtract':
      return each(([a, b]) => sum(a, negation(b)));
    case 'select':
      return each(([a, b]) => hull(a, b));
    case 'mask':
      return each(([a]) => negation(demand(unsignedBits(1), a, node.op)));
    case 'gate':
      return each(([, b]) => hull(exactly(0n), b));
    case 'multiply':
    case 'multiplyBoth':
      return each(([a, b]) => product(a, b));
    case 'multiplyWide':
      return each(([a, b]) => fitting(64, a, b));
    case 'multiply32':
      return each(([a, b]) => fitting(32, a, b));
    case 'madd52Low':
      return each(([a, b, c]) => sum(a, lowBits(fitting(52, b, c), 52)));
    case 'madd52High':
      return each(([a, b, c]) => sum(a, shiftedRight(fitting(52, b, c), 52)));
    case 'pair16':
      return each((halves) => hull(...halves.map((half) => demand(signedBits(16), half, node.op))));
    case 'dot16': {
      const halvesOf = (pair: Node): Range[] =>
        pair.op === 'pair16' ? pair.operands.map(rangeOf) : halvesOf(pair.operands[0]);
      const halves = node.operands.flatMap(halvesOf);
      return each(([a, b, c, d]) => sum(product(a, c), product(b, d)), halves);
    }
    case 'park':
    case 'fetch':
    case 'narrow':
      return ranges[0];
    case 'both':
      return ranges.map(([lane]) => demand(signedBits(32), lane, node.op));
    case 'lane':
      return [ranges[0][node.index]];
    case 'same':
      return ranges[1];
    case 'shiftLeft':
      return each(([a]) => product(a, exactly(power(node.bits))));
    case 'shiftRight':
      return each(([a]) => shiftedRight(exact(a), node.bits));
    case 'lowBits':
      return each(([a]) => lowBits(a, node.bits));
    case 'shuffle':
      return node.lanes.map((lane, _, { length }) =>
        lane === ZERO ? exactly(0n) : laneOf(ranges[Math.floor(lane / length)], lane % length),
      );
    case 'signs':
      return node.lanes.map((sign, lane) => product(laneOf(ranges[0], lane), exactly(BigInt(sign))));
  }
}

/** The bound of a routine's result for other inputs than it was built for. */
export function analyse(routine: Routine, inputs: readonly Bound[]): Bound {
  const ranges = new Map<Node, Range>();
  const rangeOf = (node: Node): Range => ranges.get(node) as Range;
  for (const node of routine.nodes) {
    const range = node.op === 'input' ? inputs[node.element][node.limb] : transfer(routine.machine, node, rangeOf);
    demandWidening(routine.machine, node, rangeOf);
    ranges.set(node, range);
  }
  return routine.outputs.map((node) => demandStorable(routine.machine, rangeOf(node)));
}

/** A word that joins a double word is extended, so it must hold its true value. */
export function demandWidening(machine: Machine, node: Node, rangeOf: (node: Node) => Range): void {
  for (const operand of node.wide ? node.operands : []) {
    if (!operand.wide) for (const lane of rangeOf(operand)) demand(wordRange(machine), lane, 'widening');
  }
}

export function demandStorable(machine: Machine, range: Range): Range {
  return range.map((lane) => demand(wordRange(machine), lane, 'a stored limb'));
}

export const boundContains = (outer: Bound, inner: Bound): boolean =>
  inner.every((range, limb) => contains(hull(...outer[limb]), hull(...range)));
