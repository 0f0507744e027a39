/** Rare points of a Weierstrass curve, and encodings that are no public key, each worked out from the curve. */
import { modularPower } from '../../../native/generator/integers.ts';
import { concat, range } from '../bytes.ts';
import type { Affine, WeierstrassGroup } from '../reference/weierstrass.ts';

function firstFound<T>(start: bigint, step: bigint, find: (value: bigint) => T | undefined | false): T {
  for (let value = start; ; value += step) {
    const found = find(value);
    if (found) return found;
  }
}

/** The first point of order r at x = start, start + step, and so on. */
export const pointFrom = ({ lift, inSubgroup }: WeierstrassGroup, start: bigint, step = 1n): Affine =>
  firstFound(start, step, (x) => lift(x) && inSubgroup(lift(x)) && lift(x));

/** The root of x³ + ax + c if it has just one, as the greatest common divisor of that cubic and x^p - x. */
function loneRoot({ p, a, Fp }: WeierstrassGroup, c: bigint): bigint[] {
  const timesX = ([u0, u1, u2]: bigint[]) => [-c * u2, u0 - a * u2, u1].map(Fp.mod);
  const square = (u: bigint[]) =>
    u.reduceRight((sum, factor) => timesX(sum).map((term, i) => term + factor * u[i]), [0n, 0n, 0n]).map(Fp.mod);
  let power = [1n, 0n, 0n];
  for (const bit of p.toString(2)) power = bit === '1' ? timesX(square(power)) : square(power);
  if (power[2] === 0n) return [];
  const [g0, g1] = [power[0], power[1] - 1n].map((term) => Fp.divide(term, power[2]));
  const x = Fp.divide(-(c + g0 * g1), a - g0 + g1 * g1);
  return Fp.mod(x ** 3n + a * x + c) === 0n ? [x] : [];
}

/** A cube root of -c, for p = 1 mod 3: a power of it, corrected by a search of the elements of order 3^i. */
function cubeRoot({ p, Fp }: WeierstrassGroup, c: bigint): bigint[] {
  const power = (value: bigint, exponent: bigint) => modularPower(value, exponent, p);
  const isCube = (value: bigint) => power(value, (p - 1n) / 3n) === 1n;
  if (!isCube(-c)) return [];
  let rest = p - 1n;
  while (rest % 3n === 0n) rest /= 3n;
  const unit = power(
    firstFound(2n, 1n, (value) => !isCube(value) && value),
    rest,
  );
  let x = power(-c, ((3n - (rest % 3n)) * rest + 1n) / 3n);
  while (Fp.mod(x ** 3n + c) !== 0n) x = (x * unit) % p;
  return [x];
}

/** A point of order r with a tiny y. */
function lowPoint(group: WeierstrassGroup): Affine {
  const { a, b, remember, inSubgroup } = group;
  const solve = a === 0n ? cubeRoot : loneRoot;
  const [x, y] = remember('low point', () =>
    firstFound(1n, 1n, (y) => solve(group, b - y * y).map((x) => inSubgroup({ x, y }) && [x, y])[0]),
  )();
  return { x, y };
}

/** Points of order r whose coordinates have leading zeros or are just below p. x = 0 is one wherever it can be. */
export function rarePoints(group: WeierstrassGroup): Affine[] {
  const low = lowPoint(group);
  return [pointFrom(group, 0n), pointFrom(group, group.p - 1n, -1n), low, group.negate(low)];
}

/** Every affine point whose order divides h. Multiplying by r maps the curve onto them and the identity. */
export function smallPoints({ r, h, lift, multiply, add }: WeierstrassGroup): Affine[] {
  const found = new Map<string, Affine>();
  for (let x = 0n; found.size < h - 1n; x++) {
    const T = multiply(r, lift(x) ?? null);
    for (const P of [T, ...[...found.values()].map((other) => add(other, T))]) if (P) found.set(`${P.x} ${P.y}`, P);
  }
  return [...found.values()];
}

/** P with p added to a coordinate, wherever that fits. */
export function unreducedEncodings({ p, Fp, encode }: WeierstrassGroup, { x, y }: Affine): Uint8Array[] {
  return [
    ...(x + p < Fp.limit ? [encode({ x: x + p, y }), encode({ x: x + p, y }, false)] : []),
    ...(y + p < Fp.limit ? [encode({ x, y: y + p }, false)] : []),
  ];
}

/** P's coordinates under every tag that does not suit their length, the hybrid 6 and 7 among them, and with none. */
export function mistaggedEncodings({ encode }: WeierstrassGroup, P: Affine): Uint8Array[] {
  const [short, long] = [encode(P), encode(P, false)];
  return [
    ...[0, 1, 4, 5, 6, 7, 0x80 | short[0]].map((tag) => short.with(0, tag)),
    ...[0, 2, 3, 5, 6, 7, 0x84].map((tag) => long.with(0, tag)),
    ...[short, long].flatMap((bytes) => [bytes.slice(1), bytes.slice(0, -1), concat(bytes, Uint8Array.of(0))]),
  ];
}

/** Pairs below p that are not points of order r. */
export function badPairs(group: WeierstrassGroup): Affine[] {
  const { G, Fp, lift, add, ySquared, remember } = group;
  const x = firstFound(1n, 1n, (x) => !lift(x) && x);
  // On dy² = x³ + ax + b, where d is that cubic's value at the first x.
  const other = firstFound(x + 1n, 1n, (x) => !lift(x) && x);
  const [y] = remember('twist', () => [Fp.squareRoot(Fp.divide(ySquared(other), ySquared(x)))])();
  const small = smallPoints(group);
  return [
    { x: other, y },
    ...small.flatMap((T) => [T, add(T, G)]),
    { x: G.x, y: Fp.mod(G.y + 1n) },
    { x: G.x, y: 0n },
    { x: 0n, y: 0n },
  ];
}

export function badWeierstrassKeys(group: WeierstrassGroup): Uint8Array[] {
  const { p, h, G, Fp, encode } = group;
  const pairs = badPairs(group);
  return [
    ...pairs.map((pair) => encode(pair, false)),
    // The twist's x, and the small and mixed points. The x of the others may well be on the curve.
    ...pairs.slice(0, 2 * Number(h) - 1).flatMap((pair) => range(2, 2).map((tag) => encode(pair).with(0, tag))),
    ...rarePoints(group).flatMap((P) => unreducedEncodings(group, P)),
    ...[p, Fp.limit - 1n].flatMap((value) => [encode({ x: value, y: 0n }), encode({ x: G.x, y: value }, false)]),
    ...mistaggedEncodings(group, G),
    // SEC 1's identity, and as other libraries pad it.
    ...[1, 1 + Fp.size, 1 + 2 * Fp.size].map((length) => new Uint8Array(length)),
  ];
}
