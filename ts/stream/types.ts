/** The types of `curvelanes/stream`. */
import type {
  AsyncOptions,
  Bytes,
  Curve,
  EcdsaSignOptions,
  EcdsaVerifyOptions,
  EdwardsSignOptions,
  EdwardsVerifyOptions,
  Public,
  Secret,
} from '../types.ts';

type Source = Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array> | Iterable<Uint8Array> | Uint8Array;

interface StreamOptions extends Omit<AsyncOptions, 'onProgress'> {
  /** The signer's identity, in a scheme that has one. */
  id?: Uint8Array;
  onProgress?(bytesRead: number): void;
}

/** The exports of `curvelanes/stream`. */
export interface Streams {
  /**
   * Signs a message as it arrives, in fixed memory. It takes ECDSA, SM2, and EdDSA with `ph: true`.
   * @example
   * import { p256 } from 'curvelanes';
   * import { signStream } from 'curvelanes/stream';
   * const signature = await signStream(p256, new Blob(['hello']), p256.keygen().secretKey);
   */
  signStream(
    curve: Pick<Curve, 'sign' | 'getPublicKey'>,
    source: Source,
    secretKey: Secret,
    options?: Omit<EcdsaSignOptions & EdwardsSignOptions, 'prehash'> & StreamOptions,
  ): Promise<Bytes>;
  /** Verifies a signature of a message as it arrives, in fixed memory. It takes every scheme. */
  verifyStream(
    curve: Pick<Curve, 'verify'>,
    signature: Uint8Array,
    source: Source,
    publicKey: Public,
    options?: Omit<EcdsaVerifyOptions & EdwardsVerifyOptions, 'prehash'> & StreamOptions,
  ): Promise<boolean>;
}
