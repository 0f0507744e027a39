/** libsodium, compiled to wasm. */
import sodium from 'libsodium-wrappers';
import { type Library, sodiumKey } from './peer.ts';

await sodium.ready;

const agree = (edwardsSecretKey: Uint8Array, montgomeryPublicKey: Uint8Array): Uint8Array =>
  sodium.crypto_scalarmult(sodium.crypto_sign_ed25519_sk_to_curve25519(edwardsSecretKey), montgomeryPublicKey);

export const libsodium: Library = {
  'x25519 getPublicKey': (input) => () => sodium.crypto_scalarmult_base(input.secretKey),
  'x25519 deriveSecret': (input) => () => sodium.crypto_scalarmult(input.secretKey, input.peerKey),
  'ed25519 getPublicKey': (input) => () => sodium.crypto_sign_seed_keypair(input.secretKey).publicKey,
  'ed25519 deriveSecret': {
    prepare(input) {
      const key = sodiumKey(input);
      return () => agree(key, sodium.crypto_sign_ed25519_pk_to_curve25519(input.peerKey));
    },
    withKey(publicKey) {
      const converted = sodium.crypto_sign_ed25519_pk_to_curve25519(publicKey);
      return (input) => {
        const key = sodiumKey(input);
        return () => agree(key, converted);
      };
    },
  },
  'ed25519 sign': (input) => {
    const key = sodiumKey(input);
    return () => sodium.crypto_sign_detached(input.message, key);
  },
  'ed25519 verify': (input) => () =>
    sodium.crypto_sign_verify_detached(input.signature, input.message, input.publicKey),
};
