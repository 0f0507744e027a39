/**
 * Everything that the generated entry points use, and what the folders of features do: those are bundled apart, so that
 * a curve loads without them. The build adds the protocols that a curve's entry point exports. The package's exports do
 * not reach this module.
 */
export { bitsOf } from '../native/abi/descriptor.ts';
export { MOST_ENTROPY_BYTES } from '../native/abi/frame.ts';
export * from './bytes.ts';
export * from './call/arguments.ts';
export { CurveContext } from './call/context.ts';
export { defineCall, named, readerOf } from './call/define.ts';
export { inLists } from './call/inputs.ts';
export { pools, readProgress } from './call/progress.ts';
export { checkSized, orThrow } from './call/results.ts';
export { finder } from './curve/catalogue.ts';
export { customCurves } from './curve/custom.ts';
export { edwards } from './curve/edwards.ts';
export { montgomery } from './curve/montgomery.ts';
export { weierstrass } from './curve/weierstrass.ts';
export { badArgument, CurveError, reasonOf, wrongType } from './errors.ts';
export { additiveClass } from './group/additive.ts';
export { readAffine } from './group/coordinates.ts';
export { pointsBehind, pointsOf } from './group/point.ts';
export { QUADRATIC } from './group/quadratic.ts';
export { scalarCalls } from './group/scalar.ts';
export { decode as decodeSec1, encodedFields, encodedLength, giving, weierstrassContext } from './group/sec1.ts';
export { checkOutcome, shareOf } from './runtime/backend/instance.ts';
export { fromRanks } from './runtime/backend/text.ts';
export { addInTurns, forDigest, hashUpdate, inKernel, PIECE_BYTES, withDigest } from './runtime/digest.ts';
export { INLINE } from './runtime/inline.ts';
export { FamilyModule } from './runtime/module.ts';
export { reporter, stoppedBy, whenStopped } from './runtime/progress.ts';
export { checkLengths, readResponse, writeRequest } from './runtime/records.ts';
export { runLater } from './runtime/scheduler.ts';
export { Snapshot } from './runtime/snapshot.ts';
export { isTurnOver } from './runtime/turns.ts';
export { ecdsa } from './scheme/ecdsa/calls.ts';
export { fromDer, toDer } from './scheme/ecdsa/formats.ts';
export { ordinarySecret, publicParts, secretParts } from './scheme/prepared-keys.ts';
export { weierstrassKeys } from './scheme/weierstrass-keys.ts';
