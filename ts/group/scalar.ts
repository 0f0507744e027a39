/** Scalars mod r, as bytes in the curve's order. The kernel does the arithmetic and checks ranges, in constant time. */
import { bitsOf } from '../../native/abi/descriptor.ts';
import { FLAG, STATUS } from '../../native/abi/frame.ts';
import { widestToReduce } from '../../native/abi/operations/scalar.ts';
import { bigintToBytes, checkAtMost, isBytes, lengthOf, toBigEndian } from '../bytes.ts';
import { refuseExtra } from '../call/arguments.ts';
import type { CurveContext } from '../call/context.ts';
import { drawKey } from '../call/random.ts';
import { checkSized, orThrow, outOfRange } from '../call/results.ts';
import { badArgument } from '../errors.ts';
import type { OperationName } from '../runtime/module.ts';
import type { Row } from '../runtime/records.ts';
import type { Bytes, Curve } from '../types.ts';

/** Reads a scalar for the calls on points, which also take a bigint. */
export function readScalar(context: CurveContext, k: unknown): Uint8Array {
  if (typeof k !== 'bigint') return checkSized('scalar', k, context.scalarBytes, 'a Uint8Array or a bigint');
  if (k < 0n || k >= context.params.r) throw outOfRange();
  return (context.form === 'weierstrass' ? toBigEndian : bigintToBytes)(k, context.scalarBytes);
}

/** Whether bytes of the right length are from 1 to r - 1. A field that is left out is zero. */
export function isNonzeroScalar(context: CurveContext, bytes: Uint8Array): boolean {
  const isZero = context.run('scalarsEqual', [undefined, bytes]);
  return isBytes(isZero) && isZero[0] === 0;
}

export function scalarCalls(context: CurveContext): Curve['Scalar'] {
  const { scalarBytes: length } = context;
  const bits = bitsOf(context.params.r);
  const read = (k: unknown): Uint8Array => checkSized('scalar', k, length);
  const [plain, subtracting] = [context.options(0, length), context.options(FLAG.subtract, length)];
  const wideLength = new Uint8Array(1);
  const run = (name: OperationName, row: Row, options = plain): Bytes => orThrow(context.run(name, row, options));
  const equal = (row: Row): boolean => orThrow(context.run('scalarsEqual', row))[0] === 1;

  return Object.freeze<Curve['Scalar']>({
    length,
    random(seed?: unknown) {
      refuseExtra('random', seed);
      return drawKey(context, bits, (bytes) => isNonzeroScalar(context, bytes) && bytes);
    },
    reduce(bytes) {
      wideLength[0] = lengthOf(checkAtMost('bytes', bytes, widestToReduce(length)));
      return run('scalarsReduce', [bytes, wideLength]);
    },
    add: (a, b) => run('scalarsAdd', [read(a), read(b)]),
    subtract: (a, b) => run('scalarsAdd', [read(a), read(b)], subtracting),
    multiply: (a, b) => run('scalarsMultiply', [read(a), read(b)]),
    negate: (a) => run('scalarsAdd', [undefined, read(a)], subtracting),
    invert(a) {
      const result = context.run('scalarsInvert', [read(a)], plain);
      if (result !== STATUS.badScalar || !equal([undefined, a])) return orThrow(result);
      throw badArgument('scalar must not be 0, which has no inverse; test isZero first');
    },
    equals: (a, b) => equal([read(a), read(b)]),
    isZero: (a) => equal([undefined, read(a)]),
    isValid: (bytes) => isBytes(bytes) && lengthOf(bytes) === length && isBytes(context.run('scalarsEqual', [bytes])),
  });
}
