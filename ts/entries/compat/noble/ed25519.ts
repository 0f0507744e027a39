/** `curvelanes/compat/noble/ed25519.js` */
import { curve, hashing, params, ristretto, slot } from 'generated/edwards/ed25519';
import { curve as partner } from 'generated/montgomery/x25519';
import {
  nobleEddsa,
  nobleHasher,
  nobleMontgomery,
  nobleOprf,
  nobleRistretto,
  nobleRistrettoHasher,
} from '../../../compat/noble/index.ts';
import type {
  EdDSA,
  EdwardsHasher,
  MontgomeryECDH,
  OPRF,
  Ristretto,
  RistrettoHasher,
} from '../../../compat/noble/types.ts';

export const ed25519: EdDSA = /* @__PURE__ */ nobleEddsa(curve, slot, '');
export const ed25519ctx: EdDSA = /* @__PURE__ */ nobleEddsa(curve, slot, 'ctx');
export const ed25519ph: EdDSA = /* @__PURE__ */ nobleEddsa(curve, slot, 'ph');
export const x25519: MontgomeryECDH = /* @__PURE__ */ nobleMontgomery(partner);
export const ed25519_hasher: EdwardsHasher = /* @__PURE__ */ nobleHasher(hashing, 'edwards25519_XMD:SHA-512_ELL2_');

export const ristretto255: Ristretto = /* @__PURE__ */ nobleRistretto(ristretto, params);
export const ristretto255_hasher: RistrettoHasher = /* @__PURE__ */ nobleRistrettoHasher(
  ristretto,
  params,
  'ristretto255_XMD:SHA-512_R255MAP_',
);
export const ristretto255_oprf: OPRF = /* @__PURE__ */ nobleOprf(ristretto, 'ristretto255-SHA512');
