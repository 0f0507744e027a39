/** A curve with its suites of RFC 9380. */
import { FLAG } from '../../../native/abi/frame.ts';
import type { CurveSlot } from '../../call/context.ts';
import { CurveContext, encodedFields, giving, isBytes, pointsBehind } from '../../core.ts';
import type { Points } from '../../group/point.ts';
import type { Curve } from '../../types.ts';
import { type Element, type PrimeGroup, primeGroups } from './prime-group.ts';
import { hashingCalls, type Suite, type Target, toPoints } from './suite.ts';
import type { CurveGroup } from './types.ts';

function weierstrassElements({ context, points }: Target): Pick<PrimeGroup, 'decodeEach' | 'encodeEach'> {
  const pointOf = points.make as unknown as (affine: Uint8Array) => Element;
  const rowOf = (bytes: Uint8Array) => encodedFields(context, bytes);
  return {
    decodeEach: (list) =>
      context.module
        .each('weierstrassDecode', list.map(rowOf), giving(context, 'uncompressed'))
        .map((result) => (isBytes(result) ? pointOf(result.slice(1)) : null)),
    encodeEach: (elements) => elements.map((element) => element.toBytes()),
  };
}

/** The slots are the curve's in its family's own module, in that of the maps, and in that of seeds. */
export function curveGroup<C extends Curve>(curve: C, suite: Suite, ...slots: CurveSlot[]): CurveGroup<C> {
  const { form, lengths, Point, Scalar } = curve;
  const fieldBytes = lengths.sharedSecret;
  const [context, maps, seeds] = slots.map((slot) => new CurveContext(curve, slot, form, fieldBytes, Scalar.length));
  const target: Target = {
    suite,
    context,
    maps,
    points: pointsBehind.get(Point) as Points,
    Scalar,
    operation: 'pointsHash',
    flags: form === 'montgomery' ? FLAG.montgomery : 0,
  };
  const hashing = hashingCalls<Element>(target);
  const { encodeToCurve } = toPoints('encodeToCurve', target, FLAG.single);
  const group = Object.freeze({ ...curve, ...hashing, encodeToCurve });
  const elements = { Point: Point as unknown as PrimeGroup['Point'], seeds, ...weierstrassElements(target) };
  primeGroups.set(group, form === 'weierstrass' ? { ...target, ...hashing, ...elements } : undefined);
  return group as unknown as CurveGroup<C>;
}
