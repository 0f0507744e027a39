/** Points of order r on a Weierstrass curve, and the identity, which is held as (0, 0). */
import { FLAG } from '../../native/abi/frame.ts';
import { checkBytes, readNumber } from '../bytes.ts';
import { refuseExtra, wantsUncompressed } from '../call/arguments.ts';
import type { CurveContext } from '../call/context.ts';
import { orThrow } from '../call/results.ts';
import { readAffine } from './coordinates.ts';
import { type AffineGroup, finite } from './group.ts';
import { badPoint, decode, encode, giving, UNCOMPRESSED } from './sec1.ts';

/** Gives a caller's x and then y, big-endian. */
export const bytesOf = ({ params, fieldBytes }: CurveContext, affine: unknown): Uint8Array =>
  readAffine(affine, ['y', 'x'], params.p, fieldBytes).reverse();

export function weierstrassGroup(context: CurveContext, base: object): AffineGroup {
  const { fieldBytes } = context;
  const [badBytes, badAffine] = [badPoint(context, 'bytes'), badPoint(context, 'affine')];
  const unprefixed = { ...giving(context, 'uncompressed'), outputStart: 1, outputBytes: 2 * fieldBytes };
  const statusOnly = context.options(FLAG.statusOnly, 0);
  /** An array of this length is slow to make, so `fromAffine` keeps one, and takes no bytes back from the kernel. */
  const uncompressed = new Uint8Array(1 + 2 * fieldBytes);

  return {
    context,
    base: bytesOf(context, base),
    zero: new Uint8Array(2 * fieldBytes),
    fromBytes(bytes, extra) {
      refuseExtra('fromBytes', extra);
      return orThrow(decode(context, checkBytes('bytes', bytes), unprefixed), badBytes);
    },
    fromAffine(affine) {
      const point = bytesOf(context, affine);
      uncompressed[0] = UNCOMPRESSED;
      uncompressed.set(point, 1);
      const verdict = decode(context, uncompressed, statusOnly);
      uncompressed.fill(0);
      orThrow(verdict, badAffine);
      return point;
    },
    toBytes(point, compressed) {
      const encoding = wantsUncompressed('compressed', compressed) ? 'uncompressed' : 'compressed';
      return encode(finite(point), encoding);
    },
    toAffine: (point) => ({
      x: readNumber(finite(point), fieldBytes - 1, fieldBytes, -1),
      y: readNumber(point, 2 * fieldBytes - 1, fieldBytes, -1),
    }),
  };
}
