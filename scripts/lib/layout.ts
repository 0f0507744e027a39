/** Where each object's code goes in a released addon, and where it went. */
import { basename } from 'node:path';
import type { NativeTarget } from '../../native/generator/engines.ts';
import type { Family } from '../../native/generator/family.ts';
import type { Range } from '../../ts/runtime/backend/checksum.ts';
import type { FamilyRanges } from './checksums.ts';
import { generated } from './generated.ts';

/** The source's name, from that of its object in the cache. */
const unitOf = (object: string): string => basename(object).replace(/\.\w+\.o$/, '');

/**
 * gzip looks back only 32 KiB, and a unit is most like the same unit of the next family, or of the same family's next
 * assembly engine. With those side by side, an addon compresses to two thirds of what it does in the families' order.
 */
export function alikeTogether(objects: readonly string[]): string[] {
  const kindOf = (object: string): string =>
    unitOf(object)
      .replace(/^[^_]*_/, '')
      .replace(/^(mulx|adx_avx2|adx)_/, 'x64_');
  const kinds = [...new Set(objects.map(kindOf))];
  return kinds.flatMap((kind) => objects.filter((object) => kindOf(object) === kind));
}

interface Piece {
  readonly object: string;
  readonly start: number;
  readonly length: number;
}

const hex = (digits: string): number => Number.parseInt(digits, 16);

/** For ELF and PE, lld gives each section's address (twice for ELF), size, alignment and source. */
const sectionsIn = (map: string): Piece[] =>
  Array.from(map.matchAll(/^ *(\w+) +(?:\1 +)?(\w+) +\d+ +(\D.*\.o):\(\.text/gm), ([, start, length, object]) => ({
    object,
    start: hex(start),
    length: hex(length),
  }));

/** For Mach-O it numbers the objects, and then gives the sections' places and the symbols'. */
function symbolsIn(map: string): Piece[] {
  const objects = new Map(Array.from(map.matchAll(/^\[ *(\d+)\] (.*)/gm), ([, index, path]) => [index, path]));
  const [, code, size] = /^(\w+)\t(\w+)\t__TEXT\t__text/m.exec(map) ?? [];
  return Array.from(map.matchAll(/^(\w+)\t(\w+)\t\[ *(\d+)\]/gm), ([, start, length, index]) => ({
    object: objects.get(index) ?? '',
    start: hex(start),
    length: hex(length),
  })).filter(({ start }) => start >= hex(code) && start < hex(code) + hex(size));
}

/** From lld's map. A unit's range runs on to the next unit's start, over the padding. */
export async function familyRanges(
  map: string,
  target: NativeTarget,
  families: readonly Family[],
): Promise<FamilyRanges> {
  const pieces = (map.startsWith('# Path:') ? symbolsIn(map) : sectionsIn(map)).sort((a, b) => a.start - b.start);
  const places = pieces.map(({ object, start, length }, i): [string, Range] => [
    unitOf(object),
    [start, pieces[i + 1]?.start ?? start + length],
  ]);
  const unitsOf = async (some: readonly Family[]) =>
    new Set((await generated(target, some)).units.map(({ file }) => file));
  const common = await unitsOf([]);
  const owned = new Map<string, Range[]>();
  for (const family of families) {
    const units = await unitsOf([family]);
    const ranges = places.filter(([unit]) => units.has(unit) && !common.has(unit)).map(([, range]) => range);
    if (ranges.length === 0) throw new Error(`The linker's map shows no code for ${family.name}`);
    owned.set(family.name, ranges);
  }
  return owned;
}
