/** libsecp256k1, as tiny-secp256k1 compiles it to wasm. */
import * as tiny from 'tiny-secp256k1';
import { byVerifying, type Library, orThrow } from './peer.ts';

export const tinySecp256k1: Library = {
  'secp256k1 getPublicKey': (input) => () => orThrow(tiny.pointFromScalar(input.secretKey, true)),
  // It has no ECDH, so it runs libsecp256k1's variable-time multiplication.
  'secp256k1 deriveSecret': (input) => () =>
    orThrow(tiny.pointMultiply(input.peerKey, input.secretKey, true)).subarray(1),
  'secp256k1 sign': (input) => () => tiny.sign(input.message, input.secretKey),
  'secp256k1 verify': (input) => () => tiny.verify(input.message, input.publicKey, input.signature, true),
  'schnorr getPublicKey': (input) => () => tiny.xOnlyPointFromScalar(input.secretKey),
  'schnorr sign': { prepare: (input) => () => tiny.signSchnorr(input.message, input.secretKey), isRight: byVerifying },
  'schnorr verify': (input) => () => tiny.verifySchnorr(input.message, input.publicKey, input.signature),
};
