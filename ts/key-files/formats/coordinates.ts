/** A key as x, y and d, as both JWK and COSE keep it. */

import type { Curve } from '../../types.ts';
import type { Halves } from '../entries.ts';
import { toWidth } from '../halves.ts';
import { isWeierstrass } from '../names.ts';
import { badFile, malformed } from '../refusals.ts';
import type { Scratch } from '../scratch.ts';

const [EVEN_Y, UNCOMPRESSED] = [2, 4];

export interface Coordinates {
  readonly x?: Uint8Array;
  /** COSE may give only whether it is odd. */
  readonly y?: Uint8Array | boolean;
  readonly d?: Uint8Array;
}

/** `format` names the file's format in an error. */
export function halvesOf(curve: Curve, { x, y, d }: Coordinates, format: string, scratch: Scratch): Halves {
  if (d && x === undefined && y === undefined) {
    // Without a public half, nothing tells a number that lacks its leading zeros from one that lacks its end.
    if (d.length < curve.lengths.secretKey)
      throw badFile(
        `has a ${format} whose d is short, or truncated`,
        `add its public half, or pad d to ${curve.lengths.secretKey} bytes with leading zeros if it lacks those`,
      );
    return { curve, secretKey: d, publicKeys: [] };
  }
  if (!x) throw malformed(`its ${format}'s x is missing`);
  if (!isWeierstrass(curve)) return { curve, secretKey: d, publicKeys: [x] };
  if (y === undefined) throw malformed(`its ${format}'s y is missing`);

  const [width, numbers] = [curve.lengths.sharedSecret, typeof y === 'boolean' ? [x] : [x, y]];
  const point = scratch.allocate(1 + numbers.length * width);
  point[0] = typeof y === 'boolean' ? EVEN_Y + Number(y) : UNCOMPRESSED;
  for (const [i, number] of numbers.entries()) {
    const bytes = toWidth(number, width, scratch);
    if (!bytes) throw malformed(`its ${format}'s ${'xy'[i]} is too long for ${curve.id}`);
    point.set(bytes, 1 + i * width);
  }
  return { curve, secretKey: d, publicKeys: [point] };
}

/** Gives x, and y too on a Weierstrass curve, whose `publicKey` is uncompressed. */
export function coordinatesOf(curve: Curve, publicKey: Uint8Array): Uint8Array[] {
  const middle = 1 + curve.lengths.sharedSecret;
  return isWeierstrass(curve) ? [publicKey.subarray(1, middle), publicKey.subarray(middle)] : [publicKey];
}
