/** Bytes for tests. Nothing here comes from the library. */
import { createHash } from 'node:crypto';

export const hex = (bytes: Uint8Array | null): string | null => bytes && Buffer.from(bytes).toString('hex');

export const fromHex = (text: string): Uint8Array => new Uint8Array(Buffer.from(text, 'hex'));

export const concat = (...parts: Uint8Array[]): Uint8Array => new Uint8Array(Buffer.concat(parts));

/** Little-endian, as is `toNumber`. */
export function toBytes(value: bigint, length: number): Uint8Array {
  if (value < 0n || value >> BigInt(8 * length)) throw new RangeError(`${value} does not fit ${length} bytes`);
  return fromHex(value.toString(16).padStart(2 * length, '0')).reverse();
}

export const toNumber = (bytes: Uint8Array): bigint => BigInt(`0x0${Buffer.from(bytes).reverse().toString('hex')}`);

/** Looks random, and is the same on every run. */
export const seeded = (label: string, length: number): Uint8Array =>
  new Uint8Array(createHash('shake128', { outputLength: length }).update(label).digest());

export const seededBelow = (label: string, bound: bigint): bigint => toNumber(seeded(label, 160)) % bound;

export function flipBit(bytes: Uint8Array, bit: number): Uint8Array {
  const changed = new Uint8Array(bytes);
  changed[bit >> 3] ^= 1 << (bit & 7);
  return changed;
}

export const range = (count: number, start = 0): number[] => Array.from({ length: count }, (_, i) => start + i);

export const toBigEndian = (value: bigint, length: number): Uint8Array => toBytes(value, length).reverse();

export const fromBigEndian = (bytes: Uint8Array): bigint => BigInt(`0x0${hex(bytes)}`);
