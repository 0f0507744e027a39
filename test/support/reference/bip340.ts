/** BIP 340 in BigInt, written from that document. */
import { createHash } from 'node:crypto';
import { concat, fromBigEndian } from '../bytes.ts';
import type { WeierstrassGroup } from './weierstrass.ts';

const sha256 = (bytes: Uint8Array | string) => createHash('sha256').update(bytes).digest();

const taggedHash = (name: string, ...parts: Uint8Array[]) =>
  fromBigEndian(sha256(concat(sha256(`BIP0340/${name}`), sha256(`BIP0340/${name}`), ...parts)));

export function bip340Reference({ r, Fp, Fr, base, multiply, add, negate, lift }: WeierstrassGroup) {
  /** Whichever of k and -k has a multiple with even y, and that multiple's x. */
  const evenPair = (k: bigint) => ({ scalar: Fr.mod(base(k).y & 1n ? -k : k), x: Fp.toBytes(base(k).x) });

  const challenge = (R: Uint8Array, P: Uint8Array, message: Uint8Array) => taggedHash('challenge', R, P, message) % r;

  /** The signature of a signer who may misreport R and P, or pick the wrong sign for k or d. */
  const respond = (k: bigint, d: bigint, R: Uint8Array, P: Uint8Array, message: Uint8Array) =>
    concat(R, Fr.toBytes(Fr.mod(k + challenge(R, P, message) * d)));

  return {
    evenPair,
    respond,
    getPublicKey: (secretKey: Uint8Array) => evenPair(fromBigEndian(secretKey)).x,

    sign(message: Uint8Array, secretKey: Uint8Array, auxRand: Uint8Array): Uint8Array {
      const key = evenPair(fromBigEndian(secretKey));
      const masked = Fr.toBytes(key.scalar ^ taggedHash('aux', auxRand));
      const nonce = evenPair(taggedHash('nonce', masked, key.x, message));
      return respond(nonce.scalar, key.scalar, nonce.x, key.x, message);
    },

    verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean {
      const [x, s] = [signature.subarray(0, Fp.size), fromBigEndian(signature.subarray(Fp.size))];
      const P = lift(fromBigEndian(publicKey));
      if (!P || s >= r) return false;
      const R = add(base(s), negate(multiply(challenge(x, publicKey, message), P)));
      return R !== null && R.y % 2n === 0n && R.x === fromBigEndian(x);
    },
  };
}
