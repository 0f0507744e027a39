/**
 * F_p[i], with i² = −1 and p = 2^bits − c: Faz-Hernández, Longa and Sánchez, algorithms 6 and 7, in unsaturated limbs.
 * The products of parts are combined before they are reduced, so a product takes two reductions and not three.
 */
import { bitLength, power, times } from '../integers.ts';
import type { Builder } from './builder.ts';
import { SplitColumns } from './columns.ts';
import type { LimbField } from './field.ts';
import { combine, halvesField, productColumns } from './halves.ts';
import type { Machine, Node } from './routine.ts';

/** Brings the upper n columns down, each times `fold`. A column is split first unless it is a double word. */
function foldColumns(builder: Builder, columns: Node[], radix: number, fold: bigint): Node[] {
  const n = columns.length / 2;
  const [low, high] = [columns.slice(0, n), columns.slice(n)];
  if (high[0].wide) return low.map((column, k) => combine(builder, [1n, column], [fold, high[k]]));

  const tops = high.map((column) => (column === builder.zero ? column : builder.shiftRight(column, radix)));
  const limbs = high.map((column, k) =>
    builder.add(column === builder.zero ? column : builder.lowBits(column, radix), tops[k - 1] ?? builder.zero),
  );
  if (builder.machine.multiplier !== 'madd52') {
    return low.map((column, k) => combine(builder, [1n, column], [fold, limbs[k]]));
  }
  const sums = new SplitColumns(builder, radix);
  for (const [k, column] of low.entries()) sums.add(k, column);
  for (const [k, limb] of limbs.entries()) sums.addProduct(k, limb, builder.constant(fold));
  sums.add(0, combine(builder, [fold, sums.take(n)], [fold * fold, tops[n - 1]]));
  return times(n, (k) => sums.take(k));
}

export function quadraticField(p: bigint, machine: Machine): LimbField {
  const bits = bitLength(p);
  const c = power(bits) - p;
  const n = Math.ceil(bits / (['multiplyWide', 'madd52'].includes(machine.multiplier) ? 48 : 28));
  const radix = Math.ceil(bits / n);
  const fold = c << BigInt(n * radix - bits);
  const starts = [0, n];
  // Where columns may be negative. Elsewhere a fourth product costs less than making them positive.
  const karatsuba = machine.signed || machine.multiplier === 'multiplyWide';

  return halvesField(
    {
      description: `(2^${bits} - ${c})[i]`,
      p,
      halfBits: bits,
      radix,
      offsets: [0, 64 * Math.ceil(bits / 64)].flatMap((start) => times(n, (i) => start + i * radix)),
      residues: starts.map((start) => times(n, (i) => start + i)),
      wraps: [[[0, c]], [[n, c]]],
      columns(builder, a, b, field) {
        const [a0, a1, b0, b1] = [a, b].flatMap((x) => [x.slice(0, n), x.slice(n)]);
        const plus = (x: Node[], y: Node[]): Node[] => x.map((limb, i) => builder.add(limb, y[i]));
        const minus = (x: Node[], y: Node[]): Node[] =>
          x.map((limb, i) => (y[i] === builder.zero ? limb : builder.apply('subtract', limb, y[i])));
        const settled = (x: Node[]): Node[] => field.settle(builder, [...x, ...x]).slice(0, n);
        const product = (...pairs: [Node[], Node[]][]): Node[] => productColumns(builder, radix, ...pairs);

        const parts = (): Node[][] => {
          if (a === b) return [product([plus(a0, a1), settled(minus(a0, a1))]), product([plus(a0, a0), a1])];
          if (!karatsuba) {
            const negated = settled(a1.map((limb) => builder.apply('subtract', builder.zero, limb)));
            return [product([a0, b0], [negated, b1]), product([a0, b1], [a1, b0])];
          }
          const T0 = product([a0, b0]);
          const T1 = product([a1, b1]);
          const T2 = product([plus(a0, a1), plus(b0, b1)]);
          return [minus(T0, T1), minus(minus(T2, T0), T1)];
        };
        return parts().flatMap((part) => foldColumns(builder, part, radix, fold));
      },
    },
    machine,
  );
}
