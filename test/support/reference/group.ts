/** A family's Edwards group, from its row of the table, on noble's generic BigInt arithmetic. */
import { createHash } from 'node:crypto';
import { type EdwardsPoint, edwards } from '@noble/curves/abstract/edwards.js';
import type { Family } from '../../../native/generator/curves.ts';
import { concat, range, toBytes, toNumber } from '../bytes.ts';

export type Group = ReturnType<typeof groupOf>;

export function groupOf({ edwards: row, montgomery, size }: Family) {
  const { p, r, h, a, d, generator } = row;
  const Point = edwards({ p, n: r, h, a, d, Gx: generator.x, Gy: generator.y });
  const { Fp } = Point;
  const modR = (k: bigint) => ((k % r) + r) % r;

  function decode(bytes: Uint8Array, lenient = false): EdwardsPoint | undefined {
    try {
      return Point.fromBytes(bytes, lenient);
    } catch {
      return undefined;
    }
  }

  /** The small points form a cyclic group, and [r]P generates it for about half of all P. */
  function torsionGenerator(): EdwardsPoint {
    for (let y = 2n; ; y++) {
      const point = decode(toBytes(y, size));
      const small = point?.multiplyUnsafe(r - 1n).add(point);
      if (small && !small.multiplyUnsafe(h / 2n).is0()) return small;
    }
  }
  const smallGenerator = torsionGenerator();

  const hash = (...parts: Uint8Array[]) =>
    new Uint8Array(parts.reduce((state, part) => state.update(part), createHash('sha512')).digest());

  return {
    p,
    r,
    size,
    Point,
    Fp,
    modR,
    decode,
    hash,
    hashToScalar: (...parts: Uint8Array[]) => toNumber(hash(...parts)) % r,
    /** The top bit of an encoding. */
    signBit: 1n << BigInt(8 * size - 1),
    /** Entry j is [j]T, for a T of order h. */
    torsion: range(Number(h)).map((j) => smallGenerator.multiplyUnsafe(BigInt(j))),
    base: (k: bigint) => Point.BASE.multiplyUnsafe(modR(k)),
    /** The birational map. It takes the identity to 0, as the ladder does. */
    uOf: (point: EdwardsPoint) => (point.is0() ? 0n : Fp.div(Fp.add(1n, point.y), Fp.sub(1n, point.y))),
    signatureOf: (R: Uint8Array, s: bigint) => concat(R, toBytes(s, size)),
    clamp(bytes: Uint8Array): bigint {
      const top = 1n << BigInt(montgomery.clamp.top_bit);
      const low = BigInt(montgomery.clamp.clear_low_bits);
      return top | (((toNumber(bytes) % top) >> low) << low);
    },
  };
}
