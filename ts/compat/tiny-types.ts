/** The functions of tiny-secp256k1 2. A result that would be the identity, or a key of zero, is null. */

export type TweakParity = 1 | 0;
export type RecoveryIdType = 0 | 1 | 2 | 3;

export interface XOnlyPointAddTweakResult {
  parity: TweakParity;
  xOnlyPubkey: Uint8Array;
}

export interface RecoverableSignature {
  signature: Uint8Array;
  recoveryId: RecoveryIdType;
}

export interface TinySecp256k1 {
  __initializeContext(): void;
  isPoint(p: Uint8Array): boolean;
  isPointCompressed(p: Uint8Array): boolean;
  isXOnlyPoint(p: Uint8Array): boolean;
  isPrivate(d: Uint8Array): boolean;
  pointAdd(pA: Uint8Array, pB: Uint8Array, compressed?: boolean): Uint8Array | null;
  pointAddScalar(p: Uint8Array, tweak: Uint8Array, compressed?: boolean): Uint8Array | null;
  pointCompress(p: Uint8Array, compressed?: boolean): Uint8Array;
  pointFromScalar(d: Uint8Array, compressed?: boolean): Uint8Array | null;
  pointMultiply(p: Uint8Array, tweak: Uint8Array, compressed?: boolean): Uint8Array | null;
  xOnlyPointFromScalar(d: Uint8Array): Uint8Array;
  xOnlyPointFromPoint(p: Uint8Array): Uint8Array;
  xOnlyPointAddTweak(p: Uint8Array, tweak: Uint8Array): XOnlyPointAddTweakResult | null;
  xOnlyPointAddTweakCheck(p: Uint8Array, tweak: Uint8Array, result: Uint8Array, parity?: TweakParity): boolean;
  privateAdd(d: Uint8Array, tweak: Uint8Array): Uint8Array | null;
  privateSub(d: Uint8Array, tweak: Uint8Array): Uint8Array | null;
  privateNegate(d: Uint8Array): Uint8Array;
  sign(h: Uint8Array, d: Uint8Array, e?: Uint8Array): Uint8Array;
  signRecoverable(h: Uint8Array, d: Uint8Array, e?: Uint8Array): RecoverableSignature;
  signSchnorr(h: Uint8Array, d: Uint8Array, e?: Uint8Array): Uint8Array;
  verify(h: Uint8Array, Q: Uint8Array, signature: Uint8Array, strict?: boolean): boolean;
  verifySchnorr(h: Uint8Array, Q: Uint8Array, signature: Uint8Array): boolean;
  recover(h: Uint8Array, signature: Uint8Array, recoveryId: RecoveryIdType, compressed?: boolean): Uint8Array | null;
}
