/** Every set of operations. `nameOperations` is implemented by native/scheme/name.h. */
export { hashOperations } from './hash.ts';
export {
  edwardsAsMontgomeryOperations,
  edwardsEcdhOperations,
  edwardsKeyOperations,
  montgomeryKeyOperations,
  weierstrassKeyOperations,
} from './keys.ts';
export { expandOperations, mapOperations, ristrettoOperations } from './maps.ts';
export { pointOperations } from './point.ts';
export { scalarOperations, seedOperations } from './scalar.ts';
export * from './signatures.ts';
