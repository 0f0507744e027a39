/** Reads a caller's coordinates. */
import { readNumber, writeNumber } from '../bytes.ts';
import { CurveError, wrongType } from '../errors.ts';

/** How a field's element is written in `size` bytes from `start`. A view of them would cost more than the work. */
export interface Coordinates<C> {
  /** Checks a caller's value. */
  write(bytes: Uint8Array, start: number, size: number, name: string, value: unknown, p: bigint): void;
  read(bytes: Uint8Array, start: number, size: number): C;
  /** Gives the sign of a point's first coordinate. */
  sign(point: Uint8Array): number;
}

export const INTEGERS: Coordinates<bigint> = {
  write(bytes, start, size, name, value, p) {
    if (typeof value !== 'bigint') throw wrongType(name, 'a bigint', value);
    if (value < 0n || value >= p)
      throw new CurveError('INVALID_PUBLIC_KEY', `${name} must be at least 0 and below p; check its curve`);
    writeNumber(value, bytes, start, size);
  },
  read: readNumber,
  sign: (point) => point[0] & 1,
};

/** Gives the named coordinates, one after another. */
export function readAffine(
  affine: unknown,
  names: readonly string[],
  p: bigint,
  size: number,
  { write }: Coordinates<unknown> = INTEGERS,
): Uint8Array {
  if (typeof affine !== 'object' || affine === null)
    throw wrongType('affine', `an object with ${names.join(' and ')}`, affine);
  const bytes = new Uint8Array(names.length * size);
  for (const [i, name] of names.entries())
    write(bytes, i * size, size, name, (affine as Record<string, unknown>)[name], p);
  return bytes;
}
