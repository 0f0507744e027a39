/** node:crypto on the curves of RFC 7748 and RFC 8032, each named as in a JWK. */
import { createPrivateKey, createPublicKey, diffieHellman, type KeyObject, sign, verify } from 'node:crypto';
import type { Input } from '../inputs.ts';
import type { Prepare } from './peer.ts';

const text = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64url');

const publicObject = (crv: string, key: Uint8Array): KeyObject =>
  createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv, x: text(key) } });

const secretObject = (crv: string, input: Input): KeyObject =>
  createPrivateKey({ format: 'jwk', key: { kty: 'OKP', crv, x: text(input.publicKey), d: text(input.secretKey) } });

export const nodeDerive =
  (crv: string): Prepare =>
  (input) => {
    const keys = { privateKey: secretObject(crv, input), publicKey: publicObject(crv, input.peerKey) };
    return () => diffieHellman(keys);
  };

export const nodeSign =
  (crv: string): Prepare =>
  (input) => {
    const key = secretObject(crv, input);
    return () => sign(null, input.message, key);
  };

export const nodeVerify =
  (crv: string): Prepare =>
  (input) => {
    const key = publicObject(crv, input.publicKey);
    return () => verify(null, input.message, key, input.signature);
  };
