/** RFC 7748's function, and the Montgomery key rules of docs/schemes.md, in BigInt. A refusal is null. */
import type { MontgomeryRow } from '../../../native/generator/curves.ts';
import { toBytes, toNumber } from '../bytes.ts';
import { remembered } from '../remembered.ts';
import { primeField } from './field.ts';
import { bitsOf } from './group.ts';

/** Clears the `low` lowest bits, sets bit `top` and clears all above it. */
export function clamp(bytes: Uint8Array, low: number, top: number): bigint {
  const topBit = 1n << BigInt(top);
  return topBit | (((toNumber(bytes) % topBit) >> BigInt(low)) << BigInt(low));
}

export function keyExchange(row: MontgomeryRow) {
  const { p, r, h, A } = row;
  const size = Math.ceil(bitsOf(p) / 8);
  const { div } = primeField(p);
  const a24 = ((2n * A < p ? A : A - p) - 2n) / 4n;

  /** RFC 7748, section 5. */
  const climb = remembered(`ladder ${p} ${A}`, (k, u) => {
    let [x2, z2, x3, z3] = [1n, 0n, u, 1n];
    for (const bit of k.toString(2)) {
      if (bit === '1') [x2, z2, x3, z3] = [x3, z3, x2, z2];
      const [sum, difference] = [x2 + z2, x2 - z2];
      const [AA, BB] = [(sum * sum) % p, (difference * difference) % p];
      const [DA, CB] = [((x3 - z3) * sum) % p, ((x3 + z3) * difference) % p];
      [x3, z3] = [((DA + CB) * (DA + CB)) % p, (u * (DA - CB) * (DA - CB)) % p];
      [x2, z2] = [(AA * BB) % p, ((AA - BB) * (AA + a24 * (AA - BB))) % p];
      if (bit === '1') [x2, z2, x3, z3] = [x3, z3, x2, z2];
    }
    return [z2 === 0n ? 0n : div(x2, z2)];
  });
  const ladder = (k: bigint, u: bigint) => climb(k, u)[0];

  /** What multiplies the generator, and what multiplies a peer's key. */
  function scalarsOf(secretKey: Uint8Array): { key: bigint; exchange: bigint } | null {
    if (row.clamp) {
      const k = clamp(secretKey, bitsOf(h) - 1, bitsOf(p) - 1);
      return k % r === 0n ? null : { key: k, exchange: k };
    }
    const k = toNumber(secretKey);
    return k === 0n || k >= r ? null : { key: 4n * k, exchange: 4n * (3n * r + k) };
  }

  const uIn = (publicKey: Uint8Array) => BigInt.asUintN(bitsOf(p), toNumber(publicKey)) % p;

  return {
    size,
    ladder,
    scalarsOf,
    /** A valid secret key, for almost any bytes of its length. */
    secretKeyFrom: (bytes: Uint8Array) => (row.clamp ? bytes : toBytes((toNumber(bytes) % (r - 1n)) + 1n, size)),
    /** Each cofactor of these curves and their twists divides 8. */
    isValidPublicKey: (publicKey: Uint8Array) => publicKey.length === size && ladder(8n, uIn(publicKey)) !== 0n,

    deriveSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array | null {
      const scalars = scalarsOf(secretKey);
      const shared = scalars ? ladder(scalars.exchange, uIn(publicKey)) : 0n;
      return shared === 0n ? null : toBytes(shared, size);
    },
  };
}
