/** ristretto255 and decaf448 (RFC 9496). An element is held as any one of the Edwards points that stand for it. */
import { FLAG } from '../../../native/abi/frame.ts';
import type { CurveSlot, Description } from '../../call/context.ts';
import {
  additiveClass,
  CurveContext,
  checkBytes,
  checkSized,
  isBytes,
  orThrow,
  pointsOf,
  readAffine,
  refuseExtra,
  scalarCalls,
} from '../../core.ts';
import type { Bytes } from '../../types.ts';
import { type Element, primeGroups } from '../hashing/prime-group.ts';
import { hashingCalls, type Suite, type Target } from '../hashing/suite.ts';
import { REPRESENTATIVES, type Representatives } from './representatives.ts';
import type { RistrettoGroup, RistrettoPointClass } from './types.ts';

/** The points that stand for the identity are those of order 1, 2 or 4, which have x = 0 or y = 0. No branch tells which. */
function hasZeroCoordinate(zero: Uint8Array, point: Uint8Array): boolean {
  const size = zero.length / 2;
  let [x, y] = [0, 0];
  for (let i = 0; i < size; i++) {
    x |= point[i];
    y |= point[size + i];
  }
  return ((x - 1) | (y - 1)) < 0;
}

/** `base` is the generator, which with `doubled` is twice the curve's. */
export function ristrettoGroup(
  description: Description & { doubled?: true },
  base: { x: bigint; y: bigint },
  suite: Suite,
  slot: CurveSlot,
): RistrettoGroup {
  const { id, params, doubled } = description;
  const { familyModule: module } = slot;
  const { size } = module.source.shape;
  const context = new CurveContext(description, slot, 'edwards', size, size);

  const points = pointsOf({
    context,
    base: readAffine(base, ['x', 'y'], params.p, size),
    baseFlags: doubled && FLAG.doubled,
    zero: new Uint8Array(2 * size).fill(1, size, size + 1),
    fromBytes(bytes, extra) {
      refuseExtra('fromBytes', extra);
      const result = context.run('ristrettoDecode', [checkBytes('bytes', bytes)]);
      return orThrow(result, `bytes must be the canonical encoding of an element of ${id}; check where they came from`);
    },
    toBytes: (point) => orThrow(context.run('ristrettoEncode', [point])),
    equals: (left, right) => orThrow(context.run('ristrettoEqual', [left, right]))[0] === 1,
    takesSums: true,
    is0: hasZeroCoordinate,
  });
  const { affineOf } = points;
  const pointOf = points.make as unknown as (affine: Uint8Array) => Element;

  /** It has no coordinates and no cofactor, since those would show which point stands for an element. */
  class Point extends additiveClass(points) {
    static fromUniformBytes(bytes: unknown) {
      return points.make(context.run('ristrettoMap', [checkSized('the input', checkBytes('bytes', bytes), 2 * size)]));
    }
  }
  const Published = points.publish<RistrettoPointClass>(Point);

  const Scalar = scalarCalls(context);
  const target: Target = { suite, context, maps: context, points, Scalar, operation: 'ristrettoHash', flags: 0 };
  const hashing = hashingCalls<Element>(target);
  const group = { id, Point: Published, Scalar, ...hashing, backend: () => module.backend() };
  const value = Object.freeze<Representatives>({
    pointOf: (affine) => pointOf(affine.slice()),
    affineOf: (element) => affineOf(element).slice(),
  });
  Object.defineProperty(group, REPRESENTATIVES, { value });
  const rowOf = (bytes: Uint8Array) => [bytes];
  primeGroups.set(group, {
    ...target,
    ...hashing,
    Point: Published,
    seeds: context,
    decodeEach: (list) =>
      module.each('ristrettoDecode', list.map(rowOf)).map((result) => (isBytes(result) ? pointOf(result) : null)),
    encodeEach: (elements) => module.each('ristrettoEncode', elements.map(affineOf).map(rowOf)) as Bytes[],
  });
  return Object.freeze(group);
}
