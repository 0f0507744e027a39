/** The encodings of a Weierstrass point: SEC 1's two, and BIP 340's x alone. */
import { bitsOf } from '../../native/abi/descriptor.ts';
import { FLAG } from '../../native/abi/frame.ts';
import { ENCODING } from '../../native/abi/operations/keys.ts';
import { lengthOf } from '../bytes.ts';
import { CurveContext, type CurveSlot, type Description } from '../call/context.ts';
import { BYTES, type RequestOptions, type Result, type Row } from '../runtime/records.ts';

export type Encoding = 'xOnly' | 'compressed' | 'uncompressed';

export function weierstrassContext(description: Description, slot: CurveSlot): CurveContext {
  const [fieldBytes, scalarBytes] = [description.params.p, description.params.r].map((n) => Math.ceil(bitsOf(n) / 8));
  return new CurveContext(description, slot, 'weierstrass', fieldBytes, scalarBytes);
}

export const encodedLength = ({ fieldBytes }: CurveContext, encoding: Encoding): number =>
  encoding === 'xOnly' ? fieldBytes : 1 + (encoding === 'compressed' ? 1 : 2) * fieldBytes;

/** This names each flag, since an index would keep the whole table of flags in a bundle. */
const flagOf = (encoding: Encoding): number =>
  encoding === 'xOnly' ? 0 : encoding === 'compressed' ? FLAG.compressed : FLAG.uncompressed;

/** For an operation whose output is a point. */
export const giving = (context: CurveContext, encoding: Encoding, flags = 0, hash?: number): RequestOptions =>
  context.options(flags | flagOf(encoding), encodedLength(context, encoding), hash);

/** The ABI's `publicKey` and `form`. Bytes of the wrong length are left out, and the kernel refuses the zeros. */
export function encodedFields(context: CurveContext, bytes: Uint8Array, usual: Encoding = 'compressed'): Row {
  const isLong = usual === 'compressed' && lengthOf(bytes) !== encodedLength(context, usual);
  const encoding = isLong ? 'uncompressed' : usual;
  return lengthOf(bytes) === encodedLength(context, encoding)
    ? [bytes, BYTES[ENCODING[encoding]]]
    : [undefined, undefined];
}

/** Gives the point uncompressed, if it passes every check. */
export const decode = (context: CurveContext, bytes: Uint8Array, usual?: Encoding, flags = 0): Result =>
  context.run('weierstrassDecode', encodedFields(context, bytes, usual), giving(context, 'uncompressed', flags));

/** What is wrong with the argument `name`, if the kernel refuses it. */
export function badPoint(context: CurveContext, name: string, usual?: Encoding): string {
  const [short, long] = [encodedLength(context, 'compressed'), encodedLength(context, 'uncompressed')];
  const bytes = usual === 'xOnly' ? `x alone in ${context.fieldBytes} bytes` : `SEC 1's ${short} or ${long} bytes`;
  const order = context.params.h > 1n ? ' of order r' : '';
  const fix = usual === 'xOnly' ? "drop a compressed key's first byte" : 'read any other form with importKey';
  return `${name} must be a point${order} on ${context.id}, as ${bytes}; check its curve, or ${fix}`;
}

/** A shorter encoding of an uncompressed point. */
export function reencode(uncompressed: Uint8Array, encoding: Encoding): Uint8Array {
  if (encoding === 'uncompressed') return uncompressed.slice();
  const bytes = uncompressed.slice(Number(encoding === 'xOnly'), (uncompressed.length + 1) / 2);
  if (encoding === 'compressed') bytes[0] = 2 | (uncompressed[uncompressed.length - 1] & 1);
  return bytes;
}
