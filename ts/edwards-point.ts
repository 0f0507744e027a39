/** Points of an Edwards curve: of any order if its addition law is complete, and otherwise of order r. */
import { refuseExtra } from './arguments.ts';
import { checkBytes, lengthOf } from './bytes.ts';
import type { Description } from './curve.ts';
import { groupPointClass } from './group-point.ts';
import type { Kernel } from './kernel.ts';
import { type Coordinates, readAffine, readScalar } from './point.ts';
import { orThrow } from './results.ts';
import type { EdwardsPointClass, PlainEdwardsCurve } from './types.ts';

export interface EdwardsDescription<C> extends Description<PlainEdwardsCurve<C>['params']> {
  readonly incomplete?: true;
}

export function edwardsPointClass<C>(
  { id, params: { p, r, h }, incomplete }: EdwardsDescription<C>,
  base: { x: C; y: C },
  kernel: Kernel,
  coordinates: Coordinates<C>,
): EdwardsPointClass<C> {
  const { size } = kernel;
  const { encodedSize = size } = kernel.variant;
  const admitted = `a point of ${incomplete ? 'order r on ' : ''}${id}; check where they came from`;
  const pairOf = (affine: unknown): Uint8Array => readAffine(affine, ['x', 'y'], p, size, coordinates);

  return groupPointClass({
    id,
    r,
    h,
    base: pairOf(base),
    zero: new Uint8Array(2 * size).fill(1, size, size + 1),
    fromBytes(bytes, zip215) {
      refuseExtra('fromBytes', zip215, false);
      const result = kernel.one('edwardsDecode', [checkBytes('bytes', bytes)]);
      return orThrow(result, `bytes must be the canonical encoding of ${admitted}`);
    },
    fromAffine(affine) {
      const pair = pairOf(affine);
      orThrow(kernel.one('edwardsCheckPoint', [pair]), `x and y must be those of ${admitted}`);
      return pair;
    },
    toBytes(pair) {
      const bytes = new Uint8Array(encodedSize);
      bytes.set(pair.subarray(size));
      bytes[encodedSize - 1] |= coordinates.sign(pair.subarray(0, size)) << 7;
      return bytes;
    },
    toAffine: (pair) => ({ x: coordinates.read(pair.subarray(0, size)), y: coordinates.read(pair.subarray(size)) }),
    readScalar(k) {
      const bytes = readScalar(k, r, encodedSize);
      const actual = lengthOf(bytes);
      return actual === encodedSize ? bytes : orThrow({ field: 'scalar', expected: encodedSize, actual });
    },
    run: (verb, rows, flags) => kernel.each(`edwards${verb}`, rows, { flags }),
  });
}
