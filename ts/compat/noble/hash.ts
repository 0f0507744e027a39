/** noble's hash functions, in the kernels. */
import { HASH } from '../../../native/abi/frame.ts';
import type { CurveSlot } from '../../call/context.ts';
import { checkAttached, forDigest, hashUpdate, lengthOf } from '../../core.ts';
import type { RequestOptions } from '../../runtime/records.ts';
import { rangeError } from '../errors.ts';
import { bytesIn } from './arguments.ts';
import type { Bytes, Hash, HashFunction } from './types.ts';

/** These are the bytes in a digest and in a block. SHAKE256 is Ed448's. */
const SIZES = { sha256: [32, 64], sha384: [48, 128], sha512: [64, 128], shake256: [114, 136] } as const;

/** Up to this many bytes wait in a hash, since one copy costs less than a call to the kernel for each part. */
const MOST_WAITING = 512;

/** An array of that length is slow to make, so a hash that has done with its own leaves it, wiped, for the next. */
let spare: Uint8Array | undefined;

export function nobleHash({ familyModule, curve, descriptor }: CurveSlot, name: keyof typeof SIZES): HashFunction {
  const [outputLen, blockLen] = SIZES[name];
  const options: RequestOptions = { flags: 0, curve, context: descriptor, hash: HASH[name] };
  const finishing = forDigest(options, outputLen);

  class Running implements Hash {
    readonly outputLen = outputLen;
    readonly blockLen = blockLen;
    #isOver = false;
    #state: Uint8Array | undefined;
    #waiting: Uint8Array | undefined;
    #filled = 0;

    get #live(): Uint8Array | undefined {
      if (!this.#isOver) return this.#state;
      throw rangeError('INVALID_ARGUMENT', 'this hash has been finished or destroyed; create another');
    }

    /** Wipes the bytes that wait. */
    #drop(): void {
      spare = this.#waiting?.fill(0) ?? spare;
      this.#waiting = undefined;
      this.#filled = 0;
    }

    /** Hashes the bytes that wait, and wipes the state. Gives as much of the result as `wanted` asks for. */
    #flush(wanted: RequestOptions): Uint8Array {
      const result = hashUpdate(familyModule, wanted, this.#live, this.#waiting?.subarray(0, this.#filled));
      this.#drop();
      return result;
    }

    /** Gives the state, once no bytes wait. */
    #settled(): Uint8Array | undefined {
      if (this.#waiting) this.#state = this.#flush(options);
      return this.#live;
    }

    update(data: Uint8Array): this {
      const length = lengthOf(bytesIn('data', data));
      const state = this.#filled + length > MOST_WAITING ? this.#settled() : this.#live;
      if (length > MOST_WAITING) {
        this.#state = hashUpdate(familyModule, options, state, data);
        return this;
      }
      checkAttached('data', data);
      if (!this.#waiting) [this.#waiting, spare] = [spare ?? new Uint8Array(MOST_WAITING), undefined];
      this.#waiting.set(data, this.#filled);
      this.#filled += length;
      return this;
    }

    digest(): Bytes {
      const digest = this.#flush(finishing) as Bytes;
      this.#isOver = true;
      return digest;
    }

    digestInto(out: Uint8Array): void {
      if (bytesIn('out', out).length < outputLen)
        throw rangeError('INVALID_ARGUMENT', `out must have room for ${outputLen} bytes`);
      const digest = this.digest();
      out.set(digest);
      digest.fill(0);
    }

    destroy(): void {
      this.#drop();
      this.#state?.fill(0);
      this.#isOver = true;
    }

    _cloneInto(to = new Running()): Running {
      const state = this.#settled()?.slice();
      to.#drop();
      to.#state?.fill(0);
      to.#state = state;
      to.#isOver = false;
      return to;
    }

    clone(): Running {
      return this._cloneInto();
    }
  }

  const hash = (data: Uint8Array): Bytes =>
    hashUpdate(familyModule, finishing, undefined, bytesIn('data', data)) as Bytes;

  return Object.freeze(Object.assign(hash, { outputLen, blockLen, create: (): Hash => new Running() }));
}
