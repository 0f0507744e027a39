/** A Montgomery curve's calls in BigInt, with XEdDSA written from Signal's specification and docs/schemes.md. */
import type { MontgomeryRow } from '../../../native/generator/curves.ts';
import { toBytes, toNumber } from '../bytes.ts';
import type { birationalGroupOf } from './group.ts';
import { label, sha512, shake256 } from './hashes.ts';
import { keyExchange } from './key-exchange.ts';

export function montgomeryReference(row: MontgomeryRow, group: ReturnType<typeof birationalGroupOf>) {
  const { p, r, size, signBit, modR, base, signatureOf } = group;
  const { size: keySize, ...exchange } = keyExchange(row);
  const [hash, dom] = row.id === 'x25519' ? [sha512, label('')] : [shake256(2 * size), label(`SigXEd${row.id}`, 0)];
  const hashToScalar = (...parts: Uint8Array[]) => toNumber(hash(...parts)) % r;

  /** XEdDSA's calculate_key_pair. */
  function keyPair(secretKey: Uint8Array) {
    const k = exchange.scalarsOf(secretKey).key;
    const point = base(k);
    return point.x & 1n ? { a: modR(-k), A: point.negate().toBytes() } : { a: modR(k), A: point.toBytes() };
  }

  const respond = (nonce: bigint, a: bigint, R: Uint8Array, A: Uint8Array, message: Uint8Array) =>
    signatureOf(R, modR(nonce + hashToScalar(dom, R, A, message) * a));

  return {
    ...exchange,
    lengths: { secretKey: keySize, publicKey: keySize, signature: 2 * size, sharedSecret: keySize },
    keyPair,
    /** The signature of a signer who may misreport R and A. */
    respond,

    getPublicKey: (secretKey: Uint8Array) => toBytes(group.uOf(base(exchange.scalarsOf(secretKey).key)), keySize),

    sign(message: Uint8Array, secretKey: Uint8Array, { random }: { random: Uint8Array }): Uint8Array {
      const { a, A } = keyPair(secretKey);
      const hash1Padding = toBytes(2n * signBit - 2n, size);
      const nonce = hashToScalar(hash1Padding, dom, toBytes(a, size), message, random);
      return respond(nonce, a, base(nonce).toBytes(), A, message);
    },

    /** With libsignal's reading of the top bit, and this library's refusal of small-order keys. */
    verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean {
      const [R, tail, u] = [signature.subarray(0, size), toNumber(signature.subarray(size)), toNumber(publicKey)];
      const s = tail % signBit;
      if (signature.length !== 2 * size || !exchange.isValidPublicKey(publicKey) || u >= p || s >= r) return false;
      const encoded = toBytes(group.yOf(u) | (tail & signBit), size);
      const A = group.decode(encoded);
      if (!A) return false;
      const expected = base(s).subtract(A.multiply(hashToScalar(dom, R, encoded, message)));
      return toNumber(expected.toBytes()) === toNumber(R);
    },
  };
}
