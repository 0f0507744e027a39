/** An input's keys as JWKs, which node:crypto and WebCrypto both import. */
import type { Input } from '../inputs.ts';

export type Jwk = Record<string, string>;

const text = (bytes: Uint8Array): string =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');

/** `crv` is the curve's name in a JWK. A point of a NIST curve must be uncompressed. */
export function publicJwk(crv: string, key: Uint8Array): Jwk {
  if (!crv.startsWith('P-')) return { kty: 'OKP', crv, x: text(key) };
  const middle = (key.length + 1) / 2;
  return { kty: 'EC', crv, x: text(key.subarray(1, middle)), y: text(key.subarray(middle)) };
}

export const secretJwk = (crv: string, input: Input): Jwk => ({
  ...publicJwk(crv, input.publicKey),
  d: text(input.secretKey),
});
