/** node:crypto and noble on the NIST and Brainpool curves. Every side hashes the message, and signatures are r‖s. */
import { diffieHellman, sign, verify } from 'node:crypto';
import type { ECDSA } from '@noble/curves/abstract/weierstrass.js';
import { brainpoolP256r1 } from '@noble/curves/misc.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { keyImporter } from '../../scripts/lib/key-objects.ts';
import type { Peers } from './peer.ts';

const dsaEncoding = 'ieee-p1363';

function peersOn(id: string, opensslName: string, hash: string, noble: ECDSA): Peers {
  const { secretObject, publicObject } = keyImporter(opensslName);
  return {
    [`${id} deriveSecret`]: {
      'node:crypto': (input) => {
        const privateKey = secretObject(input.secretKey, input.publicKey);
        const keys = { privateKey, publicKey: publicObject(input.peerKey) };
        return () => diffieHellman(keys);
      },
      noble: (input) => () => noble.getSharedSecret(input.secretKey, input.peerKey).subarray(1),
    },
    [`${id} sign`]: {
      'node:crypto': {
        prepare(input) {
          const key = { key: secretObject(input.secretKey, input.publicKey), dsaEncoding } as const;
          return () => sign(hash, input.message, key);
        },
        // OpenSSL's nonces are random.
        isRight: (signature, _, verifies) => verifies(signature),
      },
      noble: (input) => () => noble.sign(input.message, input.secretKey),
    },
    [`${id} verify`]: {
      'node:crypto': (input) => {
        const key = { key: publicObject(input.publicKey), dsaEncoding } as const;
        return () => verify(hash, input.message, key, input.signature);
      },
      noble: (input) => () => noble.verify(input.signature, input.message, input.publicKey),
    },
  };
}

export const weierstrassPeers: Peers = {
  ...peersOn('p256', 'prime256v1', 'sha256', p256),
  ...peersOn('p384', 'secp384r1', 'sha384', p384),
  ...peersOn('p521', 'secp521r1', 'sha512', p521),
  ...peersOn('brainpoolP256r1', 'brainpoolP256r1', 'sha256', brainpoolP256r1),
};
