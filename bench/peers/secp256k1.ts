/** Three builds of libsecp256k1, and noble. Its ECDSA takes a digest, so on these rows no side hashes the message. */
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { secp256k1 as libauth } from '@bitauth/libauth';
import { secp256k1 as noble, schnorr } from '@noble/curves/secp256k1.js';
import * as tiny from 'tiny-secp256k1';
import type { Peers } from './peer.ts';

interface Bindings {
  ecdh(publicKey: Uint8Array, secretKey: Uint8Array): Uint8Array;
  ecdsaSign(digest: Uint8Array, secretKey: Uint8Array): { signature: Uint8Array };
  ecdsaVerify(signature: Uint8Array, digest: Uint8Array, publicKey: Uint8Array): boolean;
}

const bindings: Bindings = createRequire(import.meta.url)('secp256k1/bindings');

const DIGEST = { prehash: false };

/** libauth reports a failure as a string, and tiny-secp256k1 as null. */
function orThrow(result: Uint8Array | string | null): Uint8Array {
  if (result instanceof Uint8Array) return result;
  throw new Error(`a peer refused its input: ${result}`);
}

export const secp256k1Peers: Peers = {
  'secp256k1 deriveSecret': {
    secp256k1: {
      // It gives the SHA-256 of the compressed point. Getting x instead takes a callback, which costs it more.
      prepare: (input) => () => bindings.ecdh(input.peerKey, input.secretKey),
      isRight: (hashed, x) =>
        [2, 3].some((tag) => createHash('sha256').update(Uint8Array.of(tag)).update(x).digest().equals(hashed)),
    },
    // These two have no ECDH, so they run libsecp256k1's variable-time multiplication.
    libauth: (input) => () => orThrow(libauth.mulTweakPublicKeyCompressed(input.peerKey, input.secretKey)).subarray(1),
    'tiny-secp256k1': (input) => () => orThrow(tiny.pointMultiply(input.peerKey, input.secretKey, true)).subarray(1),
    noble: (input) => () => noble.getSharedSecret(input.secretKey, input.peerKey).subarray(1),
  },
  'secp256k1 sign': {
    secp256k1: (input) => () => bindings.ecdsaSign(input.message, input.secretKey).signature,
    libauth: (input) => () => orThrow(libauth.signMessageHashCompact(input.secretKey, input.message)),
    'tiny-secp256k1': (input) => () => tiny.sign(input.message, input.secretKey),
    noble: (input) => () => noble.sign(input.message, input.secretKey, DIGEST),
  },
  'secp256k1 verify': {
    secp256k1: (input) => () => bindings.ecdsaVerify(input.signature, input.message, input.publicKey),
    libauth: (input) => () => libauth.verifySignatureCompactLowS(input.signature, input.publicKey, input.message),
    'tiny-secp256k1': (input) => () => tiny.verify(input.message, input.publicKey, input.signature, true),
    noble: (input) => () => noble.verify(input.signature, input.message, input.publicKey, DIGEST),
  },
  'schnorr verify': {
    'tiny-secp256k1': (input) => () => tiny.verifySchnorr(input.message, input.publicKey, input.signature),
    noble: (input) => () => schnorr.verify(input.signature, input.message, input.publicKey),
  },
};
