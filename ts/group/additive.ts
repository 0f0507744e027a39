/** Extends the base class of points, for every group but a Montgomery curve's, whose points are known only up to sign. */
import { FLAG } from '../../native/abi/frame.ts';
import { mapIndexed, readLists } from '../call/arguments.ts';
import type { Result } from '../runtime/records.ts';
import type { AffineGroup } from './group.ts';
import { type Points, pointsOf } from './point.ts';
import { readScalar } from './scalar.ts';

export function additiveClass({ Base, group: { context, zero }, make: makeBase, heldBy, affineOf }: Points) {
  const sumBytes = context.module.source.shape.coordinates * context.fieldBytes;
  const affine = context.options(0, zero.length);
  const make = makeBase as (result: Result, sign?: number) => Point;

  class Point extends Base {
    static msm(points: unknown, scalars: unknown): Point {
      const [pointList, scalarList] = readLists(['points', 'scalars'], [points, scalars]);
      const terms = mapIndexed(pointList, 'points', affineOf);
      const rows = mapIndexed(scalarList, 'scalars', (k) => readScalar(context, k)).map((k, i) => [k, terms[i]]);
      const parts = context.module.each('pointsSumVartime', rows, affine).map((result) => make(result));
      return parts.reduce((sum, part) => sum.add(part), parts.pop() ?? (Base.ZERO as Point));
    }

    add(other: unknown): Point {
      return sum(this, other, 0);
    }

    subtract(other: unknown): Point {
      return sum(this, other, FLAG.subtract);
    }

    double(): Point {
      return sum(this, this, 0);
    }

    negate(): Point {
      const { bytes, sign } = heldBy(this);
      return make(bytes, sign ^ FLAG.subtract);
    }

    multiplyUnsafe(k: unknown): Point {
      if (this === Base.BASE) return this.multiply(k) as Point;
      return make(context.run('pointsSumVartime', [readScalar(context, k), affineOf(this)], affine));
    }
  }

  /** The result keeps the left point's sign, so the kernel subtracts if the two signs differ. */
  function sum(point: Point, other: unknown, sign: number): Point {
    const left = heldBy(point);
    const right = heldBy(other, 'other');
    const options = context.options(left.sign ^ right.sign ^ sign, sumBytes);
    return make(context.run('pointsAdd', [left.bytes, right.bytes], options), left.sign);
  }

  return Point;
}

/** Gives the Point class of a Weierstrass or Edwards curve, which also has coordinates and a cofactor. */
export function curvePointClass<PointClass>(group: AffineGroup): PointClass {
  const points = pointsOf(group);
  const { h, r } = group.context.params;

  class Point extends additiveClass(points) {
    static fromAffine(affine: unknown) {
      return points.make(group.fromAffine(affine));
    }

    toAffine(): object {
      return group.toAffine(points.affineOf(this));
    }

    clearCofactor() {
      const lowerBits = [...h.toString(2).slice(1)];
      return lowerBits.reduce((sum, bit) => (bit === '1' ? sum.double().add(this) : sum.double()), this as Additive);
    }

    isTorsionFree(): boolean {
      return h === 1n || this.add(this.multiply(r - 1n)).is0();
    }
  }

  return points.publish(Point);
}

type Additive = InstanceType<ReturnType<typeof additiveClass>>;
