/** `curvelanes/compat/noble/misc.js` */
import * as P256 from 'generated/weierstrass/brainpoolP256r1';
import * as P384 from 'generated/weierstrass/brainpoolP384r1';
import * as P512 from 'generated/weierstrass/brainpoolP512r1';
import { nobleEcdsa } from '../../../compat/noble/index.ts';
import type { ECDSA } from '../../../compat/noble/types.ts';

export const brainpoolP256r1: ECDSA = /* @__PURE__ */ nobleEcdsa(P256.curve, P256.slot, P256.seeds);
export const brainpoolP384r1: ECDSA = /* @__PURE__ */ nobleEcdsa(P384.curve, P384.slot, P384.seeds);
export const brainpoolP512r1: ECDSA = /* @__PURE__ */ nobleEcdsa(P512.curve, P512.slot, P512.seeds);
