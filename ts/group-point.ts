/** Points that can be added. Each holds its affine x and y as bytes; its form reads those, and the kernel does the rest. */
import { FLAG } from './abi.ts';
import { checkPermit, mapIndexed, PERMIT, readList } from './arguments.ts';
import { sameBytes } from './bytes.ts';
import { CurveError, wrongType } from './errors.ts';
import type { Result, Row } from './records.ts';
import { orThrow } from './results.ts';

/** A `pair` is a point as the ABI holds it. What reads one from a caller throws if it is no point. */
export interface PointForm {
  readonly id: string;
  readonly r: bigint;
  readonly h: bigint;
  readonly base: Uint8Array;
  readonly zero: Uint8Array;
  fromBytes(bytes: unknown, extra: unknown): Uint8Array;
  fromAffine(affine: unknown): Uint8Array;
  toBytes(pair: Uint8Array, extra: unknown): Uint8Array;
  toAffine(pair: Uint8Array): object;
  /** Of the right length. The kernel checks the range of bytes, in constant time. */
  readScalar(k: unknown): Uint8Array;
  run(verb: 'Add' | 'Multiply' | 'SumVartime', rows: readonly Row[], flags: number): Result[];
}

export function groupPointClass<PointClass>(form: PointForm): PointClass {
  const { id } = form;
  const make = (result: Result): Point => new Point(PERMIT, orThrow(result));
  const one = (verb: Parameters<PointForm['run']>[0], row: Row, flags = 0): Point =>
    make(form.run(verb, [row], flags)[0]);

  class Point {
    static readonly BASE: Point = new Point(PERMIT, form.base);
    static readonly ZERO: Point = new Point(PERMIT, form.zero);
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

    static fromBytes(bytes: unknown, extra?: unknown): Point {
      return make(form.fromBytes(bytes, extra));
    }

    static fromAffine(affine: unknown): Point {
      return make(form.fromAffine(affine));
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
      const rows = mapIndexed(scalarList, 'scalars', form.readScalar).map((k, i): Row => [k, pairs[i]]);
      const parts = form.run('SumVartime', rows, 0).map(make);
      return parts.reduce((sum, part) => sum.add(part), parts.pop() ?? Point.ZERO);
    }

    toBytes(extra?: unknown): Uint8Array {
      return form.toBytes(this.#pair, extra);
    }

    toAffine(): object {
      return form.toAffine(this.#pair);
    }

    equals(other: Point): boolean {
      return sameBytes(this.#pair, Point.#pairIn('other', other));
    }

    is0(): boolean {
      return this.equals(Point.ZERO);
    }

    add(other: Point): Point {
      return one('Add', [this.#pair, Point.#pairIn('other', other)]);
    }

    subtract(other: Point): Point {
      return one('Add', [this.#pair, Point.#pairIn('other', other)], FLAG.subtract);
    }

    double(): Point {
      return this.add(this);
    }

    negate(): Point {
      return Point.ZERO.subtract(this);
    }

    multiply(k: unknown): Point {
      return one('Multiply', [form.readScalar(k), this.#pair], this === Point.BASE ? FLAG.basePoint : 0);
    }

    multiplyUnsafe(k: unknown): Point {
      return this === Point.BASE ? this.multiply(k) : one('SumVartime', [form.readScalar(k), this.#pair]);
    }

    clearCofactor(): Point {
      const lowerBits = [...form.h.toString(2).slice(1)];
      return lowerBits.reduce<Point>((sum, bit) => (bit === '1' ? sum.double().add(this) : sum.double()), this);
    }

    isTorsionFree(): boolean {
      return this.multiply(form.r - 1n)
        .add(this)
        .is0();
    }
  }

  Object.freeze(Point.prototype);
  return Object.freeze(Point) as PointClass;
}
