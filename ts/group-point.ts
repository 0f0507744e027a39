/**
 * Points that can be added. Each holds its affine x and y as bytes; its form reads those, and the kernel does the rest.
 * Finding them takes an inversion, so a sum stays projective, and a negative stays a sign, until they are needed.
 */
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
  const { id, zero } = form;
  const make = (result: Result): Point => new Point(PERMIT, orThrow(result));
  const one = (verb: Parameters<PointForm['run']>[0], row: Row, flags = 0): Uint8Array =>
    orThrow(form.run(verb, [row], flags)[0]);

  class Point {
    static readonly BASE: Point = new Point(PERMIT, form.base);
    static readonly ZERO: Point = new Point(PERMIT, zero);
    #bytes: Uint8Array;
    /** `FLAG.subtract` if the point is the negative of its bytes. */
    #sign: number;

    constructor(permit: unknown, bytes: Uint8Array, sign = 0) {
      checkPermit(permit, 'Point.fromBytes');
      this.#bytes = bytes;
      this.#sign = sign;
      Object.freeze(this);
    }

    get #pair(): Uint8Array {
      if (this.#sign || this.#bytes.length > zero.length) {
        this.#bytes = one('Add', [zero, this.#bytes], this.#sign | FLAG.affine).slice(0, zero.length);
        this.#sign = 0;
      }
      return this.#bytes;
    }

    static #check(name: string, value: unknown): Point {
      if (typeof value === 'object' && value !== null && #bytes in value) return value;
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
      const pairs = mapIndexed(pointList, 'points', (point) => Point.#check('point', point).#pair);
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
      return sameBytes(this.#pair, Point.#check('other', other).#pair);
    }

    is0(): boolean {
      return this.equals(Point.ZERO);
    }

    add(other: Point): Point {
      const sign = this.#sign ^ Point.#check('other', other).#sign;
      return new Point(PERMIT, one('Add', [this.#bytes, other.#bytes], sign), this.#sign);
    }

    subtract(other: Point): Point {
      return this.add(Point.#check('other', other).negate());
    }

    double(): Point {
      return this.add(this);
    }

    negate(): Point {
      return new Point(PERMIT, this.#bytes, this.#sign ^ FLAG.subtract);
    }

    multiply(k: unknown): Point {
      return make(one('Multiply', [form.readScalar(k), this.#pair], this === Point.BASE ? FLAG.basePoint : 0));
    }

    multiplyUnsafe(k: unknown): Point {
      return this === Point.BASE ? this.multiply(k) : make(one('SumVartime', [form.readScalar(k), this.#pair]));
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
