/** Checks the halves of a key that a file holds. */

import { sameBytes } from '../core.ts';
import type { Curve } from '../types.ts';
import type { Halves } from './entries.ts';
import { Memory } from './memory.ts';
import { isWeierstrass } from './names.ts';
import { badFile, mismatched } from './refusals.ts';
import type { Scratch } from './scratch.ts';
import { stringOf } from './text.ts';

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

const badSecret = ({ id }: Curve): Error =>
  badFile(`has a secret key of the wrong length or out of range for ${id}`, 'export the key again');

function checkPublic(curve: Curve, bytes: Uint8Array): Uint8Array {
  if (curve.utils.isValidPublicKey(bytes)) return curve.preparePublicKey(bytes).toBytes();
  const problem = `has a public key that is not valid on ${curve.id}: off the curve, of small order, or wrongly encoded`;
  throw badFile(problem, 'refuse it, or export it again, compressed or uncompressed');
}

function publicKeyOf(curve: Curve, secretKey: Uint8Array): Uint8Array {
  if (curve.utils.isValidSecretKey(secretKey)) return curve.getPublicKey(secretKey);
  throw badSecret(curve);
}

/** Does the arithmetic for each distinct half once, however often a file repeats it. */
export class Checker {
  readonly #scratch: Scratch;
  /** These three give a public key: by a file's bytes for it, by its secret key, and by its own bytes. */
  readonly #stated = new Memory<Uint8Array>();
  readonly #derived = new Memory<Uint8Array>();
  readonly #shared = new Memory<Uint8Array>();
  readonly #checked = new Memory<Key>();
  /** Kept apart, so that a file's only secret key never becomes a string, which could not be wiped. */
  #firstSecret: Required<Key> | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  #share(curve: Curve, publicKey: Uint8Array): Uint8Array {
    return this.#shared.of(curve, stringOf(publicKey), () => publicKey);
  }

  #withSecret(curve: Curve, bytes: Uint8Array): Key {
    const width = curve.lengths.secretKey;
    const secretKey = isWeierstrass(curve) || bytes.length === width ? toWidth(bytes, width, this.#scratch) : undefined;
    if (!secretKey) throw badSecret(curve);
    const derive = (): Uint8Array => this.#share(curve, publicKeyOf(curve, secretKey));
    this.#firstSecret ??= { curve, secretKey, publicKey: derive() };
    if (this.#firstSecret.curve === curve && sameBytes(this.#firstSecret.secretKey, secretKey))
      return this.#firstSecret;
    return { curve, secretKey, publicKey: this.#derived.of(curve, stringOf(secretKey), derive) };
  }

  check(halves: Halves): Key {
    return this.#checked.of(halves.curve, halves, () => this.#check(halves));
  }

  #check({ curve, secretKey, publicKeys }: Halves): Key {
    let key = secretKey && this.#withSecret(curve, secretKey);
    for (const bytes of publicKeys) {
      const publicKey = this.#stated.of(curve, stringOf(bytes), () => this.#share(curve, checkPublic(curve, bytes)));
      key ??= { curve, publicKey };
      if (key.publicKey !== publicKey) throw mismatched();
    }
    return key as Key;
  }
}
