/** A Montgomery curve's points have order r, and are known up to sign. Each is held as its u, and the identity as zeros. */
import { bytesToBigint, checkBytes, copyOf } from '../bytes.ts';
import { refuseExtra } from '../call/arguments.ts';
import type { CurveContext } from '../call/context.ts';
import { orThrow } from '../call/results.ts';
import { readAffine } from './coordinates.ts';
import { finite } from './group.ts';
import { pointsOf } from './point.ts';

export function montgomeryPointClass<PointClass>(context: CurveContext, base: object): PointClass {
  const { id, params, fieldBytes } = context;
  const bytesOf = (affine: unknown): Uint8Array => readAffine(affine, ['u'], params.p, fieldBytes);
  const { Base, affineOf, publish } = pointsOf({
    context,
    base: bytesOf(base),
    zero: new Uint8Array(fieldBytes),
    fromBytes(bytes, zip215) {
      refuseExtra('fromBytes', zip215, false);
      const u = copyOf('bytes', checkBytes('bytes', bytes));
      const admitted = `u must be below p and belong to a point of order r on ${id}; deriveSecret takes any u`;
      orThrow(context.run('montgomeryCheckPoint', [u]), admitted);
      return u;
    },
    toBytes: (u) => finite(u).slice(),
  });

  class Point extends Base {
    static fromAffine(affine: unknown) {
      return Base.fromBytes(bytesOf(affine));
    }

    toAffine(): object {
      return { u: bytesToBigint(finite(affineOf(this))) };
    }
  }

  return publish(Point);
}
