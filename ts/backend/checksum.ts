/**
 * Tells a damaged addon from a sound one before any of it runs: the system maps a truncated or altered library without
 * complaint, and the process then dies in it. This guards against accidents, not against whoever can write the files.
 * Reading the whole file would double the start-up time, so each family's code is checked when it is first needed.
 */
import type * as fs from 'node:fs';

export type Files = Pick<typeof fs, 'closeSync' | 'openSync' | 'readFileSync' | 'readSync'>;

export type Range = readonly [start: number, end: number];

export interface Part {
  readonly ranges: readonly Range[];
  readonly sum: string;
}

/** What the file beside an addon holds, as JSON. Every byte of the addon is in some part. */
export interface Checksums {
  readonly common: Part;
  /** Code that only runs for that family. */
  readonly families: Readonly<Record<string, Part | undefined>>;
}

export const checksumsPath = (addon: string): string => `${addon}.sum`;

/** Small enough to stay in the CPU's cache between the read and the sums. */
const BLOCK_BYTES = 1 << 16;

/** Fletcher's two sums, with the second rotated so that changes to high bits do not cancel. */
function absorb(sums: Int32Array, words: Int32Array, count: number): void {
  let plain = sums[0];
  let placed = sums[1];
  for (let i = 0; i < count; i++) {
    plain = (plain + words[i]) | 0;
    placed = (((placed << 5) | (placed >>> 27)) + plain) | 0;
  }
  sums[0] = plain;
  sums[1] = placed;
}

export function checksumOf({ openSync, readSync, closeSync }: Files, path: string, ranges: readonly Range[]): string {
  const block = new Uint8Array(BLOCK_BYTES);
  const words = new Int32Array(block.buffer);
  const sums = new Int32Array(2);
  const file = openSync(path, 'r');
  let length = 0;
  try {
    for (const [start, end] of ranges) {
      for (let place = start; place < end; place += BLOCK_BYTES) {
        const read = readSync(file, block, 0, Math.min(BLOCK_BYTES, end - place), place);
        if (read === 0) break;
        block.fill(0, read, read + 3);
        absorb(sums, words, (read + 3) >> 2);
        length += read;
      }
    }
  } finally {
    closeSync(file);
  }
  return `${length} ${sums[0]} ${sums[1]}`;
}
