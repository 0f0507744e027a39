/** Chooses instructions for a routine's nodes. Each result has the routine's own value, so its intervals still hold. */
import { type Lanes, ZERO } from '../formulas/program.ts';
import { ones, times } from '../integers.ts';
import { contains, unsignedBits } from '../interval.ts';
import { laneOf, type Node, type Routine } from '../limbs/routine.ts';
import type { Graph, Vector } from './graph.ts';

/** A routine may read these values. */
export interface Sources {
  /** Each input is a list of its limbs. */
  readonly inputs: readonly (readonly Vector[])[];
  readonly mask: Vector;
  readonly datum: (index: number) => Vector;
}

/** Gives all ones in the lanes that pass the test. */
const maskOf = (graph: Graph, lanes: Lanes, test: (lane: number) => boolean): Vector =>
  graph.constant(lanes.map((lane) => -BigInt(test(lane))));

/** Gives an immediate that holds `width` bits for each lane. */
const packed = (fields: readonly number[], width: number): number =>
  fields.reduce((bits, field, i) => bits | (field << (width * i)), 0);

/** Picks the cheapest instruction that puts one vector's lanes in this order. An undefined lane may be anything. */
function permute(graph: Graph, a: Vector, lanes: readonly (number | undefined)[]): Vector {
  const fits = (given: Lanes): boolean => lanes.every((lane, i) => lane === undefined || lane === given[i]);
  if (fits([0, 1, 2, 3])) return a;
  const pairs = [
    [1, 0],
    [0, 0],
    [1, 1],
  ];
  const doubled = ([x, y]: Lanes): Lanes => [2 * x, 2 * x + 1, 2 * y, 2 * y + 1];
  const withinHalves = pairs.find(([x, y]) => fits([x, y, x + 2, y + 2]));
  if (withinHalves) return graph.compute('vpshufd', [a], packed(doubled(withinHalves), 2));
  const ofHalves = pairs.find((pair) => fits(doubled(pair)));
  if (ofHalves) return graph.compute('vperm2i128', [a, a], packed(ofHalves, 4));
  if (lanes.every((lane, i) => lane === undefined || lane >> 1 === i >> 1)) {
    const odd = lanes.map((lane) => (lane ?? 0) & 1);
    return graph.compute('vshufpd', [a, a], packed(odd, 1));
  }
  const filled = lanes.map((lane) => lane ?? 0);
  return graph.compute('vpermq', [a], packed(filled, 2));
}

function shuffle(graph: Graph, lanes: Lanes, operands: readonly Vector[]): Vector {
  const isSecond = (lane: number): boolean => lane >= 4;
  // `vshufpd` takes its even lanes from one operand and its odd lanes from the other, each within its half.
  const even = Number(isSecond(lanes[0]));
  const alternates = lanes.every((lane, i) => lane >> 1 === (i >> 1) + 2 * ((i ^ even) & 1));
  if (alternates && lanes.some((lane, i) => lane % 4 !== i)) {
    const odd = lanes.map((lane) => lane & 1);
    return graph.compute('vshufpd', [operands[even], operands[1 - even]], packed(odd, 1));
  }

  const [first, second] = operands.map((operand, index) => {
    const own = lanes.map((lane) => (lane >> 2 === index ? lane % 4 : undefined));
    return permute(graph, operand, own);
  });
  const both = second ? blend(graph, first, second, lanes) : first;
  return lanes.includes(ZERO) ? graph.compute('vpand', [both, maskOf(graph, lanes, (lane) => lane !== ZERO)]) : both;
}

/** Takes `second` in the lanes that count on into a second operand. */
function blend(graph: Graph, first: Vector, second: Vector, lanes: Lanes): Vector {
  if (first.operation === 'vblendvpd' && second.operation === 'vblendvpd') {
    // A blend of two opposite selections is one selection, by a mask that is inverted in some lanes.
    const [a, b, mask] = first.operands;
    if ([b, a, mask].every((operand, i) => operand === second.operands[i])) {
      const inverted = graph.compute('vpxor', [mask, maskOf(graph, lanes, (lane) => lane >= 4)]);
      return graph.compute('vblendvpd', [a, b, inverted]);
    }
  }
  const taken = lanes.map((lane) => (lane >= 4 ? 3 : 0));
  return graph.compute('vpblendd', [first, second], packed(taken, 2));
}

const KEEPS_HALVES_APART: readonly Node['op'][] = [
  'input',
  'constant',
  'add',
  'subtract',
  'select',
  'shuffle',
  'signs',
];

/**
 * Whether to compute modulo 2^32, in the low half of each lane. There one instruction can negate some lanes and clear
 * others. The high halves stay zero, so the results are the same if they and the inputs fit.
 */
const worksInLowHalves = ({ nodes, outputs }: Routine): boolean =>
  nodes.some((node) => node.op === 'signs' && node.lanes.includes(0)) &&
  nodes.every(({ op }) => KEEPS_HALVES_APART.includes(op)) &&
  [...nodes.filter(({ op }) => op === 'input'), ...outputs].every(({ range }) =>
    range.every((lane) => contains(unsignedBits(32), lane)),
  );

/** This is a vector plus a constant. The constant waits, so that all those of one sum cost one addition. */
interface Sum {
  readonly vector?: Vector;
  readonly constant?: readonly bigint[];
}

/** Adds the routine to the graph, and returns its outputs. */
export function select(graph: Graph, routine: Routine, sources: Sources): Vector[] {
  const inLowHalves = worksInLowHalves(routine);
  const [add, subtract] = inLowHalves ? (['vpaddd', 'vpsubd'] as const) : (['vpaddq', 'vpsubq'] as const);
  const constantOf = (lanes: readonly bigint[]): Vector =>
    graph.constant(inLowHalves ? lanes.map((lane) => BigInt.asUintN(32, lane)) : lanes);
  const sums = new Map<Node, Sum>();
  const sumOf = (node: Node): Sum => sums.get(node) as Sum;

  const vectorOf = (node: Node): Vector => {
    const { vector, constant = [0n] } = sumOf(node);
    if (!vector) return constantOf(constant);
    return constant.some(Boolean) ? graph.compute(add, [vector, constantOf(constant)]) : vector;
  };

  const plus = ([a, b]: Sum[]): Sum => ({
    vector: a.vector && b.vector ? graph.compute(add, [a.vector, b.vector]) : (a.vector ?? b.vector),
    constant: times(4, (lane) => laneOf(a.constant ?? [0n], lane) + laneOf(b.constant ?? [0n], lane)),
  });

  /** The negative of x is its complement plus one. */
  const withSigns = (a: Vector, signs: Lanes): Sum => {
    if (signs.some((sign) => Math.abs(sign) > 1)) throw new Error('AVX2 cannot multiply whole lanes');
    if (inLowHalves) return { vector: graph.compute('vpsignd', [a, constantOf(signs.map(BigInt))]) };
    const kept = signs.includes(0) ? graph.compute('vpand', [a, maskOf(graph, signs, Boolean)]) : a;
    return {
      vector: graph.compute('vpxor', [kept, maskOf(graph, signs, (sign) => sign < 0)]),
      constant: signs.map((sign) => BigInt(sign < 0)),
    };
  };

  const compute = (node: Node, operands: Vector[]): Vector => {
    const [a, b] = operands;
    switch (node.op) {
      case 'input':
        return sources.inputs[node.element][node.limb];
      case 'datum':
        return sources.datum(node.index);
      case 'subtract':
        return graph.compute(subtract, operands);
      case 'multiply32':
        return graph.compute('vpmuludq', operands);
      case 'gate':
        return graph.compute('vpand', operands);
      case 'mask':
        return graph.compute(subtract, [constantOf([0n]), a]);
      case 'lowBits':
        return graph.compute('vpand', [a, constantOf([ones(node.bits)])]);
      case 'shiftRight':
        return graph.compute('vpsrlq', operands, node.bits);
      case 'shiftLeft':
        return node.bits === 1 ? graph.compute(add, [a, a]) : graph.compute('vpsllq', operands, node.bits);
      case 'select':
        return graph.compute('vblendvpd', [b, a, sources.mask]);
      case 'shuffle':
        return shuffle(graph, node.lanes, operands);
      default:
        throw new Error(`AVX2 has no instruction for ${node.op}`);
    }
  };

  for (const node of routine.nodes) {
    if (node.op === 'constant') sums.set(node, { constant: node.lanes });
    else if (node.op === 'add') sums.set(node, plus(node.operands.map(sumOf)));
    else if (node.op === 'signs') sums.set(node, withSigns(vectorOf(node.operands[0]), node.lanes));
    else sums.set(node, { vector: compute(node, node.operands.map(vectorOf)) });
    // An output takes its constant here, so that it can be stored before the next limb is begun.
    if (routine.outputs.includes(node)) vectorOf(node);
  }
  return routine.outputs.map(vectorOf);
}
