/** ristretto255 and decaf448 (RFC 9496). An element is held as any one of the Edwards points that stand for it. */
import { FLAG } from '../../../native/abi/frame.ts';
import type { CurveSlot, Description } from '../../call/context.ts';
import {
  additiveClass,
  CurveContext,
  checkBytes,
  isBytes,
  lengthOf,
  orThrow,
  pointsOf,
  readAffine,
  refuseExtra,
  scalarCalls,
} from '../../core.ts';
import { type Element, primeGroups } from '../hashing/prime-group.ts';
import { hashingCalls, type Suite, type Target } from '../hashing/suite.ts';
import { REPRESENTATIVES, type Representatives } from './representatives.ts';
import type { RistrettoGroup, RistrettoPointClass } from './types.ts';

/** The points that stand for the identity are those of order 1, 2 or 4, which have x = 0 or y = 0. No branch tells which. */
function hasZeroCoordinate(point: Uint8Array): boolean {
  const size = point.length / 2;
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
  const { familyModule } = slot;
  const { size } = familyModule.source.shape;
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
    is0: hasZeroCoordinate,
  });
  const { affineOf } = points;
  const pointOf = points.make as unknown as (affine: Uint8Array) => Element;

  /** It has no coordinates and no cofactor, since those would show which point stands for an element. */
  class Point extends additiveClass(points) {
    static fromUniformBytes(bytes: unknown) {
      const [expected, actual] = [2 * size, lengthOf(checkBytes('bytes', bytes))];
      const row = [bytes as Uint8Array];
      return points.make(
        actual === expected ? context.run('ristrettoMap', row) : { field: 'the input', expected, actual },
      );
    }
  }
  const Published = points.publish<RistrettoPointClass>(Point);

  const Scalar = scalarCalls(context);
  const target: Target<Element> = {
    suite,
    context,
    maps: context,
    Scalar,
    operation: 'ristrettoHash',
    flags: 0,
    pointBytes: 2 * size,
    pointOf,
  };
  const hashing = hashingCalls(target);
  const group = { id, Point: Published, Scalar, ...hashing, backend: () => familyModule.backend() };
  const value = Object.freeze<Representatives>({
    pointOf: (affine) => pointOf(affine.slice()),
    affineOf: (element) => affineOf(element).slice(),
  });
  Object.defineProperty(group, REPRESENTATIVES, { value });
  const each = (name: 'ristrettoDecode' | 'ristrettoEncode', list: readonly Uint8Array[]) =>
    familyModule.each(
      name,
      list.map((bytes) => [bytes]),
    );
  primeGroups.set(group, {
    ...target,
    ...hashing,
    Point: Published,
    seeds: context,
    decodeEach: (list) => each('ristrettoDecode', list).map((result) => (isBytes(result) ? pointOf(result) : null)),
    encodeEach: (elements) => each('ristrettoEncode', elements.map(affineOf)) as Uint8Array<ArrayBuffer>[],
  });
  return Object.freeze(group);
}
