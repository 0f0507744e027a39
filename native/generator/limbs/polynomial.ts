/** Expands sums of products, to prove that two ways of computing a column give one value for all inputs. */
import type { Node } from './routine.ts';

/** The coefficient of each monomial, which is named by its sorted inputs. */
type Polynomial = ReadonlyMap<string, bigint>;
type Monomial = readonly [name: string, coefficient: bigint];

function collected(monomials: readonly Monomial[]): Polynomial {
  const sum = new Map<string, bigint>();
  for (const [name, coefficient] of monomials) sum.set(name, (sum.get(name) ?? 0n) + coefficient);
  return sum;
}

const negated = (a: Polynomial): Monomial[] => [...a].map(([name, coefficient]) => [name, -coefficient]);

const productOf = (a: Polynomial, b: Polynomial): Monomial[] =>
  [...a].flatMap(([x, m]) => [...b].map(([y, n]): Monomial => [`${x} ${y}`.trim().split(' ').sort().join(' '), m * n]));

function expand(node: Node, lane: number): Polynomial {
  const operand = (i: number): Polynomial => expand(node.operands[i], lane);
  switch (node.op) {
    case 'input':
      return collected([[`${node.element}.${node.limb}`, 1n]]);
    case 'constant':
      return collected([['', node.lanes[0]]]);
    case 'add':
      return collected([...operand(0), ...operand(1)]);
    case 'subtract':
      return collected([...operand(0), ...negated(operand(1))]);
    case 'multiply':
    case 'multiplyBoth':
      return collected(productOf(operand(0), operand(1)));
    case 'park':
      return operand(0);
    case 'both':
      return operand(lane);
    case 'lane':
      return expand(node.operands[0], node.index);
    default:
      throw new Error(`${node.op} is no part of a polynomial`);
  }
}

export const areOnePolynomial = (a: Node, b: Node): boolean =>
  [...collected([...expand(a, 0), ...negated(expand(b, 0))]).values()].every((coefficient) => coefficient === 0n);
