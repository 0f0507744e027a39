/** Awkward points, numbers and lengths, each worked out from the curve or the ABI. */

import { REQUEST_BYTES, WINDOW_BYTES } from '../../native/abi/frame.ts';
import type { MontgomeryRow } from '../../native/generator/curves.ts';
import { range, seededBelow, toBytes, toNumber } from './bytes.ts';
import { bitsOf, type Group } from './reference/group.ts';

/** y, or either part of it, plus p; and the sign bit on x = 0. On ed25519 these are all that ZIP 215 adds to RFC 8032. */
export function nonCanonicalEncodings({ p, size, signBit, F, decode }: Group): Uint8Array[] {
  const unreduced = F.places.flatMap((place) => range(19).map((y) => BigInt(y) + p * place));
  return [...unreduced.flatMap((y) => [y, signBit + y]), signBit + 1n, signBit + p - 1n]
    .map((value) => toBytes(value, size))
    .filter((bytes) => decode(bytes, true));
}

/** What a decoder that masked the padding or reduced y would take for this point. There are none if y fills its bits. */
export function aliasesOf({ p, size, signBit, F }: Group, point): Uint8Array[] {
  const [y, sign] = [F.toNumber(point.y), signBit * F.signOf(point.x)];
  const paddingBits = range(8 * size - 1 - bitsOf(p), bitsOf(p)).slice(0, F.places.length > 1 ? 1 : undefined);
  return [y + p, ...paddingBits.map((bit) => y + (1n << BigInt(bit)))]
    .filter((value) => value < signBit)
    .map((value) => toBytes(value + sign, size));
}

/** Each y with no x, among them any whose x is at infinity. */
export function offCurveEncodings({ p, a, d, size, F, decode }: Group): Uint8Array[] {
  const element = (i: number) =>
    F.places.reduce((y, place) => y + place * seededBelow(`off curve ${i} ${place}`, p), 0n);
  const pole = F.sqrt(F.div(a, d));
  return [...range(8).flatMap((i) => [BigInt(i), element(i)]), ...(pole ? [F.toNumber(pole)] : [])]
    .map((y) => toBytes(y, size))
    .filter((bytes) => !decode(bytes, true));
}

export const badEdwardsKeys = (group: Group): Uint8Array[] => [
  ...group.torsion.filter((point) => point.isAffine()).map((point) => point.toBytes()),
  ...nonCanonicalEncodings(group),
  ...aliasesOf(group, group.base(1n)),
  ...offCurveEncodings(group),
];

/** The bits of a Montgomery key above the length of p. */
export const spareBits = (p: bigint): number[] => range(-bitsOf(p) & 7, bitsOf(p));

/** What RFC 7748 reads as u: u, u + p if it fits, and each of those with a spare bit set. */
export function spellingsOf(u: bigint, p: bigint): Uint8Array[] {
  return [u, u + p]
    .filter((value) => bitsOf(value) <= bitsOf(p))
    .flatMap((value) => [value, ...spareBits(p).map((bit) => value + (1n << BigInt(bit)))])
    .map((value) => toBytes(value, Math.ceil(bitsOf(p) / 8)));
}

/** Each u of small order, in every spelling. One of 1 and -1 is on the twist. */
export const badMontgomeryKeys = ({ p, torsion, uOf }): Uint8Array[] =>
  [...new Set<bigint>([...torsion.map(uOf), 1n, p - 1n])].flatMap((u) => spellingsOf(u, p));

/** Keys that clamp to 4r, as none does if h is 8; or, where there is no clamping, keys outside 1 to r - 1. */
export function badMontgomerySecrets({ p, r, h, clamp }: MontgomeryRow): Uint8Array[] {
  const size = Math.ceil(bitsOf(p) / 8);
  const top = 1n << BigInt(8 * size - 1);
  const clamped = [4n * r, 4n * r + 3n, (4n * r) | top, (4n * r) ^ (1n << BigInt(bitsOf(p) - 1))];
  const unclamped = [0n, r, r + 1n, (1n << BigInt(bitsOf(r))) + 1n, top + 1n, 2n * top - 1n];
  const keys = clamp ? clamped.filter(() => h === 4n) : unclamped;
  return [...new Set(keys)].map((k) => toBytes(k, size));
}

/** Numbers below `bound` that stress carries and recodings: tiny ones, powers of two, runs of ones, repeated digits. */
export function extremeNumbers(bound: bigint): bigint[] {
  const bits = bound.toString(2).length;
  const size = Math.ceil(bits / 8);
  const ones = (1n << BigInt(bits - 1)) - 1n;
  const limbEdges = [25, 26, 29, 32, 51, 52, 63, 64, 102, 104, 126, 127, 128, 129, 192, 204, bits - 2, bits - 1];
  if (bits > 256) limbEdges.push(28, 56, 58, 224, 256, 320, 384, 448);
  const numbers = [
    ...[0n, 1n, 2n, 3n, 7n, 8n, 9n, 15n, 16n, 17n, bound - 1n, bound - 2n, bound / 2n, bound / 2n + 1n],
    ...limbEdges.map((bit) => 1n << BigInt(bit)).flatMap((power) => [power, power - 1n, ones & -power]),
    ...[0x11, 0x55, 0x77, 0x88, 0xaa, 0x0f, 0xf0, 0x80].map((byte) => toNumber(new Uint8Array(size).fill(byte)) & ones),
    // The digit at which a signed window of each width carries.
    ...[5n, 6n, 7n].map((width) => (((1n << (width * 128n)) / ((1n << width) - 1n)) << (width - 1n)) & ones),
  ];
  return [...new Set(numbers)].filter((number) => number < bound);
}

/** A hash's padding changes at 112 and 128 bytes, and 32, 64 or 128 bytes go in beside the message. */
export const BLOCK_EDGE_LENGTHS = [
  0,
  1,
  ...[48, 64, 80, 96, 112, 128, 176, 192, 256].flatMap((n) => [n - 1, n, n + 1]),
];

/** Messages that do not fit the request are streamed, a window at a time. */
export const LONG_LENGTHS = [WINDOW_BYTES, REQUEST_BYTES, REQUEST_BYTES + WINDOW_BYTES].flatMap((n) => [
  n - 1,
  n,
  n + 1,
]);

export const wrongLengths = (length: number): number[] => [0, 1, length - 1, length + 1, 2 * length];
