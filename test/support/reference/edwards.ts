/** RFC 8032 and ZIP 215 in BigInt, written from those documents. A refusal is null. */
import { concat, toBytes, toNumber } from '../bytes.ts';
import type { Group } from './group.ts';
import type { MontgomeryReference } from './montgomery.ts';

interface Options {
  readonly ph?: boolean;
  readonly context?: Uint8Array;
  readonly zip215?: boolean;
}

const EMPTY = new Uint8Array(0);

function dom2({ ph, context = EMPTY }: Options): Uint8Array {
  if (!ph && context.length === 0) return EMPTY;
  return concat(Buffer.from('SigEd25519 no Ed25519 collisions'), Uint8Array.of(ph ? 1 : 0, context.length), context);
}

export function edwardsReference(group: Group, montgomery: MontgomeryReference) {
  const { r, size, modR, base, decode, hash, hashToScalar, signatureOf } = group;
  const scalarOf = (seed: Uint8Array) => group.clamp(hash(seed).subarray(0, size));
  const getPublicKey = (seed: Uint8Array) => base(scalarOf(seed)).toBytes();
  const signed = (message: Uint8Array, { ph }: Options) => (ph ? hash(message) : message);
  const challenge = (R: Uint8Array, A: Uint8Array, message: Uint8Array, options: Options) =>
    hashToScalar(dom2(options), R, A, signed(message, options));

  const respond = (nonce: bigint, a: bigint, R: Uint8Array, A: Uint8Array, message: Uint8Array, options = {}) =>
    signatureOf(R, modR(nonce + challenge(R, A, message, options) * a));

  return {
    getPublicKey,
    /** The signature of a signer who may misreport R and A. */
    respond,

    deriveSecret(seed: Uint8Array, publicKey: Uint8Array): Uint8Array | null {
      const point = decode(publicKey);
      return point ? montgomery.deriveSecret(toBytes(scalarOf(seed), size), toBytes(group.uOf(point), size)) : null;
    },

    sign(message: Uint8Array, seed: Uint8Array, options: Options = {}): Uint8Array {
      const nonce = hashToScalar(dom2(options), hash(seed).subarray(size), signed(message, options));
      return respond(nonce, scalarOf(seed), base(nonce).toBytes(), getPublicKey(seed), message, options);
    },

    verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array, options: Options = {}): boolean {
      const [encodedR, S] = [signature.subarray(0, size), toNumber(signature.subarray(size))];
      const [R, A] = [decode(encodedR, options.zip215), decode(publicKey, options.zip215)];
      if (!R || !A || S >= r || (!options.zip215 && A.isSmallOrder())) return false;
      const k = challenge(encodedR, publicKey, message, options);
      return base(S).subtract(R).subtract(A.multiplyUnsafe(k)).isSmallOrder();
    },
  };
}
