/** Points of a complete Edwards curve, of any order. Each holds its affine x and y as bytes; the kernel does the rest. */
import { FLAG } from './abi.ts';
import { checkPermit, mapIndexed, PERMIT, readList, refuseExtra } from './arguments.ts';
import { bytesToBigint, checkBytes, lengthOf, sameBytes } from './bytes.ts';
import type { Description } from './curve.ts';
import { CurveError, wrongType } from './errors.ts';
import type { Kernel, Result, Row } from './kernel.ts';
import { readAffine, readScalar } from './point.ts';
import { orThrow } from './results.ts';
import type { EdwardsCurve, EdwardsPointClass } from './types.ts';

export function edwardsPointClass(
  { id, params }: Description<EdwardsCurve['params']>,
  base: { x: bigint; y: bigint },
  kernel: Kernel,
): EdwardsPointClass {
  const { p, r, h } = params;
  const { size } = kernel;
  const pairOf = (affine: unknown): Uint8Array => readAffine(affine, ['x', 'y'], p, size);
  const make = (result: Result, badPoint?: string): Point => new Point(PERMIT, orThrow(result, badPoint));

  class Point {
    static readonly BASE: Point = new Point(PERMIT, pairOf(base));
    static readonly ZERO: Point = new Point(PERMIT, pairOf({ x: 0n, y: 1n }));
    readonly #pair: Uint8Array;

    constructor(permit: unknown, pair: Uint8Array) {
      checkPermit(permit, 'Point.fromBytes');
      this.#pair = pair;
      Object.freeze(this);
    }

    static #pairIn(name: string, value: unknown): Uint8Array {
      if (typeof value === 'object' && value !== null && #pair in value) return value.#pair;
      throw wrongType(name, `a point of ${id}`, value, `make one with ${id}.Point.fromBytes`);
    }

    static fromBytes(bytes: Uint8Array, zip215?: unknown): Point {
      refuseExtra('fromBytes', zip215, false);
      const result = kernel.one('edwardsDecode', [checkBytes('bytes', bytes)]);
      return make(result, `bytes must be the canonical encoding of a point of ${id}; check where they came from`);
    }

    static fromAffine(affine: { x: bigint; y: bigint }): Point {
      const pair = pairOf(affine);
      orThrow(
        kernel.one('edwardsCheckPoint', [pair]),
        `x and y must satisfy the equation of ${id}; check where they came from`,
      );
      return make(pair);
    }

    static msm(points: unknown, scalars: unknown): Point {
      const pointList = readList('points', points);
      const scalarList = readList('scalars', scalars);
      if (pointList.length !== scalarList.length) {
        throw new CurveError(
          'INVALID_ARGUMENT',
          `scalars must have one entry for each of the ${pointList.length} points, but has ${scalarList.length}`,
        );
      }
      const pairs = mapIndexed(pointList, 'points', (point) => Point.#pairIn('point', point));
      const multipliers = mapIndexed(scalarList, 'scalars', (k) => {
        const bytes = readScalar(k, r, size);
        return lengthOf(bytes) === size ? bytes : orThrow({ field: 'scalar', expected: size, actual: lengthOf(bytes) });
      });
      const parts = kernel
        .all(
          'edwardsSumVartime',
          pairs.map((pair, i): Row => [multipliers[i], pair]),
        )
        .map((part) => make(part));
      return parts.reduce((sum, part) => sum.add(part), parts.pop() ?? Point.ZERO);
    }

    toBytes(): Uint8Array {
      const bytes = this.#pair.slice(size);
      bytes[size - 1] |= this.#pair[0] << 7;
      return bytes;
    }

    toAffine(): { x: bigint; y: bigint } {
      return { x: bytesToBigint(this.#pair.subarray(0, size)), y: bytesToBigint(this.#pair.subarray(size)) };
    }

    equals(other: Point): boolean {
      return sameBytes(this.#pair, Point.#pairIn('other', other));
    }

    is0(): boolean {
      return this.equals(Point.ZERO);
    }

    add(other: Point): Point {
      return make(kernel.one('edwardsAdd', [this.#pair, Point.#pairIn('other', other)]));
    }

    subtract(other: Point): Point {
      return make(kernel.one('edwardsAdd', [this.#pair, Point.#pairIn('other', other)], { flags: FLAG.subtract }));
    }

    double(): Point {
      return this.add(this);
    }

    negate(): Point {
      return Point.ZERO.subtract(this);
    }

    multiply(k: Uint8Array | bigint): Point {
      const flags = this === Point.BASE ? FLAG.basePoint : 0;
      return make(kernel.one('edwardsMultiply', [readScalar(k, r, size), this.#pair], { flags }));
    }

    multiplyUnsafe(k: Uint8Array | bigint): Point {
      return this === Point.BASE
        ? this.multiply(k)
        : make(kernel.one('edwardsSumVartime', [readScalar(k, r, size), this.#pair]));
    }

    clearCofactor(): Point {
      let point: Point = this;
      for (let factor = 1n; factor < h; factor *= 2n) point = point.double();
      return point;
    }

    isTorsionFree(): boolean {
      return this.multiply(r - 1n)
        .add(this)
        .is0();
    }
  }

  Object.freeze(Point.prototype);
  return Object.freeze(Point) as unknown as EdwardsPointClass;
}
