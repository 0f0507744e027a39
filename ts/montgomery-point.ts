/** Points of order r on a Montgomery curve, up to sign. Each holds its u as bytes; the identity holds zeros. */
import { FLAG } from './abi.ts';
import { checkPermit, PERMIT, refuseExtra } from './arguments.ts';
import { bytesToBigint, checkBytes, copyOf, sameBytes } from './bytes.ts';
import type { Description } from './curve.ts';
import { CurveError, wrongType } from './errors.ts';
import type { Kernel } from './kernel.ts';
import { readAffine, readScalar } from './point.ts';
import { orThrow } from './results.ts';
import type { MontgomeryCurve } from './types.ts';

export function montgomeryPointClass(
  { id, params: { p, r } }: Description<MontgomeryCurve['params']>,
  base: { u: bigint },
  kernel: Kernel,
): MontgomeryCurve['Point'] {
  const { size } = kernel;

  class Point {
    static readonly BASE: Point = new Point(PERMIT, readAffine(base, ['u'], p, size));
    static readonly ZERO: Point = new Point(PERMIT, new Uint8Array(size));
    readonly #u: Uint8Array;

    constructor(permit: unknown, u: Uint8Array) {
      checkPermit(permit, 'Point.fromBytes');
      this.#u = u;
      Object.freeze(this);
    }

    static fromBytes(bytes: Uint8Array, zip215?: unknown): Point {
      refuseExtra('fromBytes', zip215, false);
      const u = copyOf('bytes', checkBytes('bytes', bytes));
      orThrow(
        kernel.one('montgomeryCheckPoint', [u]),
        `u must be below p and belong to a point of order r on ${id}; deriveSecret takes any u`,
      );
      return new Point(PERMIT, u);
    }

    static fromAffine(affine: { u: bigint }): Point {
      return Point.fromBytes(readAffine(affine, ['u'], p, size));
    }

    toBytes(): Uint8Array {
      if (this.is0())
        throw new CurveError('INVALID_PUBLIC_KEY', 'the point must not be ZERO, which has no u; test is0() first');
      return this.#u.slice();
    }

    toAffine(): { u: bigint } {
      return { u: bytesToBigint(this.toBytes()) };
    }

    equals(other: unknown): boolean {
      if (typeof other === 'object' && other !== null && #u in other) return sameBytes(this.#u, other.#u);
      throw wrongType('other', `a point of ${id}`, other, `make one with ${id}.Point.fromBytes`);
    }

    is0(): boolean {
      return this.equals(Point.ZERO);
    }

    multiply(k: Uint8Array | bigint): Point {
      const flags = this === Point.BASE ? FLAG.basePoint : 0;
      return new Point(PERMIT, orThrow(kernel.one('montgomeryMultiply', [readScalar(k, r, size), this.#u], { flags })));
    }
  }

  Object.freeze(Point.prototype);
  return Object.freeze(Point) as unknown as MontgomeryCurve['Point'];
}
