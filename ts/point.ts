/** What the Point classes share: reading scalars and coordinates. */
import { bigintToBytes, checkBytes } from './bytes.ts';
import { CurveError, wrongType } from './errors.ts';
import { outOfRange } from './results.ts';

/** The kernel checks the length and range of bytes, in constant time. */
export function readScalar(k: unknown, r: bigint, size: number): Uint8Array {
  if (typeof k !== 'bigint') return checkBytes('scalar', k, 'a Uint8Array or a bigint');
  if (k < 0n || k >= r) throw outOfRange('scalar');
  return bigintToBytes(k, size);
}

/** The named coordinates, one after another. */
export function readAffine(affine: unknown, names: readonly string[], p: bigint, size: number): Uint8Array {
  if (typeof affine !== 'object' || affine === null)
    throw wrongType('affine', `an object with ${names.join(' and ')}`, affine);
  const bytes = new Uint8Array(names.length * size);
  names.forEach((name, i) => {
    const value = (affine as Record<string, unknown>)[name];
    if (typeof value !== 'bigint') throw wrongType(name, 'a bigint', value);
    if (value < 0n || value >= p)
      throw new CurveError('INVALID_PUBLIC_KEY', `${name} must be at least 0 and below p; reduce it mod p`);
    bytes.set(bigintToBytes(value, size), i * size);
  });
  return bytes;
}
