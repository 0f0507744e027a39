/** `curvelanes/all` */
import { ALIASES, CURVES } from 'generated/tables';
import { finder } from '../core.ts';
import type { AnyCurve } from '../types.ts';

export const curves: readonly AnyCurve[] = /* @__PURE__ */ Object.freeze(CURVES);
export const getCurve: (idOrAliasOrOid: string) => AnyCurve = /* @__PURE__ */ finder(curves, ALIASES);
