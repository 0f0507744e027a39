/** noble's hash functions, in the kernels. */
import { HASH } from '../../../native/abi/frame.ts';
import type { CurveSlot } from '../../call/context.ts';
import { DIGEST_START, hashUpdate } from '../../core.ts';
import { rangeError } from '../errors.ts';
import { bytesIn } from './arguments.ts';
import type { Bytes, Hash, HashFunction } from './types.ts';

/** These are the bytes in a digest and in a block. SHAKE256 is Ed448's. */
const SIZES = { sha256: [32, 64], sha384: [48, 128], sha512: [64, 128], shake256: [114, 136] } as const;

/** A new state is zeros, and stays so when it is wiped. So all hashes start from one. */
const NEW_STATE = /* @__PURE__ */ new Uint8Array(DIGEST_START);

export function nobleHash({ familyModule, curve, descriptor }: CurveSlot, name: keyof typeof SIZES): HashFunction {
  const [outputLen, blockLen] = SIZES[name];
  const options = { flags: 0, curve, context: descriptor, hash: HASH[name] };
  const forDigest = { ...options, outputStart: DIGEST_START, outputBytes: outputLen };

  class Running implements Hash {
    readonly outputLen = outputLen;
    readonly blockLen = blockLen;
    #state: Uint8Array | undefined = NEW_STATE;

    get #live(): Uint8Array {
      if (this.#state) return this.#state;
      throw rangeError('INVALID_ARGUMENT', 'this hash has been finished or destroyed; create another');
    }

    update(data: Uint8Array): this {
      this.#state = hashUpdate(familyModule, options, this.#live, bytesIn('data', data));
      return this;
    }

    digest(): Bytes {
      // Each update leaves the digest so far behind the state.
      if (this.#live.length === DIGEST_START) this.update(new Uint8Array(0));
      const digest = this.#live.slice(DIGEST_START, DIGEST_START + outputLen);
      this.destroy();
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
      this.#state?.fill(0);
      this.#state = undefined;
    }

    _cloneInto(to = new Running()): Running {
      to.#state = this.#live.slice();
      return to;
    }

    clone(): Running {
      return this._cloneInto();
    }
  }

  /** A state that is left out is a new one. */
  const hash = (data: Uint8Array): Bytes =>
    familyModule.one('hashUpdate', [undefined, undefined, bytesIn('data', data)], forDigest) as Bytes;

  return Object.freeze(Object.assign(hash, { outputLen, blockLen, create: (): Hash => new Running() }));
}
