/** Every point of an Edwards curve in BigInt, those at infinity included, with docs/schemes.md's encoding. */
import { toBytes, toNumber } from '../bytes.ts';
import { remembered } from '../remembered.ts';

/** `F` is a field of field.ts, and `size` the bytes in an encoding. */
export function pointClass(F, { p, r, h, a, d }, size: number) {
  const { add, sub, mul, isZero, zero, one } = F;
  const signBit = 1n << BigInt(8 * size - 1);

  /** (X : Y : Z : T), with x = X/Z, y = Y/Z and XY = ZT. Z is 0 at infinity. */
  class Point {
    static readonly ZERO = Point.fromAffine({ x: zero, y: one });
    #affine;

    constructor(
      readonly X,
      readonly Y,
      readonly Z,
      readonly T,
    ) {}

    static fromAffine({ x, y }): Point {
      return new Point(x, y, one, mul(x, y));
    }

    /** Undefined if there is no such point. `lenient` is ZIP 215's reading, which allows y >= p and a negative 0. */
    static decode(bytes: Uint8Array, lenient = false): Point | undefined {
      if (bytes.length !== size) return undefined;
      const [sign, number] = [toNumber(bytes) / signBit, toNumber(bytes) % signBit];
      const y = F.fromNumber(number);
      const denominator = sub(mul(d, mul(y, y)), a);
      if ((!lenient && F.toNumber(y) !== number) || isZero(denominator)) return undefined;
      const x = F.sqrt(F.div(sub(mul(y, y), one), denominator));
      if (x === undefined || (!lenient && isZero(x) && sign === 1n)) return undefined;
      return Point.fromAffine({ x: F.signOf(x) === sign ? x : sub(zero, x), y });
    }

    /** Of the two laws in Bernstein and Lange's "A complete set of addition laws", one is defined for any pair. */
    add({ X, Y, Z, T }: Point): Point {
      const [XY, YX, YY, aXX] = [mul(this.X, Y), mul(this.Y, X), mul(this.Y, Y), mul(a, mul(this.X, X))];
      const [ZZ, dTT] = [mul(this.Z, Z), mul(d, mul(this.T, T))];
      const unified = fromFractions(add(XY, YX), add(ZZ, dTT), sub(YY, aXX), sub(ZZ, dTT));
      if (!isZero(unified.Z) || ![unified.X, unified.Y, unified.T].every(isZero)) return unified;
      const [TZ, ZT] = [mul(this.T, Z), mul(this.Z, T)];
      return fromFractions(add(TZ, ZT), add(YY, aXX), sub(TZ, ZT), sub(XY, YX));
    }

    double(): Point {
      const [XY, YY, aXX, ZZ] = [
        mul(this.X, this.Y),
        mul(this.Y, this.Y),
        mul(a, mul(this.X, this.X)),
        mul(this.Z, this.Z),
      ];
      return fromFractions(add(XY, XY), add(aXX, YY), sub(YY, aXX), sub(add(ZZ, ZZ), add(aXX, YY)));
    }

    negate(): Point {
      return new Point(sub(zero, this.X), this.Y, this.Z, sub(zero, this.T));
    }

    subtract(other: Point): Point {
      return this.add(other.negate());
    }

    /** The first sixteen multiples, from 0. */
    digits(): Point[] {
      const multiples = [Point.ZERO];
      while (multiples.length < 16) multiples.push(multiples.at(-1).add(this));
      return multiples;
    }

    /** By any k >= 0. */
    multiply(k: bigint): Point {
      return Point.fromNumbers(multiple(k, ...this.toNumbers()));
    }

    /** The coordinates as `remembered` keeps them, with Z = 1 where that can be. */
    toNumbers(): bigint[] {
      const { X, Y, Z, T } = this.isAffine() ? Point.fromAffine(this.toAffine()) : this;
      return [X, Y, Z, T].map(F.toNumber);
    }

    static fromNumbers(numbers: bigint[]): Point {
      return new Point(...numbers.map(F.fromNumber));
    }

    clearCofactor(): Point {
      return h === 8n ? this.double().double().double() : this.double().double();
    }

    isAffine(): boolean {
      return !isZero(this.Z);
    }

    is0(): boolean {
      return this.isAffine() && isZero(this.X) && isZero(sub(this.Y, this.Z));
    }

    equals(other: Point): boolean {
      return this.subtract(other).is0();
    }

    isSmallOrder(): boolean {
      return this.clearCofactor().is0();
    }

    isTorsionFree(): boolean {
      return this.multiply(r).is0();
    }

    toAffine() {
      if (!this.#affine) {
        const inverse = F.div(one, this.Z);
        this.#affine = { x: F.reduce(mul(this.X, inverse)), y: F.reduce(mul(this.Y, inverse)) };
      }
      return this.#affine;
    }

    get x() {
      return this.toAffine().x;
    }

    get y() {
      return this.toAffine().y;
    }

    toBytes(): Uint8Array {
      return toBytes(F.toNumber(this.y) + signBit * F.signOf(this.x), size);
    }
  }

  const fromFractions = (xAbove, xBelow, yAbove, yBelow) =>
    new Point(mul(xAbove, yBelow), mul(yAbove, xBelow), mul(xBelow, yBelow), mul(xAbove, yAbove));

  const multiple = remembered(`multiple ${p} ${a} ${d}`, (k, ...numbers) => {
    const digits = Point.fromNumbers(numbers).digits();
    let product = Point.ZERO;
    for (const digit of k.toString(16)) {
      product = product.double().double().double().double().add(digits[Number.parseInt(digit, 16)]);
    }
    return product.toNumbers();
  });

  return Point;
}
