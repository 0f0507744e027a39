/** `curvelanes/compat/noble/secp256k1.js` */
import { schnorr as bip340, curve, hashing, seeds, slot } from 'generated/weierstrass/secp256k1';
import { nobleEcdsa, nobleHasher, nobleSchnorr } from '../../../compat/noble/index.ts';
import type { ECDSA, SecpSchnorr, WeierstrassHasher } from '../../../compat/noble/types.ts';

export const secp256k1: ECDSA = /* @__PURE__ */ nobleEcdsa(curve, slot, seeds);
export const schnorr: SecpSchnorr = /* @__PURE__ */ nobleSchnorr(curve, bip340, slot, seeds);
export const secp256k1_hasher: WeierstrassHasher = /* @__PURE__ */ nobleHasher(hashing, 'secp256k1_XMD:SHA-256_SSWU_');
