/** RFC 7748 and Signal's XEdDSA in BigInt, written from those documents. A refusal is null. */
import type { MontgomeryRow } from '../../../native/generator/curves.ts';
import { toBytes, toNumber } from '../bytes.ts';
import type { Group } from './group.ts';

export type MontgomeryReference = ReturnType<typeof montgomeryReference>;

export function montgomeryReference(row: MontgomeryRow, group: Group) {
  const { p, r, size, Fp, signBit, modR, base, clamp, hashToScalar, signatureOf } = group;
  const fieldMask = (1n << BigInt(p.toString(2).length)) - 1n;

  /** RFC 7748, section 5. */
  function ladder(k: bigint, u: bigint): bigint {
    const a24 = (row.A - 2n) / 4n;
    let [x2, z2, x3, z3] = [1n, 0n, u, 1n];
    for (const bit of k.toString(2)) {
      if (bit === '1') [x2, z2, x3, z3] = [x3, z3, x2, z2];
      const [AA, BB] = [(x2 + z2) ** 2n % p, (x2 - z2) ** 2n % p];
      const [DA, CB] = [((x3 - z3) * (x2 + z2)) % p, ((x3 + z3) * (x2 - z2)) % p];
      [x3, z3] = [(DA + CB) ** 2n % p, (u * (DA - CB) ** 2n) % p];
      [x2, z2] = [(AA * BB) % p, ((AA - BB) * (AA + a24 * (AA - BB))) % p];
      if (bit === '1') [x2, z2, x3, z3] = [x3, z3, x2, z2];
    }
    return z2 === 0n ? 0n : Fp.div(Fp.create(x2), Fp.create(z2));
  }

  /** XEdDSA's calculate_key_pair. */
  function keyPair(secretKey: Uint8Array) {
    const k = clamp(secretKey);
    const a = modR(base(k).x & 1n ? -k : k);
    return { a, A: base(a).toBytes() };
  }

  const respond = (nonce: bigint, a: bigint, R: Uint8Array, A: Uint8Array, message: Uint8Array) =>
    signatureOf(R, modR(nonce + hashToScalar(R, A, message) * a));

  return {
    ladder,
    keyPair,
    /** The signature of a signer who may misreport R and A. */
    respond,

    getPublicKey: (secretKey: Uint8Array) => toBytes(group.uOf(base(clamp(secretKey))), size),

    deriveSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array | null {
      const shared = ladder(clamp(secretKey), (toNumber(publicKey) & fieldMask) % p);
      return shared === 0n ? null : toBytes(shared, size);
    },

    sign(message: Uint8Array, secretKey: Uint8Array, { random }: { random: Uint8Array }): Uint8Array {
      const { a, A } = keyPair(secretKey);
      const hash1Padding = toBytes(2n * signBit - 2n, size);
      const nonce = hashToScalar(hash1Padding, toBytes(a, size), message, random);
      return respond(nonce, a, base(nonce).toBytes(), A, message);
    },

    /** With libsignal's reading of the top bit, and this library's refusal of small-order keys. */
    verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean {
      const [R, tail, u] = [signature.subarray(0, size), toNumber(signature.subarray(size)), toNumber(publicKey)];
      const s = tail % signBit;
      if (u >= p - 1n || s >= r) return false;
      const encoded = toBytes(Fp.div(Fp.sub(u, 1n), u + 1n) | (tail & signBit), size);
      const A = group.decode(encoded);
      if (!A || A.isSmallOrder()) return false;
      const expected = base(s).subtract(A.multiplyUnsafe(hashToScalar(R, encoded, message)));
      return toNumber(expected.toBytes()) === toNumber(R);
    },
  };
}
