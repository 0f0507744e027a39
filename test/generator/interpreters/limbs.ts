/** Runs a routine as the hardware would, dropped bits and all. It shares no rule with the interval analysis. */
import { ZERO } from '../../../native/generator/formulas/program.ts';
import { times } from '../../../native/generator/integers.ts';
import { isBoth, laneOf, type Node, type Routine } from '../../../native/generator/limbs/routine.ts';

/** An element is its limbs, and a limb is its lanes. */
export type Limbs = readonly (readonly bigint[])[];

export function interpret(routine: Routine, inputs: readonly Limbs[], data: readonly bigint[], mask = false): Limbs {
  const { wordBits, signed } = routine.machine;
  const lanes = inputs[0][0].length;
  const { asIntN, asUintN } = BigInt;
  const extend = signed ? asIntN : asUintN;
  const values = new Map<Node, bigint[]>();

  const step = (node: Node, lane: number): bigint => {
    const operands = node.operands.map((operand) => values.get(operand) as bigint[]);
    const [a, b, c] = operands.map((operand) => operand[lane]);
    switch (node.op) {
      case 'input':
        return inputs[node.element][node.limb][lane];
      case 'datum':
        return data[node.index];
      case 'constant':
        return laneOf(node.lanes, lane);
      case 'add':
        return a + b;
      case 'subtract':
        return a - b;
      case 'select':
        return mask ? a : b;
      case 'mask':
        return -a;
      case 'gate':
        return a & b;
      case 'multiply':
      case 'multiplyWide':
        return a * b;
      case 'multiply32':
        return asUintN(32, a) * asUintN(32, b);
      case 'madd52Low':
        return a + asUintN(52, b * c);
      case 'madd52High':
        return a + ((asUintN(52, b) * asUintN(52, c)) >> 52n);
      case 'pair16':
        return asUintN(16, a) | (b << 16n);
      case 'dot16':
        return asIntN(16, a) * asIntN(16, b) + asIntN(16, a >> 16n) * asIntN(16, b >> 16n);
      case 'park':
      case 'fetch':
      case 'narrow':
      case 'same':
        return a;
      case 'both':
        return asUintN(32, operands[lane][0]);
      case 'multiplyBoth':
        return asIntN(32, a) * asIntN(32, b);
      case 'lane':
        return operands[0][node.index];
      case 'shiftLeft':
        return a << BigInt(node.bits);
      case 'shiftRight':
        return a >> BigInt(node.bits);
      case 'lowBits':
        return asUintN(node.bits, a);
      case 'shuffle':
        return node.lanes[lane] === ZERO ? 0n : operands.flat()[node.lanes[lane]];
      case 'signs':
        return a * BigInt(node.lanes[lane]);
    }
  };

  for (const node of routine.nodes) {
    values.set(
      node,
      times(isBoth(node) ? 2 : lanes, (lane) => extend(wordBits * (node.wide ? 2 : 1), step(node, lane))),
    );
  }
  return routine.outputs.map((node) => (values.get(node) as bigint[]).map((limb) => extend(wordBits, limb)));
}
