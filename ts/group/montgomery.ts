/** Points of order r on a Montgomery curve, up to sign. Each is held as its u, and the identity as zeros. */
import { bytesToBigint, checkBytes, copyOf } from '../bytes.ts';
import { refuseExtra } from '../call/arguments.ts';
import type { CurveContext } from '../call/context.ts';
import { orThrow } from '../call/results.ts';
import { readAffine } from './coordinates.ts';
import { finite, type Group } from './group.ts';

/** A Montgomery point is known only up to its sign, so it lacks whatever needs an addition. */
const ADDING = ['add', 'subtract', 'double', 'negate', 'multiplyUnsafe', 'clearCofactor', 'isTorsionFree'];

export function montgomeryGroup(context: CurveContext, base: object): Group {
  const { id, params, fieldBytes } = context;
  const bytesOf = (affine: unknown): Uint8Array => readAffine(affine, ['u'], params.p, fieldBytes);

  function fromBytes(bytes: unknown, zip215?: unknown): Uint8Array {
    refuseExtra('fromBytes', zip215, false);
    const u = copyOf('bytes', checkBytes('bytes', bytes));
    const admitted = `u must be below p and belong to a point of order r on ${id}; deriveSecret takes any u`;
    orThrow(context.run('montgomeryCheckPoint', [u]), admitted);
    return u;
  }

  return {
    context,
    base: bytesOf(base),
    zero: new Uint8Array(fieldBytes),
    fromBytes,
    fromAffine: (affine) => fromBytes(bytesOf(affine)),
    toBytes: (u) => finite(u).slice(),
    toAffine: (u) => ({ u: bytesToBigint(finite(u)) }),
    adapt(statics, methods) {
      Reflect.deleteProperty(statics, 'msm');
      for (const name of ADDING) Reflect.deleteProperty(methods, name);
    },
  };
}
