/** Coordinates in F_p[i]: the real part, then the imaginary part, each in half the bytes. */
import { badArgument, wrongType } from '../errors.ts';
import { type Coordinates, INTEGERS } from './coordinates.ts';

export const QUADRATIC: Coordinates<[re: bigint, im: bigint]> = {
  write(bytes, start, size, name, value, p) {
    if (!Array.isArray(value)) throw wrongType(name, 'an array [re, im] of two bigints', value);
    if (value.length !== 2) throw badArgument(`${name} must have two parts; pass [re, im]`);
    const half = size / 2;
    for (const k of [0, 1]) INTEGERS.write(bytes, start + k * half, half, `${name}[${k}]`, value[k], p);
  },
  read: (bytes, start, size) => [
    INTEGERS.read(bytes, start, size / 2),
    INTEGERS.read(bytes, start + size / 2, size / 2),
  ],
  /** The parity of the real part, or of the imaginary part if that is zero, with no branch on either. */
  sign(point) {
    const half = point.length / 4;
    const realIsZero = (point.subarray(0, half).reduce((bits, byte) => bits | byte) - 1) >> 8;
    return (point[0] | (point[half] & realIsZero)) & 1;
  },
};
