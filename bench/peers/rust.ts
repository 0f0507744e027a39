/** dalek and RustCrypto, given the module that wasm-pack makes of bench/rust. */
import type { Input } from '../inputs.ts';
import { byVerifying, type Judge, type Library } from './peer.ts';

interface Keys {
  getPublicKey(secretKey: Uint8Array): Uint8Array;
}

interface Agreement extends Keys {
  deriveSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array;
}

interface Signatures extends Keys {
  new (secretKey: Uint8Array): { sign(message: Uint8Array): Uint8Array };
  verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean;
}

interface BatchVerifier {
  verifyAll(signatures: Uint8Array, messages: Uint8Array, publicKeys: Uint8Array): boolean;
}

export interface RustModule extends Record<'P256' | 'P384' | 'P521' | 'Secp256k1', Agreement & Signatures> {
  X25519: Agreement;
  Ed25519: Agreement & Signatures & BatchVerifier;
  Schnorr: Signatures;
}

const keys = (id: string, curve: Keys): Library => ({
  [`${id} getPublicKey`]: (input) => () => curve.getPublicKey(input.secretKey),
});

const agreement = (id: string, curve: Agreement): Library => ({
  ...keys(id, curve),
  [`${id} deriveSecret`]: (input) => () => curve.deriveSecret(input.secretKey, input.peerKey),
});

const verifier = (curve: Signatures) => (input: Input) => (): boolean =>
  curve.verify(input.signature, input.message, input.publicKey);

const signatures = (id: string, curve: Signatures, isRight?: Judge): Library => ({
  ...keys(id, curve),
  [`${id} sign`]: {
    prepare(input) {
      const key = new curve(input.secretKey);
      return () => key.sign(input.message);
    },
    isRight,
  },
  [`${id} verify`]: verifier(curve),
});

const weierstrass = (id: string, curve: Agreement & Signatures, isRight?: Judge): Library => ({
  ...agreement(id, curve),
  ...signatures(id, curve, isRight),
});

export const dalek = ({ X25519, Ed25519 }: RustModule): Library => ({
  ...agreement('x25519', X25519),
  ...agreement('ed25519', Ed25519),
  ...signatures('ed25519', Ed25519),
  'ed25519 verify': {
    prepare: verifier(Ed25519),
    prepareBatch(inputs) {
      const joined = (field: keyof Input): Uint8Array => Uint8Array.from(inputs.flatMap((input) => [...input[field]]));
      const all = [joined('signature'), joined('message'), joined('publicKey')] as const;
      const singles = inputs.map(verifier(Ed25519));
      // Its batch has one verdict, so a failure sends each item through the single call.
      return () => (Ed25519.verifyAll(...all) ? inputs.map(() => true) : singles.map((verify) => verify()));
    },
  },
});

/** Its NIST curves leave a high s as it is. */
export const rustCrypto = ({ P256, P384, P521, Secp256k1, Schnorr }: RustModule): Library => ({
  ...weierstrass('p256', P256, byVerifying),
  ...weierstrass('p384', P384, byVerifying),
  ...weierstrass('p521', P521, byVerifying),
  ...weierstrass('secp256k1', Secp256k1),
  ...signatures('schnorr', Schnorr, byVerifying),
});
