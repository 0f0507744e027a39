/** The Edwards group in which a row of the table signs. */
import type { MontgomeryRow } from '../../../native/generator/curves.ts';
import { concat, toBytes } from '../bytes.ts';
import { remembered } from '../remembered.ts';
import { primeField, quadraticField } from './field.ts';
import { pointClass } from './point.ts';

export type Group = ReturnType<typeof groupOf>;

export const bitsOf = (value: bigint): number => value.toString(2).length;

export function groupOf({ p, r, h, a, d, generator }) {
  const isQuadratic = Array.isArray(d);
  const F = isQuadratic ? quadraticField(p) : primeField(p);
  /** b / 8. */
  const size = isQuadratic ? 32 : (bitsOf(p) >> 3) + 1;
  const Point = pointClass(F, { p, r, h, a, d }, size);
  const modR = (k: bigint) => ((k % r) + r) % r;

  /** [r]P is small for every P, and a few such points generate all the others. */
  function smallPoints() {
    let found = [Point.ZERO];
    for (let y = 2n; found.length < h; y++) {
      const small = Point.decode(toBytes(y, size))?.multiply(r);
      if (!small) continue;
      const multiples = small.digits().slice(0, Number(h));
      const sums = found.flatMap((point) => multiples.map((multiple) => point.add(multiple)));
      found = sums.filter((sum, i) => sums.findIndex((other) => other.equals(sum)) === i);
    }
    const ofOrderH = found.find((point) => !point.multiply(h / 2n).is0());
    return ofOrderH ? ofOrderH.digits().slice(0, Number(h)) : found;
  }
  const torsion = smallPoints();

  /** Row i has the multiples of [16^i]B. */
  const rows = [Point.fromAffine(generator).digits()];
  const baseMultiple = remembered(`base ${p} ${a} ${d} ${generator.x} ${generator.y}`, (k) => {
    const terms = [...k.toString(16)].reverse().map((digit, i) => {
      rows[i] ??= rows[i - 1][8].double().digits();
      return rows[i][Number.parseInt(digit, 16)];
    });
    return terms.reduce((sum, term) => sum.add(term)).toNumbers();
  });

  return {
    p,
    r,
    h,
    a,
    d,
    size,
    F,
    Point,
    modR,
    decode: Point.decode,
    /** The top bit of an encoding. */
    signBit: 1n << BigInt(8 * size - 1),
    /** The h small points, from the identity. Where they form a cyclic group, entry j is [j] times entry 1. */
    torsion,
    isComplete: torsion.every((point) => point.isAffine()),
    base: (k: bigint) => Point.fromNumbers(baseMultiple(modR(k))),
    signatureOf: (R: Uint8Array, s: bigint) => concat(R, toBytes(s, size)),
  };
}

/** XEdDSA's curve: Signal's for x25519, and docs/schemes.md's for the others. */
export function birationalGroupOf({ id, p, r, h, A, generator }: MontgomeryRow) {
  const { div, sqrt, reduce } = primeField(p);
  const isSignal = id === 'x25519';
  const [a, d] = isSignal ? [-1n, div(2n - A, A + 2n)] : [1n, div(A + 2n, A - 2n)];
  const yOf = (u: bigint) => (isSignal ? div(u - 1n, u + 1n) : div(u + 1n, u - 1n));
  const y = yOf(generator.u);
  const x = sqrt(div(y * y - 1n, d * y * y - a));
  return {
    ...groupOf({ p, r, h, a, d, generator: { x: x & 1n ? reduce(-x) : x, y } }),
    yOf,
    /** It takes the identity to 0, as the ladder does. */
    uOf: (point) => (point.is0() ? 0n : div(1n + point.y, isSignal ? 1n - point.y : point.y - 1n)),
  };
}
