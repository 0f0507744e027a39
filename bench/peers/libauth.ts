/** libsecp256k1, as libauth compiles it to wasm. Its Schnorr signatures are Bitcoin Cash's, not BIP 340's. */
import { secp256k1 } from '@bitauth/libauth';
import { type Library, orThrow } from './peer.ts';

export const libauth: Library = {
  'secp256k1 getPublicKey': (input) => () => orThrow(secp256k1.derivePublicKeyCompressed(input.secretKey)),
  // It has no ECDH, so it runs libsecp256k1's variable-time multiplication.
  'secp256k1 deriveSecret': (input) => () =>
    orThrow(secp256k1.mulTweakPublicKeyCompressed(input.peerKey, input.secretKey)).subarray(1),
  'secp256k1 sign': (input) => () => orThrow(secp256k1.signMessageHashCompact(input.secretKey, input.message)),
  'secp256k1 verify': (input) => () =>
    secp256k1.verifySignatureCompactLowS(input.signature, input.publicKey, input.message),
};
