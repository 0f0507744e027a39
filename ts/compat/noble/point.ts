/** noble's Point, around this library's. */
import { bigintToBytes, bitsOf, bytesToBigint, checkPermit, PERMIT } from '../../core.ts';
import type { EdwardsCurve, EdwardsPoint, WeierstrassCurve, WeierstrassPoint } from '../../types.ts';
import { rangeError } from '../errors.ts';
import { bigintIn, booleanIn, bytesIn, fromHex, mistyped, toHex, translated } from './arguments.ts';
import { fieldOf } from './field.ts';
import type { Affine, EdwardsPointCons, RistrettoPointCons, WeierstrassPointCons } from './types.ts';

/** ZIP 215 admits a y that is not below p, and a sign for an x of zero. */
function canonical(bytes: Uint8Array, p: bigint): Uint8Array {
  const [number, signPlace] = [bytesToBigint(bytes), BigInt(8 * bytes.length - 1)];
  const y = (number % (1n << signPlace)) % p;
  const sign = y === 1n || y === p - 1n ? 0n : number >> signPlace;
  return bigintToBytes(y | (sign << signPlace), bytes.length);
}

/** A curve; or a group of RFC 9496, which has no form. */
export interface Source {
  readonly id: string;
  readonly form?: 'edwards' | 'weierstrass';
  readonly Point: object;
  readonly params: { readonly p: bigint; readonly r: bigint };
}

/** Each kind of point loses these members, since noble's class lacks them or we cannot give them. */
const ABSENT = {
  edwards: ['hasEvenY', 'mulAddUnsafe'],
  weierstrass: ['T'],
  ristretto: ['hasEvenY', 'mulAddUnsafe', 'x', 'y', 'X', 'Y', 'Z', 'T', 'toAffine', 'fromAffine', 'CURVE'],
};

function pointClass({ id, form, Point: source, params }: Source): unknown {
  const isEdwards = form === 'edwards';
  const Inner = source as EdwardsCurve['Point'];
  const { r: n, ...others } = params;
  const base = form && Inner.BASE.toAffine();
  const constants = Object.freeze({ ...others, n, Gx: base?.x, Gy: base?.y });
  // noble counts Ed448's fields as the 57 bytes that encode them, and decaf448's as 56.
  const [Fp, Fn] = [others.p, n].map((order) =>
    fieldOf(order, { ed448: 456, decaf448: 448 }[id] ?? bitsOf(order), form !== 'weierstrass'),
  );

  function scalarIn(scalar: unknown, least: bigint): bigint {
    const k = bigintIn('scalar', scalar);
    if (k >= least && k < n) return k;
    throw rangeError('INVALID_ARGUMENT', `scalar must be at least ${least} and below the order n; reduce it mod n`);
  }

  const wrap = (inner: EdwardsPoint): Point => new Point(PERMIT, inner);

  class Point {
    static readonly BASE = new Point(PERMIT, Inner.BASE);
    static readonly ZERO = new Point(PERMIT, Inner.ZERO);
    static readonly Fp = Fp;
    static readonly Fn = Fn;
    #checked: EdwardsPoint | undefined;
    /** They are kept once they are read. Those from `fromAffine`, which in noble may be off the curve, are checked on use. */
    #affine: Affine | undefined;

    constructor(permit: unknown, checked?: EdwardsPoint, affine?: Affine) {
      checkPermit(permit, 'Point.fromAffine');
      this.#checked = checked;
      this.#affine = affine;
      Object.freeze(this);
    }

    get #inner(): EdwardsPoint {
      this.#checked ??= translated(() => Inner.fromAffine(this.#affine as Affine));
      return this.#checked;
    }

    get #coordinates(): Affine {
      if (!this.#affine && !isEdwards && this.is0()) return { x: 0n, y: 0n };
      this.#affine ??= this.#inner.toAffine();
      return this.#affine;
    }

    static #innerOf(other: unknown): EdwardsPoint {
      if (typeof other === 'object' && other !== null && #checked in other) return other.#inner;
      throw mistyped('other', `a point of ${id} from this adapter`, other);
    }

    static CURVE(): typeof constants {
      return constants;
    }

    static fromAffine(affine: Affine): Point {
      const { x, y } = Object(affine) as Affine;
      if (affine instanceof Point) throw mistyped('affine', 'an x and a y, not a Point', affine);
      if (![bigintIn('x', x), bigintIn('y', y)].every(Fp.isValid))
        throw rangeError('INVALID_PUBLIC_KEY', 'x and y must be at least 0 and below p; reduce them mod p');
      if (isEdwards || y !== 0n) return new Point(PERMIT, undefined, { x, y });
      if (x === 0n) return Point.ZERO;
      throw rangeError('INVALID_PUBLIC_KEY', 'y must not be 0, unless x is too; check where the point came from');
    }

    static fromBytes(bytes: Uint8Array, zip215?: boolean): Point {
      const encoded = form === 'weierstrass' ? bytesIn('point', bytes) : bytesIn('point', bytes, Fp.BYTES);
      const isLoose = isEdwards && booleanIn('zip215', zip215, false);
      return wrap(translated(() => Inner.fromBytes(isLoose ? canonical(encoded, Fp.ORDER) : encoded)));
    }

    static fromHex(hex: string, zip215?: boolean): Point {
      return Point.fromBytes(fromHex(hex), zip215);
    }

    get x(): bigint {
      return this.#coordinates.x;
    }

    get y(): bigint {
      return this.#coordinates.y;
    }

    get X(): bigint {
      return this.x;
    }

    get Y(): bigint {
      return this.Z ? this.y : 1n;
    }

    get Z(): bigint {
      return isEdwards || this.#affine || !this.is0() ? 1n : 0n;
    }

    get T(): bigint {
      return Fp.mul(this.x, this.y);
    }

    toAffine(): Affine {
      const { x, y } = this.#coordinates;
      return { x, y };
    }

    toBytes(isCompressed?: boolean): Uint8Array {
      const compressed = form !== 'weierstrass' || booleanIn('isCompressed', isCompressed, true);
      return translated(() => (this.#inner as WeierstrassPoint).toBytes(compressed));
    }

    toHex(isCompressed?: boolean): string {
      return toHex(this.toBytes(isCompressed));
    }

    toString(): string {
      return form ? `<Point ${this.is0() ? 'ZERO' : this.toHex()}>` : this.toHex();
    }

    assertValidity(): void {
      if (this.is0()) throw rangeError('INVALID_PUBLIC_KEY', 'the point must not be ZERO; test is0() first');
    }

    precompute(_windowSize?: number, isLazy?: boolean): Point {
      booleanIn('isLazy', isLazy, true);
      return this;
    }

    equals(other: Point): boolean {
      return this.#inner.equals(Point.#innerOf(other));
    }

    is0(): boolean {
      return this.#inner.is0();
    }

    hasEvenY(): boolean {
      return (this.y & 1n) === 0n;
    }

    isSmallOrder(): boolean {
      return this.clearCofactor().is0();
    }

    isTorsionFree(): boolean {
      return !isEdwards || this.#inner.isTorsionFree();
    }

    clearCofactor(): Point {
      const inner = this.#inner;
      return isEdwards ? wrap(inner.clearCofactor()) : this;
    }

    add(other: Point): Point {
      return wrap(this.#inner.add(Point.#innerOf(other)));
    }

    subtract(other: Point): Point {
      return wrap(this.#inner.subtract(Point.#innerOf(other)));
    }

    double(): Point {
      return wrap(this.#inner.double());
    }

    negate(): Point {
      return wrap(this.#inner.negate());
    }

    multiply(scalar: bigint): Point {
      return wrap(this.#inner.multiply(scalarIn(scalar, 1n)));
    }

    multiplyUnsafe(scalar: bigint): Point {
      return wrap(this.#inner.multiplyUnsafe(scalarIn(scalar, 0n)));
    }

    mulAddUnsafe(a: bigint, other: Point, b: bigint): Point {
      return wrap(Inner.msm([this.#inner, Point.#innerOf(other)], [scalarIn(a, 0n), scalarIn(b, 0n)]));
    }
  }

  for (const name of ABSENT[form ?? 'ristretto'])
    for (const owner of [Point, Point.prototype]) Reflect.deleteProperty(owner, name);
  Object.freeze(Point.prototype);
  return Object.freeze(Point);
}

/** A curve's variants share one class, so that their points mix. */
const classes = /* @__PURE__ */ new WeakMap<object, unknown>();

export function noblePoint(curve: EdwardsCurve): EdwardsPointCons;
export function noblePoint(curve: WeierstrassCurve): WeierstrassPointCons;
export function noblePoint(source: Source): RistrettoPointCons;
export function noblePoint(source: Source): unknown {
  if (!classes.has(source.Point)) classes.set(source.Point, pointClass(source));
  return classes.get(source.Point);
}
