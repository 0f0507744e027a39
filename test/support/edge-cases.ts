/** Awkward points, numbers and lengths, each worked out from the curve or the ABI. */
import { REQUEST_BYTES, WINDOW_BYTES } from '../../ts/abi.ts';
import { range, seededBelow, toBytes, toNumber } from './bytes.ts';
import type { Group } from './reference/group.ts';

/** Every encoding that ZIP 215 reads and RFC 8032 refuses: y at least p, or the sign bit on x = 0. */
export function nonCanonicalEncodings({ p, size, signBit, decode }: Group): Uint8Array[] {
  const unreduced = range(Number(signBit - p)).flatMap((i) => [p + BigInt(i), signBit + p + BigInt(i)]);
  return [...unreduced, signBit + 1n, signBit + p - 1n]
    .map((value) => toBytes(value, size))
    .filter((bytes) => decode(bytes, true));
}

export const offCurveEncodings = ({ p, size, decode }: Group): Uint8Array[] =>
  range(8)
    .flatMap((i) => [BigInt(i), seededBelow(`off curve ${i}`, p)])
    .map((y) => toBytes(y, size))
    .filter((bytes) => !decode(bytes, true));

export const badEdwardsKeys = (group: Group): Uint8Array[] => [
  ...group.torsion.map((point) => point.toBytes()),
  ...nonCanonicalEncodings(group),
  ...offCurveEncodings(group),
];

/** Each u of small order, as it is, plus p, and with the spare bit. The map misses u = -1, which is on the twist. */
export function badMontgomeryKeys({ p, size, signBit, torsion, uOf }: Group): Uint8Array[] {
  return [...new Set([...torsion.map(uOf), p - 1n])]
    .flatMap((u) => (u + p < signBit ? [u, u + p] : [u]))
    .flatMap((u) => [u, u + signBit])
    .map((u) => toBytes(u, size));
}

/** Numbers below `bound` that stress carries and recodings: tiny ones, powers of two, runs of ones, repeated digits. */
export function extremeNumbers(bound: bigint): bigint[] {
  const bits = bound.toString(2).length;
  const size = Math.ceil(bits / 8);
  const ones = (1n << BigInt(bits - 1)) - 1n;
  const limbEdges = [25, 26, 29, 32, 51, 52, 63, 64, 102, 104, 126, 127, 128, 129, 192, 204, bits - 2, bits - 1];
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
