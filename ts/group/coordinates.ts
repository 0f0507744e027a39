/** Reads a caller's coordinates. */
import { bigintToBytes, bytesToBigint } from '../bytes.ts';
import { CurveError, wrongType } from '../errors.ts';

/** How a field's elements are written in a coordinate's bytes. */
export interface Coordinates<C> {
  /** Checks a caller's value. */
  write(bytes: Uint8Array, name: string, value: unknown, p: bigint): void;
  read(bytes: Uint8Array): C;
  sign(bytes: Uint8Array): number;
}

export const INTEGERS: Coordinates<bigint> = {
  write(bytes, name, value, p) {
    if (typeof value !== 'bigint') throw wrongType(name, 'a bigint', value);
    if (value < 0n || value >= p)
      throw new CurveError('INVALID_PUBLIC_KEY', `${name} must be at least 0 and below p; check its curve`);
    bytes.set(bigintToBytes(value, bytes.length));
  },
  read: bytesToBigint,
  sign: (bytes) => bytes[0] & 1,
};

/** The named coordinates, one after another. */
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
  for (const [i, name] of names.entries()) {
    write(bytes.subarray(i * size, (i + 1) * size), name, (affine as Record<string, unknown>)[name], p);
  }
  return bytes;
}
