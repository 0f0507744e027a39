/** node:crypto, with imported keys. ECDSA hashes the message, and its signatures are r‖s. */
import { createPrivateKey, createPublicKey, diffieHellman, type KeyObject, sign, verify } from 'node:crypto';
import { keyImporter } from '../../scripts/lib/key-objects.ts';
import type { Input } from '../inputs.ts';
import { publicJwk, secretJwk } from './jwk.ts';
import { byVerifying, type Library } from './peer.ts';

const publicOkp = (crv: string, key: Uint8Array): KeyObject =>
  createPublicKey({ format: 'jwk', key: publicJwk(crv, key) });

const secretOkp = (crv: string, input: Input): KeyObject =>
  createPrivateKey({ format: 'jwk', key: secretJwk(crv, input) });

const pair = (montgomery: string, edwards: string): Library => ({
  [`${montgomery.toLowerCase()} deriveSecret`]: (input) => {
    const keys = { privateKey: secretOkp(montgomery, input), publicKey: publicOkp(montgomery, input.peerKey) };
    return () => diffieHellman(keys);
  },
  [`${edwards.toLowerCase()} sign`]: (input) => {
    const key = secretOkp(edwards, input);
    return () => sign(null, input.message, key);
  },
  [`${edwards.toLowerCase()} verify`]: (input) => {
    const key = publicOkp(edwards, input.publicKey);
    return () => verify(null, input.message, key, input.signature);
  },
});

const dsaEncoding = 'ieee-p1363';

function weierstrass(id: string, opensslName: string, hash: string): Library {
  const { secretObject, publicObject } = keyImporter(opensslName);
  return {
    [`${id} deriveSecret`]: (input) => {
      const privateKey = secretObject(input.secretKey, input.publicKey);
      const keys = { privateKey, publicKey: publicObject(input.peerKey) };
      return () => diffieHellman(keys);
    },
    [`${id} sign`]: {
      prepare(input) {
        const key = { key: secretObject(input.secretKey, input.publicKey), dsaEncoding } as const;
        return () => sign(hash, input.message, key);
      },
      isRight: byVerifying,
    },
    [`${id} verify`]: (input) => {
      const key = { key: publicObject(input.publicKey), dsaEncoding } as const;
      return () => verify(hash, input.message, key, input.signature);
    },
  };
}

export const nodeCrypto: Library = {
  ...pair('X25519', 'Ed25519'),
  ...pair('X448', 'Ed448'),
  ...weierstrass('p256', 'prime256v1', 'sha256'),
  ...weierstrass('p384', 'secp384r1', 'sha384'),
  ...weierstrass('p521', 'secp521r1', 'sha512'),
  ...weierstrass('brainpoolP256r1', 'brainpoolP256r1', 'sha256'),
};
