/** Prepared keys, and the reading of a key argument that may be one or may be raw bytes. */

import { checkBytes } from '../bytes.ts';
import { checkPermit, requireThis } from '../call/arguments.ts';
import { badArgument, CurveError } from '../errors.ts';
import type { RepeatedKey } from '../runtime/key-tables.ts';
import type { Bytes, PublicKey, SecretKey } from '../types.ts';

export interface SecretParts {
  readonly secretKey: Uint8Array;
  readonly expanded?: Uint8Array;
  readonly publicKey?: Uint8Array;
}

export interface PublicParts {
  readonly publicKey: Uint8Array;
  /** What the kernel worked out when it checked the key. */
  readonly decoded?: Uint8Array;
  /** It counts the key's uses, unless the key is never to have a table. */
  readonly repeated?: RepeatedKey;
}

// Set inside the classes, which alone can see a key's parts. Static methods would be reachable from any key.
export let secretParts: (curve: string, value: unknown) => SecretParts;
export let publicParts: (curve: string, value: unknown) => PublicParts;

function checkCurve(name: string, keyCurve: string, curve: string): void {
  if (keyCurve !== curve)
    throw badArgument(`${name} was prepared for ${keyCurve}, not ${curve}; use that curve, or prepare it on this one`);
}

/** A key's bytes, unless it was prepared with `expanded`: such a key is longer than `length`, and has no seed. */
export function ordinarySecret(curve: string, value: unknown, length: number): Uint8Array {
  const { secretKey, expanded } = secretParts(curve, value);
  if (!expanded || secretKey.length === length) return secretKey;
  throw badArgument('secretKey is expanded, and can only sign; store it with exportBytes()');
}

export class PreparedSecretKey implements SecretKey {
  readonly #curve: string;
  readonly #parts: Required<SecretParts>;
  #destroyed = false;

  constructor(permit: unknown, curve: string, parts: Required<SecretParts>) {
    checkPermit(permit, 'prepareSecretKey');
    this.#curve = curve;
    this.#parts = parts;
    Object.freeze(this);
  }

  get publicKey(): Bytes {
    return this.#parts.publicKey.slice();
  }

  #live(): SecretParts {
    if (this.#destroyed)
      throw new CurveError('KEY_DESTROYED', 'secretKey has been destroyed; prepare it again from its bytes');
    return this.#parts;
  }

  exportBytes(): Bytes {
    return this.#live().secretKey.slice();
  }

  destroy(): void {
    this.#destroyed = true;
    this.#parts.secretKey.fill(0);
    this.#parts.expanded.fill(0);
  }

  toString(): string {
    return `[${this.#curve} SecretKey: redacted]`;
  }

  toJSON(): string {
    return this.toString();
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString();
  }

  static {
    requireThis(PreparedSecretKey.prototype, 'key', (value) => #curve in value);
    secretParts = (curve, value) => {
      if (typeof value !== 'object' || value === null || !(#curve in value)) {
        return { secretKey: checkBytes('secretKey', value, 'a Uint8Array or a prepared secret key') };
      }
      checkCurve('secretKey', value.#curve, curve);
      return value.#live();
    };
  }
}

export class PreparedPublicKey implements PublicKey {
  readonly #curve: string;
  readonly #parts: PublicParts;

  constructor(permit: unknown, curve: string, parts: PublicParts) {
    checkPermit(permit, 'preparePublicKey');
    this.#curve = curve;
    this.#parts = parts;
    Object.freeze(this);
  }

  toBytes(): Bytes {
    return this.#parts.publicKey.slice();
  }

  static {
    requireThis(PreparedPublicKey.prototype, 'key', (value) => #curve in value);
    publicParts = (curve, value) => {
      if (typeof value !== 'object' || value === null || !(#curve in value)) {
        return { publicKey: checkBytes('publicKey', value, 'a Uint8Array or a prepared public key') };
      }
      checkCurve('publicKey', value.#curve, curve);
      return value.#parts;
    };
  }
}
