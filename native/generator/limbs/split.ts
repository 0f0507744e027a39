/**
 * Wasm's scalar code waits on the CPU's one integer multiplier, while the vector units are idle. So three products are
 * made side by side: two in the lanes of i64x2.extmul, and the third in scalar code. For a large field they are the
 * three products of one level of Karatsuba's method. merged.ts takes them from a point formula instead.
 */
import { times } from '../integers.ts';
import type { Builder } from './builder.ts';
import { limbPairs } from './columns.ts';
import type { Node } from './routine.ts';

/** The operands of a product, in limbs of one width. If they are equal, it is a square. */
export type Factors = readonly [a: readonly Node[], b: readonly Node[]];

/** Column k of a product. A square takes each mixed pair of limbs once, and doubles their sum. */
function columnOf(builder: Builder, op: 'multiply' | 'multiplyBoth', [a, b]: Factors, k: number): Node {
  const isSquare = a.every((limb, i) => limb === b[i]);
  const pairs = limbPairs(a.length, isSquare).filter(({ i, j }) => i + j === k);
  const [once, twice] = [0, 1].map((doubled) =>
    pairs
      .filter((pair) => pair.doubled === doubled)
      .reduce((sum, { i, j }) => builder.add(sum, builder.apply(op, a[i], b[j])), builder.zero),
  );
  return builder.add(builder.add(twice, twice), once);
}

/**
 * Gives the columns of three products of one length. The first two go in lanes, and their limbs must be inputs of the
 * routine, or zero. Parking each column makes the engines alternate between the vector units and the multiplier.
 */
export function threeProducts(builder: Builder, first: Factors, second: Factors, third: Factors): Node[][] {
  const paired = (side: number): Node[] => first[side].map((limb, i) => builder.apply('both', limb, second[side][i]));
  const inLanes: Factors = [paired(0), paired(1)];
  const columns = times(2 * third[0].length - 1, (k) => {
    const both = builder.apply('park', columnOf(builder, 'multiplyBoth', inLanes, k));
    const scalar = builder.apply('park', columnOf(builder, 'multiply', third, k));
    return [builder.lane(both, 0), builder.lane(both, 1), scalar];
  });
  return times(3, (product) => columns.map((column) => column[product]));
}

/** Only scalar wasm has the lanes, and they are loaded straight from memory. */
export const canSplit = ({ machine }: Builder, a: Node[], b: Node[]): boolean =>
  machine.multiplier === 'multiply' && [...a, ...b].every(({ op }) => op === 'input');

/** Gives the columns of a·b, for limbs of one width. */
export function splitColumns(builder: Builder, a: Node[], b: Node[]): Node[] {
  const half = Math.ceil(a.length / 2);
  const ofEach = (limb: (x: Node[], i: number) => Node): Factors => [
    times(half, (i) => limb(a, i)),
    times(half, (i) => limb(b, i)),
  ];
  const upper = (x: Node[], i: number): Node => x[half + i] ?? builder.zero;
  const [low, high, cross] = threeProducts(
    builder,
    ofEach((x, i) => x[i]),
    ofEach(upper),
    ofEach((x, i) => builder.apply('subtract', x[i], upper(x, i))),
  );
  const middle = cross.map((column, k) => builder.apply('subtract', builder.add(low[k], high[k]), column));
  return times(2 * a.length - 1, (k) => {
    const parts = [low, middle, high].map((part, i) => part[k - i * half] ?? builder.zero);
    // Intervals cannot see that most of these terms cancel, so the column takes the range of the plain one.
    return builder.apply(
      'same',
      parts.reduce((sum, part) => builder.add(sum, part)),
      columnOf(builder, 'multiply', [a, b], k),
    );
  });
}
