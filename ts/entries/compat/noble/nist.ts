/** `curvelanes/compat/noble/nist.js` */
import * as P256 from 'generated/weierstrass/p256';
import * as P384 from 'generated/weierstrass/p384';
import * as P521 from 'generated/weierstrass/p521';
import { nobleEcdsa, nobleHasher, nobleOprf } from '../../../compat/noble/index.ts';
import type { ECDSA, OPRF, WeierstrassHasher } from '../../../compat/noble/types.ts';

export const p256: ECDSA = /* @__PURE__ */ nobleEcdsa(P256.curve, P256.slot, P256.seeds);
export const p256_hasher: WeierstrassHasher = /* @__PURE__ */ nobleHasher(P256.hashing, 'P256_XMD:SHA-256_SSWU_');
export const p256_oprf: OPRF = /* @__PURE__ */ nobleOprf(P256.hashing, 'P256-SHA256');

export const p384: ECDSA = /* @__PURE__ */ nobleEcdsa(P384.curve, P384.slot, P384.seeds);
export const p384_hasher: WeierstrassHasher = /* @__PURE__ */ nobleHasher(P384.hashing, 'P384_XMD:SHA-384_SSWU_');
export const p384_oprf: OPRF = /* @__PURE__ */ nobleOprf(P384.hashing, 'P384-SHA384');

export const p521: ECDSA = /* @__PURE__ */ nobleEcdsa(P521.curve, P521.slot, P521.seeds);
export const p521_hasher: WeierstrassHasher = /* @__PURE__ */ nobleHasher(P521.hashing, 'P521_XMD:SHA-512_SSWU_');
export const p521_oprf: OPRF = /* @__PURE__ */ nobleOprf(P521.hashing, 'P521-SHA512');
