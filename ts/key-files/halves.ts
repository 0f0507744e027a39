/** Checks the halves of a key that a file holds. */

import { CurveError, sameBytes } from '../core.ts';
import type { Curve } from '../types.ts';
import { stringOf } from './encoding/characters.ts';
import type { Halves } from './entries.ts';
import { isWeierstrass } from './names.ts';
import { badFile } from './refusals.ts';
import type { Scratch } from './scratch.ts';

/** A checked key. Copies of one key in a file share their `publicKey` array, so `===` compares them. */
export interface Key {
  readonly curve: Curve;
  readonly publicKey: Uint8Array;
  readonly secretKey?: Uint8Array;
}

/** Gives a big-endian integer in exactly `width` bytes, whatever its leading zeros, or nothing if it is too large. */
export function toWidth(bytes: Uint8Array, width: number, scratch: Scratch): Uint8Array | undefined {
  if (bytes.length === width) return bytes;
  const excess = Math.max(0, bytes.length - width);
  let highBits = 0;
  for (let i = 0; i < excess; i++) highBits |= bytes[i];
  if (highBits !== 0) return undefined;
  const result = scratch.allocate(width);
  result.set(excess > 0 ? bytes.subarray(excess) : bytes, width - (bytes.length - excess));
  return result;
}

/** This is longer than any valid public key. */
const MOST_KEY_BYTES = 1024;

const EXPORT_AGAIN = 'export the key again';

const badSecret = ({ id }: Curve): Error =>
  badFile(`has a secret key of the wrong length or out of range for ${id}`, EXPORT_AGAIN);

function checkPublic(curve: Curve, bytes: Uint8Array): Uint8Array {
  try {
    return curve.preparePublicKey(bytes).toBytes();
  } catch (error) {
    if (!(error instanceof CurveError) || error.code !== 'INVALID_PUBLIC_KEY') throw error;
    const problem = `has a public key that is not valid on ${curve.id}: off the curve, of small order, or wrongly encoded`;
    throw badFile(problem, 'refuse it, or export it again, compressed or uncompressed');
  }
}

/**
 * Gives a check for a file's keys, of which there are `count`. It does the arithmetic for each distinct half once, however
 * often that is repeated.
 */
export function checker(scratch: Scratch, count: number): (halves: Halves) => Key {
  /** This has each curve's public keys, by the halves that gave them. */
  const byCurve = new Map<Curve, Map<string, Uint8Array>>();
  /** This is kept apart, so that a file's only secret key never becomes a string, which could not be wiped. */
  let firstSecret: Required<Key> | undefined;

  function once(curve: Curve, name: string, compute: () => Uint8Array): Uint8Array {
    const known = byCurve.get(curve) ?? new Map<string, Uint8Array>();
    byCurve.set(curve, known);
    const publicKey = known.get(name) ?? compute();
    known.set(name, publicKey);
    return publicKey;
  }

  const share = (curve: Curve, publicKey: Uint8Array) => once(curve, `public ${stringOf(publicKey)}`, () => publicKey);

  function withSecret(curve: Curve, bytes: Uint8Array): Key {
    const secretKey = isWeierstrass(curve) ? toWidth(bytes, curve.lengths.secretKey, scratch) : bytes;
    if (secretKey?.length !== curve.lengths.secretKey) throw badSecret(curve);
    const derive = (): Uint8Array => {
      if (!curve.utils.isValidSecretKey(secretKey)) throw badSecret(curve);
      return share(curve, curve.getPublicKey(secretKey));
    };
    firstSecret ??= { curve, secretKey, publicKey: derive() };
    if (firstSecret.curve === curve && sameBytes(firstSecret.secretKey, secretKey)) return firstSecret;
    return { curve, secretKey, publicKey: once(curve, `secret ${stringOf(secretKey)}`, derive) };
  }

  return ({ curve, secretKey, publicKeys }) => {
    // A file's only half needs no name, which costs as much as the check.
    if (count === 1 && !secretKey && Array.isArray(publicKeys) && publicKeys.length === 1)
      return { curve, publicKey: checkPublic(curve, publicKeys[0]) };
    let key = secretKey && withSecret(curve, secretKey);
    for (const bytes of publicKeys) {
      // A stated key that equals the derived one is found here, and is not decoded.
      const name = `public ${stringOf(bytes.subarray(0, MOST_KEY_BYTES))}`;
      const publicKey = once(curve, name, () => share(curve, checkPublic(curve, bytes)));
      key ??= { curve, publicKey };
      if (key.publicKey !== publicKey)
        throw badFile('has halves that do not match: its public key is not that of its secret key', EXPORT_AGAIN);
    }
    return key as Key;
  };
}
