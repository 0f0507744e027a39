/** The browser's own native code, with imported keys. A curve that it lacks fails to import with NotSupportedError. */
import { type Jwk, publicJwk, secretJwk } from './jwk.ts';
import { type AsyncPeer, byVerifying, type Library } from './peer.ts';

const { subtle } = crypto;

/** What importing, signing and verifying each need of these, they take. */
interface Scheme {
  readonly name: string;
  readonly namedCurve?: string;
  readonly hash?: string;
}

const imported = (key: Jwk, scheme: Scheme, ...usages: KeyUsage[]): Promise<CryptoKey> =>
  subtle.importKey('jwk', key, scheme, false, usages);

function agreement(id: string, secretBytes: number, scheme: Scheme): Library<AsyncPeer> {
  const crv = scheme.namedCurve ?? scheme.name;
  return {
    [`${id} deriveSecret`]: {
      async prepareAsync(input) {
        const key = await imported(secretJwk(crv, input), scheme, 'deriveBits');
        const algorithm = { name: scheme.name, public: await imported(publicJwk(crv, input.peerKey), scheme) };
        return () => subtle.deriveBits(algorithm, key, 8 * secretBytes);
      },
    },
  };
}

function signatures(id: string, scheme: Scheme): Library<AsyncPeer> {
  const crv = scheme.namedCurve ?? scheme.name;
  return {
    [`${id} sign`]: {
      async prepareAsync(input) {
        const key = await imported(secretJwk(crv, input), scheme, 'sign');
        const message = input.message.slice();
        return () => subtle.sign(scheme, key, message);
      },
      // ECDSA's nonces are random, and a browser may randomise EdDSA's too.
      isRight: byVerifying,
    },
    [`${id} verify`]: {
      async prepareAsync(input) {
        const key = await imported(publicJwk(crv, input.publicKey), scheme, 'verify');
        const [signature, message] = [input.signature.slice(), input.message.slice()];
        return () => subtle.verify(scheme, key, signature, message);
      },
    },
  };
}

const nist = (id: string, namedCurve: string, secretBytes: number, hash: string): Library<AsyncPeer> => ({
  ...agreement(id, secretBytes, { name: 'ECDH', namedCurve }),
  ...signatures(id, { name: 'ECDSA', namedCurve, hash }),
});

export const webCrypto: Library<AsyncPeer> = {
  ...agreement('x25519', 32, { name: 'X25519' }),
  ...agreement('x448', 56, { name: 'X448' }),
  ...signatures('ed25519', { name: 'Ed25519' }),
  ...signatures('ed448', { name: 'Ed448' }),
  ...nist('p256', 'P-256', 32, 'SHA-256'),
  ...nist('p384', 'P-384', 48, 'SHA-384'),
  ...nist('p521', 'P-521', 66, 'SHA-512'),
};
