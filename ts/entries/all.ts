/** `curvelanes/all` */
import { CURVES, NAMES } from 'generated/catalogue';
import { finder } from '../core.ts';
import type { AnyCurve } from '../types.ts';

export const curves: readonly AnyCurve[] = /* @__PURE__ */ Object.freeze(CURVES);
export const getCurve: (idOrAliasOrOid: string) => AnyCurve = /* @__PURE__ */ finder(curves, NAMES);
