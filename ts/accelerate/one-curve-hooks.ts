/**
 * What the spliced source of `@noble/ed25519` and `@noble/secp256k1` calls. Each hook gives plain numbers, or nothing:
 * then the package's own code runs. A hook on secrets answers for every valid scalar, however small.
 */
import { bigintToBytes, bytesToBigint, fromBigEndian, toBigEndian } from '../bytes.ts';
import type { EdwardsCurve, EdwardsPoint, MontgomeryCurve, WeierstrassCurve } from '../types.ts';
import { attempting, type Group, isLargeScalar, isScalar, lift, type Tell, wiping } from './attempt.ts';
import type { Affine } from './group-hooks.ts';

/** Each major release has its own names for the coordinates. The first has affine points too. */
type TheirPoint = { toAffine(): Affine } & Partial<
  Record<'X' | 'Y' | 'Z' | 'T' | `${'e' | 'p' | ''}${'x' | 'y' | 'z' | 't'}`, bigint>
>;

const SIZE = 32;

const bases = /* @__PURE__ */ new Map<Group, Affine>();

/** It throws unless the point is on the curve; and, with `isSubgroupOnly`, unless it is in the subgroup of order r. */
function ourPoint(curve: Group, point: TheirPoint, isSubgroupOnly: boolean): EdwardsPoint {
  const { X = point.ex ?? point.px ?? point.x, Y = point.ey ?? point.py ?? point.y } = point;
  const { Z = point.ez ?? point.pz ?? point.z ?? 1n, T = point.et ?? point.t } = point;
  const { p } = curve.params;
  if (Z % p === 0n || (T !== undefined && ((X as bigint) * (Y as bigint) - Z * T) % p !== 0n)) throw new RangeError();
  const { x, y } = Z === 1n ? ({ x: X, y: Y } as Affine) : point.toAffine();
  const base = bases.get(curve) ?? curve.Point.BASE.toAffine();
  bases.set(curve, base);
  if (x === base.x && y === base.y) return curve.Point.BASE;
  const ours = curve.Point.fromAffine({ x, y });
  if (isSubgroupOnly && !ours.isTorsionFree()) throw new RangeError();
  return ours;
}

export function hooksFor(tell: Tell = () => {}) {
  const attempt = attempting(tell);
  return {
    multiply: (group: () => Group, point: TheirPoint, k: unknown, isSubgroupOnly = false) =>
      attempt(group, (curve) => isScalar(curve, k) && ourPoint(curve, point, isSubgroupOnly).multiply(k).toAffine()),

    /** For public scalars. */
    sum: (group: () => Group, points: TheirPoint[], scalars: unknown[], isSubgroupOnly = false) =>
      attempt(group, (curve) => {
        if (!scalars.every((k) => isLargeScalar(curve, k))) return undefined;
        const ours = points.map((point) => ourPoint(curve, point, isSubgroupOnly));
        const { msm } = curve.Point as EdwardsCurve['Point'];
        return (ours.length === 1 ? ours[0].multiplyUnsafe(scalars[0]) : msm(ours, scalars)).toAffine();
      }),

    invert: (secp256k1: () => WeierstrassCurve, k: unknown) =>
      attempt(secp256k1, (curve) => {
        if (!isScalar(curve, k)) return undefined;
        const inverse = wiping(toBigEndian(k, SIZE), (bytes) => curve.Scalar.invert(bytes));
        return wiping(inverse, fromBigEndian);
      }),

    otherCoordinate: (secp256k1: () => WeierstrassCurve, x: bigint) => attempt(secp256k1, (curve) => lift(curve, x)),
    edwardsRoot: (ed25519: () => EdwardsCurve, y: bigint) =>
      attempt(ed25519, (curve) => ({ isValid: true, value: lift(curve, y) })),

    /** The package has clamped `k`, and has checked that `u` is below p. */
    ladder: (x25519: () => MontgomeryCurve, u: bigint, k: bigint) =>
      attempt(x25519, (curve) => {
        const product = wiping(bigintToBytes(k, SIZE), (key) => curve.deriveSecret(key, bigintToBytes(u, SIZE)));
        return wiping(product, bytesToBigint);
      }),
  };
}
