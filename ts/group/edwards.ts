/** Points of an Edwards curve: of any order if its addition law is complete, and otherwise of order r. */
import { checkBytes, sameBytes } from '../bytes.ts';
import { refuseExtra } from '../call/arguments.ts';
import type { CurveContext } from '../call/context.ts';
import { orThrow } from '../call/results.ts';
import { type Coordinates, readAffine } from './coordinates.ts';
import type { AffineGroup } from './group.ts';

export function edwardsGroup(
  context: CurveContext,
  base: object,
  coordinates: Coordinates<unknown>,
  incomplete?: true,
): AffineGroup {
  const { id, params, fieldBytes: size, scalarBytes: encodedSize } = context;
  const admitted = `a point of ${incomplete ? 'order r on ' : ''}${id}; check where they came from`;
  const bytesOf = (affine: unknown): Uint8Array => readAffine(affine, ['x', 'y'], params.p, size, coordinates);

  return {
    context,
    base: bytesOf(base),
    zero: new Uint8Array(2 * size).fill(1, size, size + 1),
    fromBytes(bytes, zip215) {
      refuseExtra('fromBytes', zip215, false);
      const result = context.run('edwardsDecode', [checkBytes('bytes', bytes)]);
      return orThrow(result, `bytes must be the canonical encoding of ${admitted}`);
    },
    fromAffine(affine) {
      const point = bytesOf(affine);
      orThrow(context.run('edwardsCheckPoint', [point]), `x and y must be those of ${admitted}`);
      return point;
    },
    toBytes(point) {
      const bytes = new Uint8Array(encodedSize);
      for (let i = 0; i < size; i++) bytes[i] = point[size + i];
      bytes[encodedSize - 1] |= coordinates.sign(point) << 7;
      return bytes;
    },
    // Only the identity has y = 1.
    is0: (zero, point) =>
      point.length > zero.length
        ? sameBytes(point.subarray(size, 2 * size), point.subarray(2 * size))
        : sameBytes(zero, point),
    toAffine: (point) => ({ x: coordinates.read(point, 0, size), y: coordinates.read(point, size, size) }),
  };
}
