/** Arithmetic mod the group's order r. A scalar is in the curve's byte order, from the start of its field. */
import { BYTE, type FamilyShape, FLAG, type Operations, STATUS, secret } from '../frame.ts';

export const widestToReduce = (scalarBytes: number): number => 2 * scalarBytes + 32;

export function scalarOperations({ scalarSize }: FamilyShape) {
  const scalar = secret(scalarSize);
  const giving = { output: { scalar }, padded: true } as const;
  const binary = { ...giving, input: { left: scalar, scalar }, declassifies: STATUS.badScalar };
  return {
    scalarsReduce: { ...giving, input: { wide: secret(widestToReduce(scalarSize)), length: BYTE } },
    scalarsAdd: { ...binary, flags: FLAG.subtract },
    scalarsMultiply: binary,
    scalarsInvert: { ...binary, input: { scalar } },
    scalarsEqual: { ...binary, output: { equal: secret(1) } },
  } as const satisfies Operations;
}

/** A scalar that is not zero, from a seed that is half again as long. */
export const seedOperations = ({ size, scalarSize }: FamilyShape) =>
  ({
    keyFromSeed: {
      input: { seed: secret(size + Math.ceil(size / 2)) },
      output: { secretKey: secret(scalarSize) },
      padded: true,
    },
  }) as const satisfies Operations;
