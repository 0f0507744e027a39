/** The Node addons of libsodium and libsecp256k1. */
import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { type Library, sodiumKey } from './peer.ts';

interface SodiumNative {
  crypto_scalarmult_base(out: Uint8Array, secretKey: Uint8Array): void;
  crypto_scalarmult(out: Uint8Array, secretKey: Uint8Array, publicKey: Uint8Array): void;
  crypto_sign_detached(out: Uint8Array, message: Uint8Array, secretKey: Uint8Array): void;
  crypto_sign_verify_detached(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
}

interface Bindings {
  ecdh(publicKey: Uint8Array, secretKey: Uint8Array): Uint8Array;
  ecdsaSign(digest: Uint8Array, secretKey: Uint8Array): { signature: Uint8Array };
  ecdsaVerify(signature: Uint8Array, digest: Uint8Array, publicKey: Uint8Array): boolean;
}

const require = createRequire(import.meta.url);
const sodium: SodiumNative = require('sodium-native');
const bindings: Bindings = require('secp256k1/bindings');

/** sodium-native writes into an array that the caller reuses. */
function into(length: number, write: (out: Uint8Array) => void): () => Uint8Array {
  const out = Buffer.alloc(length);
  return () => {
    write(out);
    return out;
  };
}

export const sodiumNative: Library = {
  'x25519 getPublicKey': (input) => into(32, (out) => sodium.crypto_scalarmult_base(out, input.secretKey)),
  'x25519 deriveSecret': (input) => into(32, (out) => sodium.crypto_scalarmult(out, input.secretKey, input.peerKey)),
  'ed25519 sign': (input) => {
    const key = Buffer.from(sodiumKey(input));
    return into(64, (out) => sodium.crypto_sign_detached(out, input.message, key));
  },
  'ed25519 verify': (input) => () =>
    sodium.crypto_sign_verify_detached(input.signature, input.message, input.publicKey),
};

export const secp256k1Addon: Library = {
  'secp256k1 deriveSecret': {
    // It gives the SHA-256 of the compressed point. Getting x instead takes a callback, which costs it more.
    prepare: (input) => () => bindings.ecdh(input.peerKey, input.secretKey),
    isRight: (hashed, x) =>
      [2, 3].some((tag) => createHash('sha256').update(Uint8Array.of(tag)).update(x).digest().equals(hashed)),
  },
  'secp256k1 sign': (input) => () => bindings.ecdsaSign(input.message, input.secretKey).signature,
  'secp256k1 verify': (input) => () => bindings.ecdsaVerify(input.signature, input.message, input.publicKey),
};
