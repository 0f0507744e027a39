/** One Weierstrass curve on its family's kernel: its widths, its fields in the ABI, and what its statuses mean. */
import { STATUS } from '../abi.ts';
import { lengthOf } from '../bytes.ts';
import type { Description } from '../curve.ts';
import { CurveError } from '../errors.ts';
import type { Kernel } from '../kernel.ts';
import { publicParts, secretParts } from '../keys.ts';
import type { Result, Row, Variant } from '../records.ts';
import { orThrow } from '../results.ts';
import { WEIERSTRASS_FLAG as FLAG, FORM, type WeierstrassOperationName } from './abi.ts';
import { bitsOf, type WeierstrassParams } from './descriptor.ts';

/** Where a curve runs: its place in a family, and its descriptor if the family does not have it. */
export interface Place {
  readonly kernel: Kernel<WeierstrassOperationName>;
  readonly curve: number;
  readonly context?: Uint8Array;
}

export type Encoding = 'xOnly' | 'compressed' | 'uncompressed';

/** One public byte, without making an array for each call. */
export const BYTES: readonly Uint8Array[] = /* @__PURE__ */ [0, 1, 2, 3].map((byte) => Uint8Array.of(byte));

export class Site {
  readonly kernel: Place['kernel'];
  readonly fieldBytes: number;
  readonly scalarBits: number;
  readonly scalarBytes: number;
  readonly #place: Place;

  /** `owner` names the curve to its prepared keys. BIP 340's `keyEncoding` is `xOnly`. */
  constructor(
    readonly description: Description<WeierstrassParams>,
    place: Place,
    readonly owner = description.id,
    readonly keyEncoding: Encoding = 'compressed',
  ) {
    this.kernel = place.kernel;
    this.fieldBytes = Math.ceil(bitsOf(description.params.p) / 8);
    this.scalarBits = bitsOf(description.params.r);
    this.scalarBytes = Math.ceil(this.scalarBits / 8);
    this.#place = place;
  }

  variant(flags: number, outputBytes?: number): Variant {
    return { flags, context: this.#place.context, curve: this.#place.curve, outputBytes };
  }

  lengthOf(encoding: Encoding): number {
    return encoding === 'xOnly' ? this.fieldBytes : 1 + (encoding === 'compressed' ? 1 : 2) * this.fieldBytes;
  }

  /** For an operation whose output is a point. */
  encoded(encoding: Encoding, flags = 0): Variant {
    return this.variant(flags | (encoding === 'xOnly' ? 0 : FLAG[encoding]), this.lengthOf(encoding));
  }

  /** The kernel reads a missing field as zeros, which are no key. So a key of the wrong length is left out. */
  secretField(key: unknown): Uint8Array | undefined {
    const { secretKey } = secretParts(this.owner, key);
    return lengthOf(secretKey) === this.scalarBytes ? secretKey : undefined;
  }

  /** `publicKey` and `form`. */
  publicFields(key: unknown): Row {
    const { publicKey, decoded } = publicParts(this.owner, key);
    if (decoded) return [decoded, BYTES[FORM.prepared]];
    const length = lengthOf(publicKey);
    const isLong = this.keyEncoding === 'compressed' && length !== this.lengthOf('compressed');
    const encoding = isLong ? 'uncompressed' : this.keyEncoding;
    return length === this.lengthOf(encoding) ? [publicKey, BYTES[FORM[encoding]]] : [undefined, undefined];
  }

  /** What follows the message in a row that verifies. */
  tableOf(key: unknown): Uint8Array | undefined {
    return publicParts(this.owner, key).table;
  }

  /** `name` is the argument that held a point, if one did. */
  orThrow(result: Result, name = 'publicKey'): Uint8Array {
    const { id, params } = this.description;
    if (result === STATUS.badSecretKey) {
      const expected = `${this.scalarBytes} big-endian bytes, from 1 to r - 1`;
      throw new CurveError('INVALID_SECRET_KEY', `secretKey must be ${expected}; make one with ${id}.keygen()`);
    }
    if (result !== STATUS.badPublicKey) return orThrow(result);
    const [short, long] = [this.lengthOf('compressed'), this.lengthOf('uncompressed')];
    const bytes =
      this.keyEncoding === 'xOnly' ? `x alone in ${this.fieldBytes} bytes` : `SEC 1's ${short} or ${long} bytes`;
    const order = params.h > 1n ? ' of order r' : '';
    return orThrow(result, `${name} must be a point${order} on ${id}, as ${bytes}; check its curve and its encoding`);
  }
}
