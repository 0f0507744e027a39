/**
 * The field of p = 2^2m − 2^m − 1, by one level of Karatsuba's method (Hamburg, "Ed448-Goldilocks", section 3.2).
 *
 * An element is a₀ + a₁φ for φ = 2^m. As φ² = φ + 1, a product is (L + H) + (M − L)φ, where L = a₀b₀, H = a₁b₁ and
 * M = (a₀ + a₁)(b₀ + b₁): the reduction costs nothing beyond Karatsuba's own additions. Each half has n limbs, and
 * column n of a product of halves is worth σφ, where σ is 1 unless the limbs overshoot m.
 */
import { bitLength, power, times } from '../integers.ts';
import { BoundError } from '../interval.ts';
import type { Builder } from './builder.ts';
import type { LimbField } from './field.ts';
import { combine, type HalvesField, halvesField, productColumns } from './halves.ts';
import type { Machine, Node } from './routine.ts';
import { type Factors, threeProducts } from './split.ts';

export const isGoldilocks = (p: bigint): boolean => p === power(bitLength(p)) - power(bitLength(p) >> 1) - 1n;

const WIDEST_LIMB: Partial<Record<Machine['multiplier'], number>> = {
  multiplyWide: 58,
  madd52: 48,
  multiply: 28,
  multiply32: 28,
};

/** Gives the operands of L, H and M. */
function operandsOf(builder: Builder, element: readonly Node[]): Node[][] {
  const [low, high] = [element.slice(0, element.length / 2), element.slice(element.length / 2)];
  return [low, high, low.map((limb, i) => builder.add(limb, high[i]))];
}

/** A term past column n − 1 takes its limb from σφb instead, so only n columns of L, H and M are ever formed. */
function multiply(builder: Builder, a: Node[], b: Node[], sigma: bigint, field: HalvesField): Node[] {
  const n = a.length / 2;
  const [left, right] = [operandsOf(builder, a), operandsOf(builder, b)];
  // φb = b₁ + (b₀ + b₁)φ.
  const wrapped = operandsOf(
    builder,
    [...right[1], ...right[2]].map((limb) => combine(builder, [sigma, limb])),
  );
  const partner = (part: number, i: number): Node => (i >= 0 ? right[part][i] : wrapped[part][n + i]);

  const columns = (addProduct: (sum: Node, x: Node, y: Node) => Node): Node[] => {
    const [L, H, M] = left.map((limbs, part) =>
      times(n, (k) => limbs.reduce((sum, limb, j) => addProduct(sum, limb, partner(part, k - j)), builder.zero)),
    );
    return [...builder.byLimb('add', L, H), ...builder.byLimb('subtract', M, L)];
  };
  if (builder.machine.multiplier !== 'madd52') return columns((sum, x, y) => builder.add(sum, builder.multiply(x, y)));
  const lows = columns((sum, x, y) => builder.apply('madd52Low', sum, x, y));
  const highs = columns((sum, x, y) => builder.apply('madd52High', sum, x, y));
  return field.join(builder, lows, highs);
}

/** Takes L, H and M with all 2n columns. */
function fromWholeColumns(builder: Builder, [L, H, M]: Node[][], sigma: bigint): Node[] {
  const n = L.length / 2;
  return [
    ...times(n, (k) => combine(builder, [1n, L[k]], [1n, H[k]], [sigma, M[n + k]], [-sigma, L[n + k]])),
    ...times(n, (k) => combine(builder, [1n, M[k]], [-1n, L[k]], [sigma, M[n + k]], [sigma, H[n + k]])),
  ];
}

/** Here the three squares keep all 2n columns, so that each mixed pair of limbs is multiplied once. */
function square(builder: Builder, a: Node[], sigma: bigint, radix: number): Node[] {
  const squares = operandsOf(builder, a).map((half) => productColumns(builder, radix, [half, half]));
  return fromWholeColumns(builder, squares, sigma);
}

/** In scalar wasm, L and H go in vector lanes beside M. */
function split(builder: Builder, a: Node[], b: Node[], sigma: bigint): Node[] {
  const [L, H, M] = operandsOf(builder, a).map((half, part): Factors => [half, operandsOf(builder, b)[part]]);
  const products = threeProducts(builder, L, H, M).map((columns) => [...columns, builder.zero]);
  return fromWholeColumns(builder, products, sigma);
}

export function goldilocksField(p: bigint, machine: Machine): LimbField {
  const m = bitLength(p) / 2;
  const description = `2^${2 * m} - 2^${m} - 1`;
  const widest = WIDEST_LIMB[machine.multiplier];
  if (!widest) throw new BoundError(`the columns of ${description} do not fit the lanes of ${machine.multiplier}`);
  const n = Math.ceil(m / widest);
  const radix = Math.ceil(m / n);
  const sigma = power(n * radix - m);
  return halvesField(
    {
      description,
      p,
      halfBits: m,
      radix,
      offsets: [0, m].flatMap((start) => times(n, (i) => start + i * radix)),
      residues: [times(2 * n, (i) => i)],
      wraps: [
        [[n, 1n]],
        [
          [0, 1n],
          [n, 1n],
        ],
      ],
      columns: (builder, a, b, field) => {
        if (machine.multiplier === 'multiply') return split(builder, a, b, sigma);
        return a === b ? square(builder, a, sigma, radix) : multiply(builder, a, b, sigma, field);
      },
    },
    machine,
  );
}
