/** The type of `sm2dsa`. */
import type {
  AsyncOptions,
  Bytes,
  KeyCall,
  Public,
  Secret,
  SignItem,
  VerifyItem,
  WeierstrassCurve,
} from '../../types.ts';

/** The options of SM2. The signer and the verifier must use the same. */
export interface Sm2Options {
  /** r‖s by default, or strict DER. */
  format?: 'compact' | 'der';
  /** The signer's identity: 0 to 8,191 bytes. By default it is the ASCII of `1234567812345678`. */
  id?: Uint8Array;
}

type Waiting = Sm2Options & Omit<AsyncOptions, 'onProgress'>;

/**
 * SM2 signatures with SM3 (GB/T 32918), on the keys of `sm2`.
 * @example
 * import { sm2dsa } from 'curvelanes/sm2';
 * const { secretKey, publicKey } = sm2dsa.keygen();
 * const message = new TextEncoder().encode('hello');
 * sm2dsa.verify(sm2dsa.sign(message, secretKey), message, publicKey); // true
 */
export interface Sm2dsa extends Pick<WeierstrassCurve, KeyCall | 'id' | 'utils' | 'Point' | 'backend'> {
  readonly lengths: Omit<WeierstrassCurve['lengths'], 'sharedSecret'>;
  /** Each signature is fresh and random. The key n − 1 cannot sign. */
  sign(message: Uint8Array, secretKey: Secret, options?: Sm2Options): Bytes;
  /** `sign`, off the main thread. */
  signAsync(message: Uint8Array, secretKey: Secret, options?: Waiting): Promise<Bytes>;
  /** Signs many messages in lanes. An item whose key is refused gives `null`. */
  signEach(items: readonly SignItem[], options?: Sm2Options): (Bytes | null)[];
  /** `signEach`, off the main thread. */
  signEachAsync(items: readonly SignItem[], options?: Sm2Options & AsyncOptions): Promise<(Bytes | null)[]>;
  /** False for any signature or key that is not valid. */
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Public, options?: Sm2Options): boolean;
  /** `verify`, off the main thread. */
  verifyAsync(signature: Uint8Array, message: Uint8Array, publicKey: Public, options?: Waiting): Promise<boolean>;
  /** One verdict for each item. */
  verifyEach(items: readonly VerifyItem[], options?: Sm2Options): boolean[];
  /** `verifyEach`, off the main thread. */
  verifyEachAsync(items: readonly VerifyItem[], options?: Sm2Options & AsyncOptions): Promise<boolean[]>;
}
