/** noble, on every curve of ours that it ships keys and signatures for. */
import type { EdDSA } from '@noble/curves/abstract/edwards.js';
import type { MontgomeryECDH } from '@noble/curves/abstract/montgomery.js';
import type { ECDSA } from '@noble/curves/abstract/weierstrass.js';
import { ed448, x448 } from '@noble/curves/ed448.js';
import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import { brainpoolP256r1, brainpoolP384r1, brainpoolP512r1 } from '@noble/curves/misc.js';
import { p256, p384, p521 } from '@noble/curves/nist.js';
import { schnorr, secp256k1 } from '@noble/curves/secp256k1.js';
import { optionsFor } from '../targets.ts';
import { type EdwardsId, ecdhByTable, ecdsaByTable, eddsaByTable, schnorrByTable } from './noble-tables.ts';
import { byVerifying, type Library } from './peer.ts';

const pair = (montgomeryId: string, montgomery: MontgomeryECDH, edwardsId: EdwardsId, edwards: EdDSA): Library => ({
  [`${montgomeryId} getPublicKey`]: (input) => () => montgomery.getPublicKey(input.secretKey),
  [`${montgomeryId} deriveSecret`]: (input) => () => montgomery.getSharedSecret(input.secretKey, input.peerKey),
  [`${edwardsId} getPublicKey`]: (input) => () => edwards.getPublicKey(input.secretKey),
  [`${edwardsId} deriveSecret`]: {
    prepare: (input) => () =>
      montgomery.getSharedSecret(
        edwards.utils.toMontgomerySecret(input.secretKey),
        edwards.utils.toMontgomery(input.peerKey),
      ),
    withKey(publicKey) {
      const converted = edwards.utils.toMontgomery(publicKey);
      return (input) => () => montgomery.getSharedSecret(edwards.utils.toMontgomerySecret(input.secretKey), converted);
    },
  },
  [`${edwardsId} sign`]: (input) => () => edwards.sign(input.message, input.secretKey),
  [`${edwardsId} verify`]: {
    prepare: (input) => () => edwards.verify(input.signature, input.message, input.publicKey),
    withKey: eddsaByTable(edwardsId, edwards),
  },
});

const weierstrass = (id: string, curve: ECDSA, options = optionsFor(id)): Library => ({
  [`${id} getPublicKey`]: (input) => () => curve.getPublicKey(input.secretKey),
  [`${id} deriveSecret`]: {
    prepare: (input) => () => curve.getSharedSecret(input.secretKey, input.peerKey).subarray(1),
    withKey: ecdhByTable(curve),
  },
  [`${id} sign`]: (input) => () => curve.sign(input.message, input.secretKey, options),
  [`${id} verify`]: {
    prepare: (input) => () => curve.verify(input.signature, input.message, input.publicKey, options),
    withKey: ecdsaByTable(curve, options),
  },
});

const weierstrassCurves = { p256, p384, p521, brainpoolP256r1, brainpoolP384r1, brainpoolP512r1, secp256k1 };

/** Those with a `Point`. */
export const nobleCurves: Readonly<Record<string, object>> = { ed25519, ed448, ...weierstrassCurves };

export const noble: Library = {
  ...pair('x25519', x25519, 'ed25519', ed25519),
  ...pair('x448', x448, 'ed448', ed448),
  ...Object.assign({}, ...Object.entries(weierstrassCurves).map(([id, curve]) => weierstrass(id, curve))),
  'schnorr getPublicKey': (input) => () => schnorr.getPublicKey(input.secretKey),
  'schnorr sign': { prepare: (input) => () => schnorr.sign(input.message, input.secretKey), isRight: byVerifying },
  'schnorr verify': {
    prepare: (input) => () => schnorr.verify(input.signature, input.message, input.publicKey),
    withKey: schnorrByTable,
  },
};
