/**
 * What elliptic's spliced source calls. Each hook gives the number or point that elliptic's own code would, or nothing:
 * then that code runs. A hook on secrets answers for every scalar from zero to twice the order's length.
 */
import type { WeierstrassCurve, WeierstrassPoint } from '../types.ts';
import { attempting, type Tell, wiping } from './attempt.ts';

/** A number of bn.js. One with a `red` is a field element, perhaps in Montgomery's form. */
interface BN {
  readonly negative: number;
  readonly red: object | null;
  cmp(other: BN): number;
  fromRed(): BN;
  toArray(endian: 'be', length: number): number[];
}

interface TheirPoint {
  readonly curve: TheirCurve;
  readonly type: string;
  readonly x: BN;
  readonly y: BN;
  readonly precomputed: object | null;
}

interface TheirCurve {
  readonly p: BN;
  readonly g: TheirPoint;
  readonly red: object;
  point(x: Uint8Array | null, y: Uint8Array | null): TheirPoint;
}

/** elliptic's own named curves. Each of its modules has its own hooks, so they share this. */
const presets = /* @__PURE__ */ new WeakMap<TheirCurve, () => WeierstrassCurve>();
/** Their standard generators. A program may put another point in a curve's `g`. */
const generators = /* @__PURE__ */ new WeakMap<TheirCurve, TheirPoint>();

/** It throws for a number that is too long, and for the kinds that elliptic does not treat as plain integers. */
function bytesOf(k: BN, length: number): Uint8Array {
  if (k.negative || k.red) throw new RangeError();
  const digits = k.toArray('be', length);
  const bytes = new Uint8Array(digits);
  digits.fill(0);
  return bytes;
}

function coordinateOf({ Scalar }: WeierstrassCurve, { p, red }: TheirCurve, value: BN): Uint8Array {
  if (value.red !== red || value.cmp(p) >= 0) throw new RangeError();
  return bytesOf(value.fromRed(), Scalar.length);
}

/** It throws unless the point is on the curve. elliptic believes any table that a point brings, so those stay with it. */
function ourPoint(ours: WeierstrassCurve, theirs: TheirCurve, point: TheirPoint): WeierstrassPoint {
  if (point === generators.get(theirs)) return ours.Point.BASE;
  if (point.curve !== theirs || point.type !== 'affine' || point.precomputed) throw new TypeError();
  const [x, y] = [point.x, point.y].map((value) => coordinateOf(ours, theirs, value));
  return ours.Point.fromBytes(Uint8Array.of(4, ...x, ...y));
}

function theirPoint(theirs: TheirCurve, point: WeierstrassPoint): TheirPoint {
  if (point.is0()) return theirs.point(null, null);
  return wiping(point.toBytes(false), (bytes) => {
    const middle = (bytes.length + 1) / 2;
    return theirs.point(bytes.subarray(1, middle), bytes.subarray(middle));
  });
}

export function hooksFor(tell: Tell = () => {}) {
  const attempt = attempting(tell);

  function onCurve<T>(theirs: TheirCurve, compute: (ours: WeierstrassCurve) => T): T | undefined {
    const supply = presets.get(theirs);
    return supply && attempt(supply, compute);
  }

  return {
    adopt(theirs: TheirCurve, name: string, suppliers: Record<string, () => WeierstrassCurve>): void {
      generators.set(theirs, theirs.g);
      if (name in suppliers) presets.set(theirs, suppliers[name]);
      else tell(`its curve ${name} is not accelerated`);
    },

    multiply: (point: TheirPoint, k: BN) =>
      onCurve(point.curve, (ours) => {
        const factor = ourPoint(ours, point.curve, point);
        const scalar = wiping(bytesOf(k, 2 * ours.Scalar.length), (bytes) => ours.Scalar.reduce(bytes));
        return wiping(scalar, () => theirPoint(point.curve, factor.multiply(scalar)));
      }),

    /** [a]G + [b]Q, for public scalars below the order. */
    sum: (G: TheirPoint, a: BN, Q: TheirPoint, b: BN) =>
      onCurve(G.curve, (ours) => {
        const points = [G, Q].map((point) => ourPoint(ours, G.curve, point));
        const scalars = [a, b].map((k) => bytesOf(k, ours.Scalar.length));
        return theirPoint(G.curve, ours.Point.msm(points, scalars));
      }),

    /** For k from 1 to the order, less one. A caller's number may come from another copy of bn.js, and so does its inverse. */
    invert: (theirs: TheirCurve, k: BN) =>
      onCurve(theirs, ({ Scalar }) => {
        const inverse = wiping(bytesOf(k, Scalar.length), (bytes) => Scalar.invert(bytes));
        return wiping(inverse, () => new (k.constructor as new (bytes: Uint8Array) => BN)(inverse));
      }),

    /** Either root will do: elliptic then chooses the sign. */
    otherCoordinate: (theirs: TheirCurve, x: BN) =>
      onCurve(theirs, (ours) => {
        const point = ours.Point.fromBytes(Uint8Array.of(2, ...coordinateOf(ours, theirs, x)));
        return theirPoint(theirs, point).y;
      }),
  };
}
