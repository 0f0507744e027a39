/** libsodium, node:crypto and noble on x25519 and ed25519. */
import { createRequire } from 'node:module';
import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import sodium from 'libsodium-wrappers';
import type { Input } from '../inputs.ts';
import { nodeDerive, nodeSign, nodeVerify } from './okp.ts';
import type { Peers } from './peer.ts';

interface SodiumNative {
  crypto_scalarmult_base(out: Uint8Array, secretKey: Uint8Array): void;
  crypto_scalarmult(out: Uint8Array, secretKey: Uint8Array, publicKey: Uint8Array): void;
  crypto_sign_detached(out: Uint8Array, message: Uint8Array, secretKey: Uint8Array): void;
  crypto_sign_verify_detached(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
}

const native: SodiumNative = createRequire(import.meta.url)('sodium-native');
await sodium.ready;

/** libsodium's secret key is the seed and the public key. */
const sodiumKey = (input: Input): Uint8Array => Buffer.concat([input.secretKey, input.publicKey]);

/** sodium-native writes into an array that the caller reuses. */
function into(length: number, write: (out: Uint8Array) => void): () => Uint8Array {
  const out = Buffer.alloc(length);
  return () => {
    write(out);
    return out;
  };
}

export const curve25519Peers: Peers = {
  'x25519 getPublicKey': {
    'sodium-native': (input) => into(32, (out) => native.crypto_scalarmult_base(out, input.secretKey)),
    'libsodium.js': (input) => () => sodium.crypto_scalarmult_base(input.secretKey),
    noble: (input) => () => x25519.getPublicKey(input.secretKey),
  },
  'x25519 deriveSecret': {
    'node:crypto': nodeDerive('X25519'),
    'sodium-native': (input) => into(32, (out) => native.crypto_scalarmult(out, input.secretKey, input.peerKey)),
    'libsodium.js': (input) => () => sodium.crypto_scalarmult(input.secretKey, input.peerKey),
    noble: (input) => () => x25519.getSharedSecret(input.secretKey, input.peerKey),
  },
  'ed25519 sign': {
    'node:crypto': nodeSign('Ed25519'),
    'sodium-native': (input) => {
      const key = sodiumKey(input);
      return into(64, (out) => native.crypto_sign_detached(out, input.message, key));
    },
    'libsodium.js': (input) => {
      const key = sodiumKey(input);
      return () => sodium.crypto_sign_detached(input.message, key);
    },
    noble: (input) => () => ed25519.sign(input.message, input.secretKey),
  },
  'ed25519 verify': {
    'node:crypto': nodeVerify('Ed25519'),
    'sodium-native': (input) => () =>
      native.crypto_sign_verify_detached(input.signature, input.message, input.publicKey),
    'libsodium.js': (input) => () =>
      sodium.crypto_sign_verify_detached(input.signature, input.message, input.publicKey),
    noble: (input) => () => ed25519.verify(input.signature, input.message, input.publicKey),
  },
};
