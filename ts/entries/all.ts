/** `curvelanes/all` */
import { ALIASES, CURVES } from 'generated/tables';
import { finder } from '../core.ts';
import type { AnyCurve } from '../types.ts';

/** Every curve, legacy ones included, in the order of their ids. */
export const curves: readonly AnyCurve[] = /* @__PURE__ */ Object.freeze(CURVES);
/** Finds a curve by any of its names, in any letter case, or throws `UNSUPPORTED_CURVE`. */
export const getCurve: (idOrAliasOrOid: string) => AnyCurve = /* @__PURE__ */ finder(curves, ALIASES);
