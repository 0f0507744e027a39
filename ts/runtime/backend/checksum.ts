/**
 * Tells a damaged addon from a sound one before any of it runs: the system maps a truncated or altered library without
 * complaint, and the process then dies in it. This guards against accidents, not against whoever can write the files.
 * The whole file would take too long to read, so each family's code is checked when it is first needed.
 */
import type * as fs from 'node:fs';
import type { Summer } from './fletcher.ts';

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

export function readChecksums(files: Files, addon: string): Checksums {
  const text = files.readFileSync(checksumsPath(addon), 'utf8');
  try {
    const checksums: Checksums = JSON.parse(text);
    if (checksums.common.ranges.length > 0 && checksums.families) return checksums;
  } catch {
    // It is damaged, whichever step found that.
  }
  throw new Error(`${checksumsPath(addon)} is damaged; install the package again`);
}

export function checksumOf(files: Files, { block, absorb }: Summer, path: string, ranges: readonly Range[]): string {
  const file = files.openSync(path, 'r');
  let sums: [number, number] = [0, 0];
  let length = 0;
  try {
    for (const [start, end] of ranges) {
      for (let place = start; place < end; place += block.length) {
        const read = files.readSync(file, block, 0, Math.min(block.length, end - place), place);
        if (read === 0) break;
        block.fill(0, read, read + 3);
        sums = absorb((read + 3) & ~3, ...sums);
        length += read;
      }
    }
  } finally {
    files.closeSync(file);
  }
  return `${length} ${sums.join(' ')}`;
}
