/** Writes what ts/runtime/backend/checksum.ts checks an addon against. */
import fs from 'node:fs';
import { type Checksums, checksumOf, type Part, type Range } from '../../ts/runtime/backend/checksum.ts';
import { summerInJavaScript } from '../../ts/runtime/backend/fletcher.ts';

/** The places in an addon's file of the code that each family needs beyond what all do. */
export type FamilyRanges = ReadonlyMap<string, readonly Range[]>;

function joined(ranges: readonly Range[]): Range[] {
  const result: [number, number][] = [];
  for (const [start, end] of ranges.toSorted(([a], [b]) => a - b)) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

export function checksumsOf(path: string, owned: FamilyRanges): Checksums {
  const part = (ranges: readonly Range[]): Part => ({
    ranges,
    sum: checksumOf(fs, summerInJavaScript(), path, ranges),
  });
  const families = [...owned].map(([name, ranges]) => [name, part(joined(ranges))] as const);
  const taken = joined(families.flatMap(([, { ranges }]) => ranges));
  const rest = [0, ...taken.map(([, end]) => end)].map(
    (start, i): Range => [start, taken[i]?.[0] ?? fs.statSync(path).size],
  );
  return { common: part(rest), families: Object.fromEntries(families) };
}
