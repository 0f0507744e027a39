/** Checks the halves of a key that a file holds. */

import { CurveError, sameBytes } from '../core.ts';
import type { Curve } from '../types.ts';
import { stringOf } from './encoding/characters.ts';
import type { Halves } from './entries.ts';
import { isWeierstrass } from './names.ts';
import { badFile, mismatched } from './refusals.ts';
import type { Scratch } from './scratch.ts';

/** A checked key. Copies of one key in a file share their `publicKey` array, so `===` compares them. */
export interface Key {
  readonly curve: Curve;
  readonly publicKey: Uint8Array;
  readonly secretKey?: Uint8Array;
}

/** A big-endian integer in exactly `width` bytes, whatever its leading zeros; nothing if it is too large. */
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

const badSecret = ({ id }: Curve): Error =>
  badFile(`has a secret key of the wrong length or out of range for ${id}`, 'export the key again');

function checkPublic(curve: Curve, bytes: Uint8Array): Uint8Array {
  try {
    return curve.preparePublicKey(bytes).toBytes();
  } catch (error) {
    if (!(error instanceof CurveError) || error.code !== 'INVALID_PUBLIC_KEY') throw error;
    const problem = `has a public key that is not valid on ${curve.id}: off the curve, of small order, or wrongly encoded`;
    throw badFile(problem, 'refuse it, or export it again, compressed or uncompressed');
  }
}

function publicKeyOf(curve: Curve, secretKey: Uint8Array): Uint8Array {
  if (curve.utils.isValidSecretKey(secretKey)) return curve.getPublicKey(secretKey);
  throw badSecret(curve);
}

/** Does the arithmetic for each distinct half once, however often a file repeats it. */
export class Checker {
  readonly #scratch: Scratch;
  /** Each curve's public keys, by the halves that gave them. */
  readonly #known = new Map<Curve, Map<string, Uint8Array>>();
  /** Kept apart, so that a file's only secret key never becomes a string, which could not be wiped. */
  #firstSecret: Required<Key> | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  #once(curve: Curve, name: string, compute: () => Uint8Array): Uint8Array {
    const known = this.#known.get(curve) ?? new Map<string, Uint8Array>();
    this.#known.set(curve, known);
    const publicKey = known.get(name) ?? compute();
    known.set(name, publicKey);
    return publicKey;
  }

  #share(curve: Curve, publicKey: Uint8Array): Uint8Array {
    return this.#once(curve, `public ${stringOf(publicKey)}`, () => publicKey);
  }

  #withSecret(curve: Curve, bytes: Uint8Array): Key {
    const width = curve.lengths.secretKey;
    const secretKey = isWeierstrass(curve) || bytes.length === width ? toWidth(bytes, width, this.#scratch) : undefined;
    if (!secretKey) throw badSecret(curve);
    const derive = (): Uint8Array => this.#share(curve, publicKeyOf(curve, secretKey));
    this.#firstSecret ??= { curve, secretKey, publicKey: derive() };
    if (this.#firstSecret.curve === curve && sameBytes(this.#firstSecret.secretKey, secretKey))
      return this.#firstSecret;
    return { curve, secretKey, publicKey: this.#once(curve, `secret ${stringOf(secretKey)}`, derive) };
  }

  check({ curve, secretKey, publicKeys }: Halves): Key {
    let key = secretKey && this.#withSecret(curve, secretKey);
    for (const bytes of publicKeys) {
      // A stated key that equals the derived one is found here, and is not decoded.
      const name = `public ${stringOf(bytes.subarray(0, MOST_KEY_BYTES))}`;
      const publicKey = this.#once(curve, name, () => this.#share(curve, checkPublic(curve, bytes)));
      key ??= { curve, publicKey };
      if (key.publicKey !== publicKey) throw mismatched();
    }
    return key as Key;
  }
}
