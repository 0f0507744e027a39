/** Points of order r on a Weierstrass curve, and the identity, which is held as (0, 0). */
import { checkBytes, fromBigEndian } from '../bytes.ts';
import { refuseExtra, wantsUncompressed } from '../call/arguments.ts';
import type { CurveContext } from '../call/context.ts';
import { orThrow } from '../call/results.ts';
import { readAffine } from './coordinates.ts';
import { finite, type Group } from './group.ts';
import { badPoint, decode, reencode } from './sec1.ts';

/** SEC 1's first byte for an uncompressed point. */
const UNCOMPRESSED = 4;

export const uncompressedOf = ({ params, fieldBytes }: CurveContext, affine: unknown): Uint8Array =>
  Uint8Array.of(UNCOMPRESSED, ...readAffine(affine, ['y', 'x'], params.p, fieldBytes).reverse());

export function weierstrassGroup(context: CurveContext, base: object): Group {
  const { fieldBytes } = context;
  const [badBytes, badAffine] = [badPoint(context, 'bytes'), badPoint(context, 'affine')];

  return {
    context,
    base: uncompressedOf(context, base).slice(1),
    zero: new Uint8Array(2 * fieldBytes),
    fromBytes(bytes, extra) {
      refuseExtra('fromBytes', extra);
      return orThrow(decode(context, checkBytes('bytes', bytes)), badBytes).slice(1);
    },
    fromAffine: (affine) => orThrow(decode(context, uncompressedOf(context, affine)), badAffine).slice(1),
    toBytes(point, compressed) {
      const encoding = wantsUncompressed('compressed', compressed) ? 'uncompressed' : 'compressed';
      const uncompressed = new Uint8Array(1 + point.length).fill(UNCOMPRESSED);
      uncompressed.set(finite(point), 1);
      const bytes = reencode(uncompressed, encoding);
      uncompressed.fill(0);
      return bytes;
    },
    toAffine(point) {
      const [x, y] = [0, fieldBytes].map((start) => fromBigEndian(finite(point).subarray(start, start + fieldBytes)));
      return { x, y };
    },
  };
}
