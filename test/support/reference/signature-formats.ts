/** An ECDSA signature as bytes. These write whatever they are given, in range or not. */
import { concat, toBigEndian } from '../bytes.ts';

export interface Signature {
  readonly r: bigint;
  readonly s: bigint;
  /** 2⌊x(R)/order⌋ + (y(R) mod 2). */
  readonly id?: number;
}

export const FORMATS = ['compact', 'der', 'recovered'] as const;

/** X.690's tag, length and contents, for contents under 256 bytes. */
export function derValue(tag: number, ...parts: Uint8Array[]): Uint8Array {
  const contents = concat(...parts);
  return concat(Uint8Array.of(tag, ...(contents.length < 0x80 ? [] : [0x81]), contents.length), contents);
}

/** The fewest bytes that leave the sign bit clear. */
export const derDigits = (value: bigint): Uint8Array => toBigEndian(value, (value.toString(2).length >> 3) + 1);

export function writeSignature({ r, s, id }: Signature, size: number, format = 'compact'): Uint8Array {
  if (format === 'der') return derValue(0x30, derValue(2, derDigits(r)), derValue(2, derDigits(s)));
  return concat(Uint8Array.from(format === 'recovered' ? [id] : []), toBigEndian(r, size), toBigEndian(s, size));
}
