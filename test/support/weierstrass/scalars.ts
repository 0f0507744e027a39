/** Secret scalars at which a multiplication that is not exception-free goes wrong. */
import { range } from '../bytes.ts';
import type { WeierstrassGroup } from '../reference/weierstrass.ts';

const distinct = ({ Fr }: WeierstrassGroup, scalars: bigint[]) =>
  [...new Set(scalars.flatMap((k) => [k, -k]).map(Fr.mod))].filter((k) => k !== 0n);

/** The last addition of a term T to k - T is a doubling when k = 2T mod r, as it can be if T is ±r rounded to bit m. */
const doublingAt = (group: WeierstrassGroup, bits: number[]) =>
  distinct(
    group,
    bits.map((m) => 1n << BigInt(m)).flatMap((cut) => [2n * (group.r % cut), 2n * ((group.r % cut) - cut)]),
  );

/** For a multiplication that ends with the lowest digit, in a window of 4 to 6 bits. */
export const lowDigitScalars = (group: WeierstrassGroup): bigint[] => doublingAt(group, [4, 5, 6]);

/** For one that ends with the highest, as a table with no doublings does. */
export const highDigitScalars = (group: WeierstrassGroup): bigint[] => doublingAt(group, range(8, group.Fr.bits - 7));

/** Near 0, r/2 and r. */
export const edgeScalars = (group: WeierstrassGroup): bigint[] => distinct(group, [1n, 2n, 3n, group.r >> 1n]);

/** Lone bits and runs of ones, which give zero digits and long carries, and keys with leading zero bytes. */
export function patternScalars(group: WeierstrassGroup): bigint[] {
  const { bits } = group.Fr;
  const powers = [64, bits >> 1, bits - 1].map((bit) => 1n << BigInt(bit));
  return [...powers.flatMap((power) => [power, power - 1n]), powers[2] / 3n];
}

/** Scalars whose halves are zero, equal or opposite, and those halfway along a lattice vector, whose halves are longest. */
export function endomorphismScalars(group: WeierstrassGroup, glv?: { eigenvalues; basis }): bigint[] {
  if (!glv) return [];
  const lambda = glv.eigenvalues[1];
  const [u, v] = glv.basis;
  const tiny = range(9, -4).flatMap((i) => range(4, 1).map((j) => [BigInt(i), BigInt(j)]));
  const corners = [-1n, 0n, 1n].map((sign) => u.map((entry, i) => (entry + sign * v[i]) / 2n));
  // Halves that are an odd vector of the lattice, plus twice their own last digits, end in a doubling.
  const doubling = range(5, -2)
    .flatMap((i) => range(5, -2).map((j) => u.map((entry, k) => BigInt(i) * entry + BigInt(j) * v[k])))
    .filter((vector) => vector.every((entry) => entry & 1n))
    .map((vector) => vector.map((entry) => 2n * (32n - (entry & 63n))));
  const halves = [...tiny, ...doubling, ...corners, v.map((entry) => entry / 2n)];
  return distinct(
    group,
    halves.map(([first, second]) => first + second * lambda),
  );
}
