/** The group law. Coordinates are in the curve's byte order, as wide as its p, and packed from a field's start. */
import { type FamilyShape, FLAG, type Operations, open, STATUS, secret } from '../frame.ts';

export function pointOperations({ size, scalarSize, coordinates }: FamilyShape) {
  const point = secret(2 * size);
  const publicPoint = open(2 * size);
  /** Projective, or affine and then zeros. Additions are sent one at a time: `MOST_ITEMS` may not fit. */
  const sum = secret(coordinates * size);
  return {
    pointsAdd: {
      input: { left: sum, right: sum },
      output: { point: sum },
      flags: FLAG.subtract | FLAG.affine | FLAG.single,
      padded: true,
    },
    pointsMultiply: {
      input: { scalar: secret(scalarSize), point },
      output: { point },
      flags: FLAG.basePoint | FLAG.doubled,
      declassifies: STATUS.badScalar,
      padded: true,
    },
    pointsSumVartime: {
      input: { scalar: open(scalarSize), point: publicPoint },
      output: { point: publicPoint },
      folds: true,
      padded: true,
    },
  } as const satisfies Operations;
}
