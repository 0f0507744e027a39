/** The functions of tiny-secp256k1 2. A result that would be the identity, or a key of zero, is null. */
import type { Bytes } from '../types.ts';

export type TweakParity = 1 | 0;
export type RecoveryIdType = 0 | 1 | 2 | 3;

export interface XOnlyPointAddTweakResult {
  parity: TweakParity;
  xOnlyPubkey: Bytes;
}

export interface RecoverableSignature {
  signature: Bytes;
  recoveryId: RecoveryIdType;
}

export interface TinySecp256k1 {
  __initializeContext(): void;
  isPoint(p: Uint8Array): boolean;
  isPointCompressed(p: Uint8Array): boolean;
  isXOnlyPoint(p: Uint8Array): boolean;
  isPrivate(d: Uint8Array): boolean;
  pointAdd(pA: Uint8Array, pB: Uint8Array, compressed?: boolean): Bytes | null;
  pointAddScalar(p: Uint8Array, tweak: Uint8Array, compressed?: boolean): Bytes | null;
  pointCompress(p: Uint8Array, compressed?: boolean): Bytes;
  pointFromScalar(d: Uint8Array, compressed?: boolean): Bytes | null;
  pointMultiply(p: Uint8Array, tweak: Uint8Array, compressed?: boolean): Bytes | null;
  xOnlyPointFromScalar(d: Uint8Array): Bytes;
  xOnlyPointFromPoint(p: Uint8Array): Bytes;
  xOnlyPointAddTweak(p: Uint8Array, tweak: Uint8Array): XOnlyPointAddTweakResult | null;
  xOnlyPointAddTweakCheck(p: Uint8Array, tweak: Uint8Array, result: Uint8Array, parity?: TweakParity): boolean;
  privateAdd(d: Uint8Array, tweak: Uint8Array): Bytes | null;
  privateSub(d: Uint8Array, tweak: Uint8Array): Bytes | null;
  privateNegate(d: Uint8Array): Bytes;
  sign(h: Uint8Array, d: Uint8Array, e?: Uint8Array): Bytes;
  signRecoverable(h: Uint8Array, d: Uint8Array, e?: Uint8Array): RecoverableSignature;
  signSchnorr(h: Uint8Array, d: Uint8Array, e?: Uint8Array): Bytes;
  verify(h: Uint8Array, Q: Uint8Array, signature: Uint8Array, strict?: boolean): boolean;
  verifySchnorr(h: Uint8Array, Q: Uint8Array, signature: Uint8Array): boolean;
  recover(h: Uint8Array, signature: Uint8Array, recoveryId: RecoveryIdType, compressed?: boolean): Bytes | null;
}
