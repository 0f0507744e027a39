/** Big-endian integers. Conversions to and from bigint are not constant time. */
import { bigintToBytes, bytesToBigint } from '../core.ts';

export const fromBigEndian = (bytes: Uint8Array): bigint => bytesToBigint(new Uint8Array(bytes).reverse());

export const toBigEndian = (value: bigint, length: number): Uint8Array => bigintToBytes(value, length).reverse();
