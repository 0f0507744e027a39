/** Everything that the generated entry points use. The package's exports do not reach this module. */
export { operationsOf } from './abi.ts';
export { fromRanks } from './backend/text.ts';
export { finder } from './catalogue.ts';
export { edwards } from './edwards.ts';
export { CurveError } from './errors.ts';
export { Kernel } from './kernel.ts';
export { montgomery } from './montgomery.ts';
export { QUADRATIC } from './quadratic.ts';
export { withRefusedKeys } from './refused-keys.ts';
export { schnorrOperations, weierstrassOperations } from './weierstrass/abi.ts';
export { weierstrass } from './weierstrass/curve.ts';
export { customCurves } from './weierstrass/custom.ts';
export { bip340 } from './weierstrass/schnorr.ts';
