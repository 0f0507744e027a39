/**
 * noble with a public key that repeats. Its points can keep a table, but its `verify` and `getSharedSecret` take only
 * bytes. So their equations are written here on its points, as a user who wanted the tables would write them.
 */
import type { EdDSA } from '@noble/curves/abstract/edwards.js';
import type { ECDSA } from '@noble/curves/abstract/weierstrass.js';
import { schnorr } from '@noble/curves/secp256k1.js';
import { bitLen, bytesToNumberBE, bytesToNumberLE, concatBytes } from '@noble/curves/utils.js';
import { sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { shake256 } from '@noble/hashes/sha3.js';
import type { Options } from '../targets.ts';
import type { Prepare } from './peer.ts';

type WithKey = (publicKey: Uint8Array) => Prepare;

/** noble gives its own generators 6. With 8 a key's table is faster, and already many times the size of ours. */
const WINDOW_BITS = 8;

export const ecdhByTable =
  ({ Point }: ECDSA): WithKey =>
  (publicKey) => {
    const key = Point.fromBytes(publicKey).precompute(WINDOW_BITS, false);
    return (input) => () => key.multiply(Point.Fn.fromBytes(input.secretKey)).toBytes().subarray(1);
  };

export const ecdsaByTable =
  ({ Point, Signature }: ECDSA, options?: Options): WithKey =>
  (publicKey) => {
    const { BASE, Fn } = Point;
    const key = Point.fromBytes(publicKey).precompute(WINDOW_BITS, false);
    const orderBits = bitLen(Fn.ORDER);
    const hash = orderBits <= 256 ? sha256 : orderBits <= 384 ? sha384 : sha512;
    return ({ signature, message }) =>
      () => {
        const { r, s } = Signature.fromBytes(signature, 'compact');
        const digest = options?.prehash === false ? message : hash(message);
        // No digest here is longer than its curve's order, so none is cut.
        const z = bytesToNumberBE(digest);
        const inverse = Fn.inv(s);
        const R = BASE.multiplyUnsafe(Fn.mul(z, inverse)).add(key.multiplyUnsafe(Fn.mul(r, inverse)));
        return !R.is0() && Fn.create(R.toAffine().x) === r;
      };
  };

export const schnorrByTable: WithKey = (publicKey) => {
  const { BASE, Fn } = schnorr.Point;
  const key = schnorr.utils.lift_x(bytesToNumberBE(publicKey)).precompute(WINDOW_BITS, false);
  return ({ signature, message }) =>
    () => {
      const [r, s] = [signature.subarray(0, 32), signature.subarray(32)];
      const e = Fn.create(bytesToNumberBE(schnorr.utils.taggedHash('BIP0340/challenge', r, publicKey, message)));
      const R = BASE.multiplyUnsafe(bytesToNumberBE(s)).subtract(key.multiplyUnsafe(e));
      const { x, y } = R.toAffine();
      return !R.is0() && y % 2n === 0n && x === bytesToNumberBE(r);
    };
};

const ED448_PREFIX = new TextEncoder().encode('SigEd448\0\0');

/** RFC 8032's hashes, with no context. */
const CHALLENGES = {
  ed25519: (bytes: Uint8Array) => sha512(bytes),
  ed448: (bytes: Uint8Array) => shake256(concatBytes(ED448_PREFIX, bytes), { dkLen: 114 }),
};

export type EdwardsId = keyof typeof CHALLENGES;

export const eddsaByTable =
  (id: EdwardsId, { Point }: EdDSA): WithKey =>
  (publicKey) => {
    const key = Point.fromBytes(publicKey).precompute(WINDOW_BITS, false);
    return ({ signature, message }) =>
      () => {
        const [r, s] = [signature.subarray(0, publicKey.length), signature.subarray(publicKey.length)];
        const k = Point.Fn.create(bytesToNumberLE(CHALLENGES[id](concatBytes(r, publicKey, message))));
        const sum = Point.fromBytes(r).add(key.multiplyUnsafe(k));
        return sum
          .subtract(Point.BASE.multiplyUnsafe(bytesToNumberLE(s)))
          .clearCofactor()
          .is0();
      };
  };
