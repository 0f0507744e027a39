/**
 * Everything that the generated entry points use, and what key-files/ and compat/ do: those are bundled apart, so that
 * a curve loads without them. The package's exports do not reach this module.
 */
export { FLAG, operationsOf, STATUS } from './abi.ts';
export { checkPermit, PERMIT, readChoice, readList, readOptions } from './arguments.ts';
export { fromRanks } from './backend/text.ts';
export {
  bigintToBytes,
  bytesToBigint,
  checkBytes,
  copyOf,
  fromBigEndian,
  isBytes,
  lengthOf,
  sameBytes,
  toBigEndian,
} from './bytes.ts';
export { finder } from './catalogue.ts';
export { edwards } from './edwards.ts';
export { CurveError, wrongType } from './errors.ts';
export { Kernel } from './kernel.ts';
export { publicParts, secretParts } from './keys.ts';
export { montgomery } from './montgomery.ts';
export { QUADRATIC } from './quadratic.ts';
export { withRefusedKeys } from './refused-keys.ts';
export { MOST_ENTROPY_BYTES, schnorrOperations, weierstrassOperations } from './weierstrass/abi.ts';
export { weierstrass } from './weierstrass/curve.ts';
export { customCurves } from './weierstrass/custom.ts';
export { bitsOf } from './weierstrass/descriptor.ts';
export { ecdsaCalls } from './weierstrass/ecdsa.ts';
export { bip340 } from './weierstrass/schnorr.ts';
export { Site } from './weierstrass/site.ts';
