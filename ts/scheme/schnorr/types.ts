/** The type of `schnorr`. */
import type {
  AsyncOptions,
  Bytes,
  Curve,
  KeyCall,
  NoOptions,
  Secret,
  SignItem,
  VerifyItem,
  Waiting,
  WeierstrassPointClass,
} from '../../types.ts';

/** BIP 340, with x-only public keys. */
export interface Schnorr extends Pick<Curve, KeyCall | 'id' | 'verify' | 'verifyAsync' | 'utils' | 'backend'> {
  readonly lengths: Omit<Curve['lengths'], 'sharedSecret'>;
  /** A BIP 340 signature. `auxRand` is 32 bytes, and fresh by default. */
  sign(message: Uint8Array, secretKey: Secret, auxRand?: Uint8Array): Bytes;
  /** `sign`, off the main thread. */
  signAsync(message: Uint8Array, secretKey: Secret, options?: { auxRand?: Uint8Array } & Waiting): Promise<Bytes>;
  /** `sign` of each item, or `null` where that would throw on its bytes. */
  signEach(items: readonly (SignItem & { auxRand?: Uint8Array })[], options?: NoOptions): (Bytes | null)[];
  /** `signEach`, off the main thread. */
  signEachAsync(
    items: readonly (SignItem & { auxRand?: Uint8Array })[],
    options?: AsyncOptions,
  ): Promise<(Bytes | null)[]>;
  /** The verdict of `verify` on each item, faster than a loop. */
  verifyEach(items: readonly VerifyItem[], options?: NoOptions): boolean[];
  /** `verifyEach`, off the main thread. */
  verifyEachAsync(items: readonly VerifyItem[], options?: AsyncOptions): Promise<boolean[]>;
  /** secp256k1's. */
  readonly Point: WeierstrassPointClass;
}
