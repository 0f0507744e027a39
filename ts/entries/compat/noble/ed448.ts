/** `curvelanes/compat/noble/ed448.js` */
import { curve, hashing, params, ristretto, slot } from 'generated/edwards/ed448';
import { curve as partner } from 'generated/montgomery/x448';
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

export const ed448: EdDSA = /* @__PURE__ */ nobleEddsa(curve, slot, '');
export const ed448ph: EdDSA = /* @__PURE__ */ nobleEddsa(curve, slot, 'ph');
export const x448: MontgomeryECDH = /* @__PURE__ */ nobleMontgomery(partner);
export const ed448_hasher: EdwardsHasher = /* @__PURE__ */ nobleHasher(hashing, 'edwards448_XOF:SHAKE256_ELL2_');

export const decaf448: Ristretto = /* @__PURE__ */ nobleRistretto(ristretto, params);
export const decaf448_hasher: RistrettoHasher = /* @__PURE__ */ nobleRistrettoHasher(
  ristretto,
  params,
  'decaf448_XOF:SHAKE256_D448MAP_',
);
export const decaf448_oprf: OPRF = /* @__PURE__ */ nobleOprf(ristretto, 'decaf448-SHAKE256');
