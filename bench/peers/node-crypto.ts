/** node:crypto, with imported keys. ECDSA hashes the message, and its signatures are r‖s. */
import {
  createECDH,
  createPrivateKey,
  createPublicKey,
  diffieHellman,
  getCurves,
  type KeyObject,
  sign,
  verify,
} from 'node:crypto';
import { type CurveRow, curves } from '../../native/generator/curves.ts';
import { keyImporter } from '../../test/support/key-objects.ts';
import type { Input } from '../inputs.ts';
import { optionsFor } from '../targets.ts';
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

/** OpenSSL's SM2 keys are for another scheme. */
function weierstrass({ id, aliases, r }: CurveRow): Library {
  const opensslName = [id, ...aliases].find((name) => name !== 'SM2' && getCurves().includes(name));
  if (!opensslName) return {};
  const hash = r < 2n ** 256n ? 'sha256' : r < 2n ** 384n ? 'sha384' : 'sha512';
  const { secretObject, publicObject } = keyImporter(opensslName);
  const keys: Library = {
    [`${id} getPublicKey`]: (input) => {
      const exchange = createECDH(opensslName);
      return () => {
        exchange.setPrivateKey(input.secretKey);
        return exchange.getPublicKey(null, 'compressed');
      };
    },
    [`${id} deriveSecret`]: (input) => {
      const privateKey = secretObject(input.secretKey, input.publicKey);
      const both = { privateKey, publicKey: publicObject(input.peerKey) };
      return () => diffieHellman(both);
    },
  };
  // It cannot take a digest.
  if (optionsFor(id)) return keys;
  return {
    ...keys,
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
  ...Object.assign({}, ...curves.map(weierstrass)),
};
