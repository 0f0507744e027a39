/** The hooks for noble's hashers, ristretto255 and decaf448. As in hooks.ts, each gives noble's own answer or nothing. */
import { bigintToBytes, bytesToBigint } from '../bytes.ts';
import type { CurveGroup } from '../scheme/hashing/types.ts';
import { REPRESENTATIVES, type Representatives } from '../scheme/ristretto/representatives.ts';
import type { RistrettoGroup } from '../scheme/ristretto/types.ts';
import type { WeierstrassCurve } from '../types.ts';

export interface Affine {
  x: bigint;
  y: bigint;
}

interface NobleClass {
  readonly ZERO: unknown;
  fromAffine(affine: Affine): unknown;
}

type Hash = (message: unknown, options?: unknown) => unknown;
type Defaults = { readonly DST: string; readonly encodeDST: string };
type CreateHasher = (Point: NobleClass, map: unknown, defaults: Defaults) => Record<keyof typeof USUAL_TAGS, Hash>;

const USUAL_TAGS = { hashToCurve: 'DST', encodeToCurve: 'encodeDST' } as const;

function attempt<Group, T>(load: () => Group, compute: (group: Group) => T): T | undefined {
  try {
    return compute(load());
  } catch {
    return undefined;
  }
}

/** Releases differ on a view of another class, on a tag that is not ASCII, and on every other option. */
const isPlainBytes = (value: unknown): value is Uint8Array =>
  value instanceof Uint8Array && /^(Uint8Array|Buffer)$/.test(value.constructor.name);

function plainTag(options: unknown, usual: string): Uint8Array | string | undefined {
  if (options === undefined) return usual;
  if (Object.getPrototypeOf(options) !== Object.prototype || Reflect.ownKeys(options as object).length !== 1)
    return undefined;
  const tag: unknown = Object.getOwnPropertyDescriptor(options, 'DST')?.value;
  return isPlainBytes(tag) || (typeof tag === 'string' && !/[^\0-\x7f]/.test(tag)) ? tag : undefined;
}

/** Stands for `createHasher` where noble makes a standard suite, so a caller's own hashers are left alone. */
export const hasher =
  (load: () => CurveGroup<WeierstrassCurve>, create: CreateHasher): CreateHasher =>
  (Point, map, defaults) => {
    const theirs = create(Point, map, defaults);
    const members = Object.getOwnPropertyDescriptors(theirs);
    for (const name of ['hashToCurve', 'encodeToCurve'] as const) {
      const own = theirs[name];
      members[name].value = {
        [name]: (message: unknown, options: unknown) =>
          attempt(load, (group) => {
            const dst = plainTag(options, defaults[USUAL_TAGS[name]]);
            const point = dst && isPlainBytes(message) && group[name](message, { dst });
            return point && (point.is0() ? Point.ZERO : Point.fromAffine(point.toAffine()));
          }) || own(message, options),
      }[name];
    }
    const ours = Object.defineProperties({} as typeof theirs, members);
    return Object.isFrozen(theirs) ? Object.freeze(ours) : ours;
  };

const representativesOf = (group: RistrettoGroup): Representatives => Reflect.get(group, REPRESENTATIVES);

/** Gives the same Edwards point as the RFC's formulas do, which noble lets a program see. */
const reading =
  (read: 'fromBytes' | 'fromUniformBytes') => (load: () => RistrettoGroup, Point: NobleClass, bytes: Uint8Array) =>
    attempt(load, (group) => {
      const affine = representativesOf(group).affineOf(group.Point[read](bytes));
      const [x, y] = [0, 1].map((i) =>
        bytesToBigint(affine.subarray(i * group.Scalar.length, (i + 1) * group.Scalar.length)),
      );
      return Point.fromAffine({ x, y });
    });

export const decodeElement = /* @__PURE__ */ reading('fromBytes');
export const deriveElement = /* @__PURE__ */ reading('fromUniformBytes');

/** A program can make a point that stands for no element. That is left to noble. */
export const encodeElement = (
  load: () => RistrettoGroup,
  point: Record<'X' | 'Y' | 'Z' | 'T', bigint> & { toAffine(): Affine },
  { p, a, d }: Record<'p' | 'a' | 'd', bigint>,
) =>
  attempt(load, (group) => {
    const { X, Y, Z, T } = point;
    const { x, y } = point.toAffine();
    const [xx, yy] = [(x * x) % p, (y * y) % p];
    if ((X * Y - Z * T) % p !== 0n || (a * xx + yy - 1n - d * xx * yy) % p !== 0n) return undefined;
    const [left, right] = [x, y].map((value) => bigintToBytes(value, group.Scalar.length));
    const element = representativesOf(group).pointOf(Uint8Array.of(...left, ...right));
    const bytes = element.toBytes();
    return group.Point.fromBytes(bytes).equals(element) && bytes;
  });
