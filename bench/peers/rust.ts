/** dalek and RustCrypto, given the module that wasm-pack makes of bench/rust. */
import type { Input } from '../inputs.ts';
import { byVerifying, type Judge, type Library, type Peer } from './peer.ts';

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

/** A public key that has been decoded. BIP 340's has no `deriveSecret`. */
type Decoded = new (
  publicKey: Uint8Array,
) => {
  deriveSecret(secretKey: Uint8Array): Uint8Array;
  verify(signature: Uint8Array, message: Uint8Array): boolean;
};

type Weierstrass = 'P256' | 'P384' | 'P521' | 'Secp256k1';

export interface RustModule
  extends Record<Weierstrass, Agreement & Signatures>,
    Record<`${Weierstrass | 'Ed25519' | 'Schnorr'}Key`, Decoded> {
  X25519: Agreement;
  Ed25519: Agreement & Signatures & BatchVerifier;
  Schnorr: Signatures;
}

const keys = (id: string, curve: Keys): Library => ({
  [`${id} getPublicKey`]: (input) => () => curve.getPublicKey(input.secretKey),
});

const agreement = (id: string, curve: Agreement, Key?: Decoded): Library => ({
  ...keys(id, curve),
  [`${id} deriveSecret`]: {
    prepare: (input) => () => curve.deriveSecret(input.secretKey, input.peerKey),
    withKey:
      Key &&
      ((publicKey) => {
        const key = new Key(publicKey);
        return (input) => () => key.deriveSecret(input.secretKey);
      }),
  },
});

const verifier = (curve: Signatures, Key: Decoded): Peer => ({
  prepare: (input) => () => curve.verify(input.signature, input.message, input.publicKey),
  withKey(publicKey) {
    const key = new Key(publicKey);
    return (input) => () => key.verify(input.signature, input.message);
  },
});

const signatures = (id: string, curve: Signatures, Key: Decoded, isRight?: Judge): Library => ({
  ...keys(id, curve),
  [`${id} sign`]: {
    prepare(input) {
      const key = new curve(input.secretKey);
      return () => key.sign(input.message);
    },
    isRight,
  },
  [`${id} verify`]: verifier(curve, Key),
});

const weierstrass = (id: string, curve: Agreement & Signatures, Key: Decoded, isRight?: Judge): Library => ({
  ...agreement(id, curve, Key),
  ...signatures(id, curve, Key, isRight),
});

export const dalek = ({ X25519, Ed25519, Ed25519Key }: RustModule): Library => ({
  ...agreement('x25519', X25519),
  ...agreement('ed25519', Ed25519, Ed25519Key),
  ...signatures('ed25519', Ed25519, Ed25519Key),
  'ed25519 verify': {
    ...verifier(Ed25519, Ed25519Key),
    prepareBatch(inputs) {
      const joined = (field: keyof Input): Uint8Array => Uint8Array.from(inputs.flatMap((input) => [...input[field]]));
      const all = [joined('signature'), joined('message'), joined('publicKey')] as const;
      const singles = inputs.map(verifier(Ed25519, Ed25519Key).prepare);
      // Its batch has one verdict, so a failure sends each item through the single call.
      return () => (Ed25519.verifyAll(...all) ? inputs.map(() => true) : singles.map((verify) => verify()));
    },
  },
});

/** Its NIST curves leave a high s as it is. */
export const rustCrypto = (rust: RustModule): Library => ({
  ...weierstrass('p256', rust.P256, rust.P256Key, byVerifying),
  ...weierstrass('p384', rust.P384, rust.P384Key, byVerifying),
  ...weierstrass('p521', rust.P521, rust.P521Key, byVerifying),
  ...weierstrass('secp256k1', rust.Secp256k1, rust.Secp256k1Key),
  ...signatures('schnorr', rust.Schnorr, rust.SchnorrKey, byVerifying),
});
