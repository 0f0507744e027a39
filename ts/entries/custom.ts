/** `curvelanes/custom` */
import { SLOTS } from 'generated/generic-slots';
import { customCurves } from '../core.ts';
import type { CustomCurveParams, WeierstrassCurve } from '../types.ts';

export const weierstrass: (params: CustomCurveParams) => WeierstrassCurve = /* @__PURE__ */ customCurves(SLOTS);
