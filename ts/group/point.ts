/**
 * The Point class of every curve. Its form reads and writes a point's affine bytes, and the kernel does the rest.
 * Finding them takes an inversion, so a sum stays projective, and a negative stays a sign, until they are needed.
 */
import { FLAG } from '../../native/abi/frame.ts';
import { sameBytes } from '../bytes.ts';
import { checkPermit, mapIndexed, PERMIT, readLists, requireThis } from '../call/arguments.ts';
import { always, defineCall } from '../call/define.ts';
import { inLists } from '../call/inputs.ts';
import { orThrow } from '../call/results.ts';
import { wrongType } from '../errors.ts';
import type { Result, Row } from '../runtime/records.ts';
import type { Group } from './group.ts';
import { readScalar } from './scalar.ts';

const TERMS = ['points', 'scalars'];

/** For each Point class, a function that gives the array in which a point is held, so that a protocol can wipe its own. */
export const heldBytes = /* @__PURE__ */ new WeakMap<object, (point: object) => Uint8Array>();

export function pointClass<PointClass>(group: Group): PointClass {
  const { context, zero, baseFlags = 0, equals = sameBytes, is0 = equals } = group;
  const { id, params, slot } = context;
  const sumBytes = slot.familyModule.source.shape.coordinates * context.fieldBytes;
  const affine = context.options(0, zero.length);
  const make = (result: Result): Point => new Point(PERMIT, orThrow(result));
  const add = (row: Row, flags: number): Uint8Array =>
    orThrow(context.run('pointsAdd', row, context.options(flags, flags & FLAG.affine ? zero.length : sumBytes)));

  class Point {
    static readonly BASE: Point = new Point(PERMIT, group.base);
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

    static {
      requireThis(Point.prototype, 'point', (value) => #bytes in value);
      heldBytes.set(Point, (point) => (point as Point).#bytes);
    }

    get #affine(): Uint8Array {
      if (this.#sign || this.#bytes.length > zero.length) {
        this.#bytes = add([zero, this.#bytes], this.#sign | FLAG.affine);
        this.#sign = 0;
      }
      return this.#bytes;
    }

    static #check(name: string, value: unknown): Point {
      if (typeof value === 'object' && value !== null && #bytes in value) return value;
      throw wrongType(
        name,
        `a point of ${id}`,
        value,
        `make one with ${id}.Point.fromBytes, from the same copy of this library`,
      );
    }

    static fromBytes(bytes: unknown, extra?: unknown): Point {
      return make(group.fromBytes(bytes, extra));
    }

    static fromAffine(affine: unknown): Point {
      return make(group.fromAffine?.(affine) as Uint8Array);
    }

    static readonly #multiply = defineCall(context, {
      operation: context.form === 'montgomery' ? 'montgomeryMultiply' : 'pointsMultiply',
      inputs: inLists(...TERMS),
      settings: always({ request: affine }),
      row: ([point, k]) => [readScalar(context, k), Point.#check('point', point).#affine],
      request: (rows) =>
        rows.every((row) => row[1] === group.base) ? context.options(FLAG.basePoint | baseFlags, zero.length) : affine,
      value: make,
      item: make,
    });

    static multiplyEach(points: unknown, scalars: unknown, options?: unknown): Point[] {
      return Point.#multiply.each(points, scalars, options);
    }

    static multiplyEachAsync(points: unknown, scalars: unknown, options?: unknown): Promise<Point[]> {
      return Point.#multiply.eachAsync(points, scalars, options);
    }

    static msm(points: unknown, scalars: unknown): Point {
      const [pointList, scalarList] = readLists(TERMS, [points, scalars]);
      const terms = mapIndexed(pointList, 'points', (point) => Point.#check('point', point).#affine);
      const rows = mapIndexed(scalarList, 'scalars', (k) => readScalar(context, k)).map((k, i) => [k, terms[i]]);
      const parts = slot.familyModule.each('pointsSumVartime', rows, affine).map(make);
      return parts.reduce((sum, part) => sum.add(part), parts.pop() ?? Point.ZERO);
    }

    toBytes(extra?: unknown): Uint8Array {
      return group.toBytes(this.#affine, extra);
    }

    toAffine(): object {
      return group.toAffine(this.#affine);
    }

    equals(other: Point): boolean {
      return equals(this.#affine, Point.#check('other', other).#affine);
    }

    is0(): boolean {
      return is0(this.#affine, zero);
    }

    add(other: Point): Point {
      const sign = this.#sign ^ Point.#check('other', other).#sign;
      return new Point(PERMIT, add([this.#bytes, other.#bytes], sign), this.#sign);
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
      return Point.#multiply.one(this, k);
    }

    multiplyUnsafe(k: unknown): Point {
      if (this === Point.BASE) return this.multiply(k);
      return make(context.run('pointsSumVartime', [readScalar(context, k), this.#affine], affine));
    }

    clearCofactor(): Point {
      const lowerBits = [...params.h.toString(2).slice(1)];
      return lowerBits.reduce<Point>((sum, bit) => (bit === '1' ? sum.double().add(this) : sum.double()), this);
    }

    isTorsionFree(): boolean {
      if (params.h === 1n) return true;
      return this.multiply(params.r - 1n)
        .add(this)
        .is0();
    }
  }

  group.adapt?.(Point, Point.prototype);
  Object.freeze(Point.prototype);
  return Object.freeze(Point) as PointClass;
}
