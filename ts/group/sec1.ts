/** The encodings of a Weierstrass point: SEC 1's two, and BIP 340's x alone. */
import { bitsOf } from '../../native/abi/descriptor.ts';
import { FLAG } from '../../native/abi/frame.ts';
import { ENCODING } from '../../native/abi/operations/keys.ts';
import { lengthOf } from '../bytes.ts';
import { CurveContext, type CurveSlot, type Description } from '../call/context.ts';
import { BYTES, type RequestOptions, type Result, type Row } from '../runtime/records.ts';

export type Encoding = 'xOnly' | 'compressed' | 'uncompressed';

/** SEC 1's first bytes. */
const EVEN_Y = 2;
export const UNCOMPRESSED = 4;

export function weierstrassContext(description: Description, slot: CurveSlot): CurveContext {
  const [fieldBytes, scalarBytes] = [description.params.p, description.params.r].map((n) => Math.ceil(bitsOf(n) / 8));
  return new CurveContext(description, slot, 'weierstrass', fieldBytes, scalarBytes);
}

export const encodedLength = ({ fieldBytes }: CurveContext, encoding: Encoding): number =>
  encoding === 'xOnly' ? fieldBytes : 1 + (encoding === 'compressed' ? 1 : 2) * fieldBytes;

const FLAGS = { xOnly: 0, compressed: FLAG.compressed, uncompressed: FLAG.uncompressed };

/** Gives the options for an operation whose output is a point. */
export const giving = (context: CurveContext, encoding: Encoding, flags = 0, hash?: number): RequestOptions =>
  context.options(flags | FLAGS[encoding], encodedLength(context, encoding), hash);

/** Gives the ABI's `publicKey` and `encoding`. Bytes of the wrong length are left out, and the kernel refuses the zeros. */
export function encodedFields(context: CurveContext, bytes: Uint8Array, usual: Encoding = 'compressed'): Row {
  const length = lengthOf(bytes);
  if (length === encodedLength(context, usual)) return [bytes, BYTES[ENCODING[usual]]];
  const isLong = usual === 'compressed' && length === encodedLength(context, 'uncompressed');
  return isLong ? [bytes, BYTES[ENCODING.uncompressed]] : [undefined, undefined];
}

/** Gives the point as `options` ask for it, if it passes every check. */
export const decode = (context: CurveContext, bytes: Uint8Array, options: RequestOptions, usual?: Encoding): Result =>
  context.run('weierstrassDecode', encodedFields(context, bytes, usual), options);

/** Says what is wrong with the argument `name`, if the kernel refuses it. */
export function badPoint(context: CurveContext, name: string): string {
  const bytes = `SEC 1's ${encodedLength(context, 'compressed')} or ${encodedLength(context, 'uncompressed')} bytes`;
  const point = `a point${context.params.h > 1n ? ' of order r' : ''} on ${context.id}`;
  return `${name} must be ${point}, as ${bytes}; check its curve, or read any other form with importKey`;
}

/** Needs x and then y, big-endian. Gives a fresh encoding, and branches on neither. */
export function encode(point: Uint8Array, encoding: Encoding): Uint8Array {
  if (encoding === 'xOnly') return point.slice(0, point.length / 2);
  const isLong = encoding === 'uncompressed';
  const bytes = new Uint8Array(1 + (isLong ? point.length : point.length / 2));
  bytes[0] = isLong ? UNCOMPRESSED : EVEN_Y | (point[point.length - 1] & 1);
  for (let i = 1; i < bytes.length; i++) bytes[i] = point[i - 1];
  return bytes;
}
