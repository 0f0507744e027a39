/** Other implementations, by curve id, behind this library's names. A peer has only the calls that it supports. */
import { createPrivateKey, createPublicKey, diffieHellman, type KeyObject, sign, verify } from 'node:crypto';
import { ed448, ed448ph, x448 } from '@noble/curves/ed448.js';
import { ed25519, ed25519ctx, ed25519ph, x25519 } from '@noble/curves/ed25519.js';
import sodium from 'libsodium-wrappers-sumo';
import { concat, fromHex } from './bytes.ts';

await sodium.ready;

/** `arc` ends the curve's object identifier, 1.3.101.arc; the DER is RFC 8410's. */
function nodeKeys(arc: number, size: number) {
  const algorithm = concat(fromHex('300506032b65'), Uint8Array.of(arc));
  const sequence = (...parts: Uint8Array[]) => Buffer.concat([Uint8Array.of(0x30, concat(...parts).length), ...parts]);
  const secret = (bytes: Uint8Array): KeyObject => {
    const key = sequence(fromHex('020100'), algorithm, Uint8Array.of(4, size + 2, 4, size), bytes);
    return createPrivateKey({ key, format: 'der', type: 'pkcs8' });
  };
  const shown = (bytes: Uint8Array): KeyObject =>
    createPublicKey({ key: sequence(algorithm, Uint8Array.of(3, size + 1, 0), bytes), format: 'der', type: 'spki' });
  const getPublicKey = (bytes: Uint8Array) =>
    createPublicKey(secret(bytes)).export({ format: 'der', type: 'spki' }).subarray(-size);
  return { secret, shown, getPublicKey };
}

export function nodeMontgomery(arc: number, size: number) {
  const { secret, shown, getPublicKey } = nodeKeys(arc, size);
  return {
    getPublicKey,
    deriveSecret: (secretKey, publicKey) =>
      diffieHellman({ privateKey: secret(secretKey), publicKey: shown(publicKey) }),
  };
}

function nodeEdwards(arc: number, size: number) {
  const { secret, shown, getPublicKey } = nodeKeys(arc, size);
  return {
    getPublicKey,
    sign: (message, secretKey) => sign(null, message, secret(secretKey)),
    verify: (signature, message, publicKey) => verify(null, message, shown(publicKey), signature),
  };
}

/** ECDH on an Edwards curve, for a peer that has the conversions. */
const throughMontgomery = (toMontgomerySecret, toMontgomery, derive) => ({
  toMontgomerySecret,
  toMontgomery,
  deriveSecret: (secretKey, publicKey) => derive(toMontgomerySecret(secretKey), toMontgomery(publicKey)),
});

const sodiumSecret = (seed: Uint8Array) => sodium.crypto_sign_seed_keypair(seed).privateKey;

const nobleVariant = ({ ph, context }) => (ph ? ed25519ph : context ? ed25519ctx : ed25519);

export const peers = {
  x25519: {
    'node:crypto': nodeMontgomery(110, 32),
    libsodium: { getPublicKey: sodium.crypto_scalarmult_base, deriveSecret: sodium.crypto_scalarmult },
    noble: { getPublicKey: x25519.getPublicKey, deriveSecret: x25519.getSharedSecret },
  },
  ed25519: {
    'node:crypto': nodeEdwards(112, 32),
    libsodium: {
      getPublicKey: (seed) => sodium.crypto_sign_seed_keypair(seed).publicKey,
      sign: (message, seed) => sodium.crypto_sign_detached(message, sodiumSecret(seed)),
      verify: sodium.crypto_sign_verify_detached,
      ...throughMontgomery(
        (seed) => sodium.crypto_sign_ed25519_sk_to_curve25519(sodiumSecret(seed)),
        sodium.crypto_sign_ed25519_pk_to_curve25519,
        sodium.crypto_scalarmult,
      ),
    },
    noble: {
      getPublicKey: ed25519.getPublicKey,
      sign: ed25519.sign,
      verify: (signature, message, publicKey) => ed25519.verify(signature, message, publicKey, { zip215: false }),
      verifyZip215: (signature, message, publicKey) => ed25519.verify(signature, message, publicKey, { zip215: true }),
      signVariant: (message, seed, options) => nobleVariant(options).sign(message, seed, { context: options.context }),
      ...throughMontgomery(ed25519.utils.toMontgomerySecret, ed25519.utils.toMontgomery, x25519.getSharedSecret),
    },
  },
  x448: {
    'node:crypto': nodeMontgomery(111, 56),
    noble: { getPublicKey: x448.getPublicKey, deriveSecret: x448.getSharedSecret },
  },
  ed448: {
    'node:crypto': nodeEdwards(113, 57),
    noble: {
      getPublicKey: ed448.getPublicKey,
      sign: ed448.sign,
      verify: (signature, message, publicKey) => ed448.verify(signature, message, publicKey, { zip215: false }),
      signVariant: (message, seed, { ph, context }) => (ph ? ed448ph : ed448).sign(message, seed, { context }),
      ...throughMontgomery(ed448.utils.toMontgomerySecret, ed448.utils.toMontgomery, x448.getSharedSecret),
    },
  },
};

/** Each of a curve's peers that has this call, as [name, peer]. */
export function peersWith(id: string, call: string) {
  const on = (curve: string) => Object.entries<object>(peers[curve] ?? {}).filter(([, peer]) => call in peer);
  if (Object.keys(peers).flatMap(on).length === 0) throw new Error(`no peer has ${call} on any curve`);
  return on(id);
}
