/** `curvelanes/custom` */
import { CUSTOM_SLOTS } from 'generated/tables';
import { customCurves } from '../core.ts';
import type { CustomCurveParams, WeierstrassCurve } from '../types.ts';

/** Makes a Weierstrass curve from your own parameters. */
export const weierstrass: (params: CustomCurveParams) => WeierstrassCurve = /* @__PURE__ */ customCurves(CUSTOM_SLOTS);
