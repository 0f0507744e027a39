/** The secrets that signing works with, found from the key and the signature without the library. */
import { createHash } from 'node:crypto';
import { invert } from '@noble/curves/abstract/modular.js';
import { bytesToNumberBE, bytesToNumberLE, numberToBytesBE, numberToBytesLE } from '@noble/curves/utils.js';
import type { CurveRow } from '../../native/generator/curves.ts';

export type Secrets = Record<string, Uint8Array>;

/** What a signer was given, and what it gave. */
export interface Signing {
  readonly row: CurveRow;
  readonly secretKey: Uint8Array;
  readonly random: Uint8Array;
  readonly message: Uint8Array;
  readonly signature: Uint8Array;
}

const digestOf = (hash: string, ...parts: Uint8Array[]): Buffer =>
  createHash(hash).update(Buffer.concat(parts)).digest();

/** RFC 7748, RFC 8032 and XEdDSA, on Curve25519. */
export function curve25519Secrets({ row: { r, form }, secretKey, random, message }: Signing): Secrets {
  const bytes = (value: bigint): Uint8Array => numberToBytesLE(value, 32);
  const digest = digestOf('sha512', secretKey);
  const unclamped = bytesToNumberLE(form === 'edwards' ? digest.subarray(0, 32) : secretKey);
  const clamped = 2n ** 254n + (((unclamped % 2n ** 254n) >> 3n) << 3n);
  const scalars = { scalar: bytes(clamped % r), negated: bytes(r - (clamped % r)) };
  // XEdDSA signs with one of the two scalars, so there are two candidates.
  const nonceHashes =
    form === 'edwards'
      ? [digestOf('sha512', digest.subarray(32), message)]
      : Object.values(scalars).map((scalar) => digestOf('sha512', bytes(2n ** 256n - 2n), scalar, message, random));
  const nonces = nonceHashes.flatMap((hash, i) => [
    [`nonce hash ${i}`, hash],
    [`nonce ${i}`, bytes(bytesToNumberLE(hash) % r)],
  ]);
  return { clamped: bytes(clamped), ...scalars, prefix: digest.subarray(32), ...Object.fromEntries(nonces) };
}

/** Signing may negate either number. The kernels take big-endian bytes, and compute on little-endian words. */
function weierstrassSecrets({ row: { r }, secretKey }: Signing, nonce: bigint): Secrets {
  const key = bytesToNumberBE(secretKey);
  const numbers = { scalar: key, negated: r - key, 'nonce 0': nonce, 'nonce 1': r - nonce };
  return Object.fromEntries(
    Object.entries(numbers).flatMap(([name, value]) => [
      [name, numberToBytesBE(value, secretKey.length)],
      [`${name}, as words`, numberToBytesLE(value, secretKey.length)],
    ]),
  );
}

const halvesOf = (signature: Uint8Array): bigint[] =>
  [signature.subarray(0, signature.length / 2), signature.subarray(signature.length / 2)].map(bytesToNumberBE);

/** For SHA-256, on a curve whose order is at least as long. */
export function ecdsaSecrets(signing: Signing): Secrets {
  const { row, secretKey, message, signature } = signing;
  const [r, s] = halvesOf(signature);
  const product = bytesToNumberBE(digestOf('sha256', message)) + r * bytesToNumberBE(secretKey);
  return weierstrassSecrets(signing, (product * invert(s, row.r)) % row.r);
}

export function schnorrSecrets(signing: Signing, publicKey: Uint8Array): Secrets {
  const { row, secretKey, message, signature } = signing;
  const tag = digestOf('sha256', Buffer.from('BIP0340/challenge'));
  const challenge = bytesToNumberBE(digestOf('sha256', tag, tag, signature.subarray(0, 32), publicKey, message));
  const [s, product] = [halvesOf(signature)[1], (challenge * bytesToNumberBE(secretKey)) % row.r];
  const [even, odd] = [s + row.r - product, s + product].map((nonce) => weierstrassSecrets(signing, nonce % row.r));
  const others = Object.entries(odd).filter(([name]) => name.startsWith('nonce'));
  return { ...even, ...Object.fromEntries(others.map(([name, value]) => [name.replace('nonce ', 'nonce 1'), value])) };
}
