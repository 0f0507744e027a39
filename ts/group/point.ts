/**
 * Every Point class extends the base class here, which can encode, compare and multiply. The kernel does the arithmetic.
 * Affine bytes take an inversion, so a sum stays projective, and a negative stays a sign, until they are needed.
 */
import { FLAG } from '../../native/abi/frame.ts';
import { sameBytes } from '../bytes.ts';
import { checkPermit, PERMIT, requireThis } from '../call/arguments.ts';
import { always, defineCall } from '../call/define.ts';
import { inLists } from '../call/inputs.ts';
import { orThrow } from '../call/results.ts';
import { wrongType } from '../errors.ts';
import type { Result } from '../runtime/records.ts';
import type { Group } from './group.ts';
import { readScalar } from './scalar.ts';

/** This is how a point is held. */
interface Held {
  /** These are affine, or else longer and projective. They may be secret. */
  bytes: Uint8Array;
  /** This is `FLAG.subtract` if the point is the negative of its bytes, and otherwise 0. */
  sign: number;
}

/** This finds the internals of a Point class, so that a protocol can make its points and wipe them. */
export const pointsBehind = /* @__PURE__ */ new WeakMap<object, Points>();

/** Gives a group's base class, and the functions by which a subclass reaches into points. No user can reach those. */
export function pointsOf(group: Group) {
  const { context, base, zero, baseFlags = 0, equals = sameBytes, is0 = sameBytes } = group;
  // From a polluted Object.prototype, this would have a curve encode projective bytes as if they were affine.
  const takesSums = Object.hasOwn(group, 'takesSums');
  const { id } = context;
  const affine = context.options(0, zero.length);
  let Published: typeof Point;
  let heldBy!: (point: unknown, name?: string) => Held;
  let isPoint: (value: object) => boolean;

  /** Needs bytes that have passed every check, and keeps them. It throws if the result is a failure. */
  const make = (result: Result, sign = 0): Point => new Published(PERMIT, orThrow(result), sign);

  /** Gives the point's own array, which must not be changed or shown. */
  function affineIn(held: Held): Uint8Array {
    const flags = held.sign | (held.bytes.length > zero.length ? FLAG.affine : 0);
    if (flags) {
      const options = context.options(flags | FLAG.single, zero.length);
      held.bytes = orThrow(context.run('pointsAdd', [undefined, held.bytes], options));
      held.sign = 0;
    }
    return held.bytes;
  }
  const affineOf = (point: unknown): Uint8Array => affineIn(heldBy(point));
  /** Gives what the group's `toBytes` and `equals` take, on the same terms. */
  const readyIn = (held: Held): Uint8Array => (takesSums && !held.sign ? held.bytes : affineIn(held));

  const multiply = defineCall(context, {
    operation: context.form === 'montgomery' ? 'montgomeryMultiply' : 'pointsMultiply',
    inputs: inLists('points', 'scalars'),
    settings: always({ request: affine }),
    row: ([point, k]) => [readScalar(context, k), affineOf(point)],
    request: (rows) =>
      rows.every((row) => row[1] === base) ? context.options(FLAG.basePoint | baseFlags, zero.length) : affine,
    value: make,
    item: make,
  });

  class Point {
    declare static readonly BASE: Point;
    declare static readonly ZERO: Point;
    readonly #held: Held;

    constructor(permit: unknown, bytes: Uint8Array, sign = 0) {
      checkPermit(permit, 'Point.fromBytes');
      this.#held = { bytes, sign };
      Object.freeze(this);
    }

    static {
      heldBy = (point, name = 'point') => {
        if (typeof point === 'object' && point !== null && #held in point) return point.#held;
        const fix = `make one with ${id}.Point.fromBytes, from the same copy of this library`;
        throw wrongType(name, `a point of ${id}`, point, fix);
      };
      isPoint = (value) => #held in value;
    }

    static fromBytes(bytes: unknown, extra?: unknown): Point {
      return make(group.fromBytes(bytes, extra));
    }

    static multiplyEach(points: unknown, scalars: unknown, options?: unknown): Point[] {
      return multiply.each(points, scalars, options);
    }

    static multiplyEachAsync(points: unknown, scalars: unknown, options?: unknown): Promise<Point[]> {
      return multiply.eachAsync(points, scalars, options);
    }

    toBytes(extra?: unknown): Uint8Array {
      return group.toBytes(readyIn(this.#held), extra);
    }

    equals(other: unknown): boolean {
      return equals(readyIn(this.#held), readyIn(heldBy(other, 'other')));
    }

    is0(): boolean {
      return is0(zero, this.#held.bytes);
    }

    multiply(k: unknown): Point {
      return multiply.one(this, k);
    }
  }

  /** Makes a subclass the one that all of the group's points have, and freezes it and its ancestors. */
  function publish<PointClass>(Subclass: typeof Point): PointClass {
    Published = Subclass;
    Object.assign(Point, { BASE: make(base), ZERO: make(zero) });
    pointsBehind.set(Subclass, points);
    for (let each = Subclass; each.prototype; each = Object.getPrototypeOf(each)) {
      requireThis(each.prototype, 'point', isPoint);
      Object.freeze(Object.freeze(each).prototype);
    }
    return Subclass as PointClass;
  }

  const points = { Base: Point, group, make, heldBy, affineOf, publish };
  return points;
}

export type Points = ReturnType<typeof pointsOf>;
