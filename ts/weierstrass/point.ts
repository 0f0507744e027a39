/** Points of order r on a Weierstrass curve, and the identity, which is held as (0, 0). */
import { refuseExtra } from '../arguments.ts';
import { checkBytes, fromBigEndian, lengthOf, sameBytes } from '../bytes.ts';
import { CurveError } from '../errors.ts';
import { groupPointClass } from '../group-point.ts';
import { readAffine, readScalar } from '../point.ts';
import { orThrow } from '../results.ts';
import type { WeierstrassPointClass } from '../types.ts';
import { encodingOf, reencode } from './keys.ts';
import type { Site } from './site.ts';

/** SEC 1's first byte for an uncompressed point. */
const UNCOMPRESSED = 4;

export function uncompressedOf({ description, fieldBytes }: Site, affine: unknown): Uint8Array {
  return Uint8Array.of(UNCOMPRESSED, ...readAffine(affine, ['y', 'x'], description.params.p, fieldBytes).reverse());
}

export function weierstrassPointClass(site: Site, base: { x: bigint; y: bigint }): WeierstrassPointClass {
  const { kernel, fieldBytes, scalarBytes } = site;
  const { id, params } = site.description;
  const zero = new Uint8Array(2 * fieldBytes);

  const decode = (name: string, bytes: Uint8Array): Uint8Array =>
    site
      .orThrow(kernel.one('weierstrassDecode', site.publicFields(bytes), site.encoded('uncompressed')), name)
      .slice(1);

  function finite(pair: Uint8Array): Uint8Array {
    if (!sameBytes(pair, zero)) return pair;
    throw new CurveError(
      'INVALID_PUBLIC_KEY',
      'the point must not be ZERO, which has no coordinates; test is0() first',
    );
  }

  return groupPointClass({
    id,
    r: params.r,
    h: params.h,
    base: uncompressedOf(site, base).slice(1),
    zero,
    fromBytes(bytes, extra) {
      refuseExtra('fromBytes', extra);
      return decode('bytes', checkBytes('bytes', bytes));
    },
    fromAffine: (affine) => decode('affine', uncompressedOf(site, affine)),
    toBytes(pair, compressed) {
      const encoding = encodingOf(site, 'compressed', compressed);
      const uncompressed = new Uint8Array(1 + pair.length).fill(UNCOMPRESSED);
      uncompressed.set(finite(pair), 1);
      return reencode(uncompressed, encoding);
    },
    toAffine(pair) {
      const [x, y] = [0, fieldBytes].map((start) => fromBigEndian(finite(pair).subarray(start, start + fieldBytes)));
      return { x, y };
    },
    readScalar(k) {
      const bytes = readScalar(k, params.r, scalarBytes);
      if (lengthOf(bytes) !== scalarBytes) orThrow({ field: 'scalar', expected: scalarBytes, actual: lengthOf(bytes) });
      return typeof k === 'bigint' ? bytes.reverse() : bytes;
    },
    run: (verb, rows, flags) =>
      kernel.each(`weierstrass${verb}`, rows, site.variant(flags, (verb === 'Add' ? 3 : 2) * fieldBytes)),
  });
}
