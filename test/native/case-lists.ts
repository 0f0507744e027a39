/** Which calls the checks make, for every operation in the ABI. */

import { type Field, isMessage, WINDOW_BYTES } from '../../native/abi/frame.ts';
import { familyOf } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import { HOST_TARGET } from '../../scripts/lib/platforms.ts';
import { type Backend, countsFor, kernelsOn, NATIVE, optionsFor, WASM } from './backends.ts';
import {
  type Case,
  countsForPairs,
  enginesOf,
  hasVectorSha,
  isSecret,
  methodOf,
  optionsOf,
  spoilerFor,
  takesDigest,
  usesSha,
  usesVectorSha,
} from './cases.ts';
import { hasOperation, operationIn, operationsIn, type Stream } from './request.ts';
import { sampleOf } from './samples.ts';
import { IN_DEPTH } from './scope.ts';
import { type Slot, slotsOf } from './slots.ts';

const SHORT_STREAM: Stream = { bytes: 200, end: 0 };

function subsetsOf(mask: number): number[] {
  const lowest = mask & -mask;
  return mask === 0 ? [0] : subsetsOf(mask - lowest).flatMap((flags) => [flags, flags | lowest]);
}

/** One raw item for each of the operation's hashes, and then for each further set of its flags. */
export function singlesOf(slot: Slot, name: string): Case[] {
  const { flags: all = 0, hashes = [undefined] } = operationIn(slot.family, name);
  const [first, ...others] = new Set(sampleOf(name).flagSets?.map((flags) => flags & all) ?? subsetsOf(all));
  return [
    ...hashes.map((hash) => ({ flags: first, hash })),
    ...others.map((flags) => ({ flags, hash: hashes.at(-1) })),
  ].map((variant) => ({ slot, name, ...variant, count: 1, keys: 'raw' }));
}

const fieldsOf = ({ slot, name }: Case): Field[] => Object.values(operationIn(slot.family, name).input);
const hasFlagByte = (shape: Case): boolean => fieldsOf(shape).some(([kind]) => kind === 'flag');
const hasMessage = (shape: Case): boolean => fieldsOf(shape).some(isMessage);

const canStream = (shape: Case): boolean => hasMessage(shape) && !takesDigest(shape);

/** A batch with one of everything. */
export const mixedBatch = (shape: Case, count: number): Case => ({
  ...shape,
  count,
  keys: hasFlagByte(shape) ? 'mixed' : 'raw',
  stream: canStream(shape) ? SHORT_STREAM : undefined,
  spoiled: spoilerFor(shape) && 'first',
});

/** One item with each size of table that the backend has for the curve. */
function tabledSingles(plain: Case, backend: Backend): Case[] {
  if (!operationIn(plain.slot.family, plain.name).tables) return [];
  const hasWide = optionsFor(plain.slot.family, backend, 'key_windows').length > 0;
  const sizes = hasWide ? (['small', 'wide'] as const) : (['small'] as const);
  return sizes.map((tabled) => ({ ...plain, keys: 'prepared', tabled }));
}

/** Every variant of a single item, and mixed batches of each size that takes its own path. */
export function casesFor(slot: Slot, backend: Backend, moreCounts: readonly number[] = []): Case[] {
  return operationsIn(slot.family).flatMap(([name]) => {
    const singles = singlesOf(slot, name);
    const cases: Case[] = [];
    for (const single of singles) {
      for (const keys of hasFlagByte(single) ? (['raw', 'prepared'] as const) : (['raw'] as const)) {
        cases.push({ ...single, keys });
        if (canStream(single)) cases.push({ ...single, keys, stream: SHORT_STREAM });
      }
      if (spoilerFor(single)) cases.push({ ...single, spoiled: 'first' });
      for (const count of [...countsFor(optionsOf(single, backend)), ...countsForPairs(single, backend)])
        if (count > 1) cases.push(mixedBatch(single, count));
    }
    const [plain] = singles;
    for (const count of moreCounts) cases.push({ ...plain, count }, mixedBatch(plain, count));
    if (sampleOf(name).cancelling) cases.push({ ...plain, flags: 0, cancelling: true });
    for (const single of tabledSingles(plain, backend))
      cases.push(
        single,
        ...[5, ...moreCounts].map((count): Case => ({ ...mixedBatch(single, count), keys: 'prepared' })),
      );
    if (canStream(plain)) {
      cases.push({ ...plain, stream: { bytes: WINDOW_BYTES + 1, end: 0 } });
      for (const end of [-1, WINDOW_BYTES + 1]) cases.push({ ...plain, stream: { ...SHORT_STREAM, end } });
    }
    return cases;
  });
}

/**
 * For each operation and method: one item, and the smallest mixed batch for each engine with lanes. All curves and
 * kernels of a family run the same schemes, so only the first of each also gets a batch without lanes, and every hash.
 */
export function briefCasesFor(slot: Slot, backend: Backend): Case[] {
  const isFirst = slot === slotsOf(slot.family)[0] && backend.features.length === 0;
  return operationsIn(slot.family).flatMap(([name]) => {
    const singles = singlesOf(slot, name);
    return [...new Set(singles.map(methodOf))].flatMap((method) => {
      const [first, ...others] = singles.filter((single) => methodOf(single) === method);
      const last = others.pop() ?? first;
      const inLanes = optionsOf(first, backend).flatMap(({ lanes, least }) => (lanes > 1 ? [least] : []));
      const counts = inLanes.length === 0 && isFirst ? [2] : [...new Set(inLanes)];
      // One item that takes two passes may reach lanes too.
      const doubled = sampleOf(name).passes && last !== first ? [last] : [];
      // SHA-512 has a larger frame with AVX2, which a single call's shorter wipe must reach.
      const widest = [...others, last].filter((single) => usesVectorSha(single, backend)).slice(-1);
      const hashings = new Set([...(isFirst && hasMessage(first) ? others : []), ...doubled, ...widest]);
      hashings.delete(first);
      return [
        first,
        ...hashings,
        ...tabledSingles(first, backend),
        ...[...counts, ...countsForPairs(last, backend)].map((count) => mixedBatch(last, count)),
      ];
    });
  });
}

function routeOf(shape: Case, backend: Backend): string {
  const hashing = [shape.hash, usesSha(shape, backend), hasMessage(shape) && hasVectorSha(backend)];
  return [shape.name, shape.flags, shape.count, shape.tabled, hashing, enginesOf(shape, backend)].join();
}

/** The brief cases, less those that run the same code on a kernel listed before this one. */
export function newCasesFor(slot: Slot, backend: Backend): Case[] {
  const all = backend.target === 'wasm' || backend.target === HOST_TARGET ? NATIVE : kernelsOn(backend.target);
  const place = all.findIndex(({ name }) => name === backend.name);
  const before = all.slice(0, Math.max(0, place));
  const taken = new Set(before.flatMap((other) => briefCasesFor(slot, other).map((shape) => routeOf(shape, other))));
  return briefCasesFor(slot, backend).filter((shape) => !taken.has(routeOf(shape, backend)));
}

export const secretCasesFor = (slot: Slot, backend: Backend): Case[] =>
  (IN_DEPTH.includes(slot.family) ? casesFor : newCasesFor)(slot, backend).filter(isSecret);

export const isIn = (module: Family, { name }: Case): boolean => hasOperation(module, name);

/** For a family's own wasm module, or an optional one. */
export const secretCasesIn = (module: Family): Case[] =>
  slotsOf(familyOf(module.name)).flatMap((slot) => secretCasesFor(slot, WASM).filter((shape) => isIn(module, shape)));

/** A check of no cases would pass. */
export function expectSome(cases: readonly Case[]): void {
  if (cases.length === 0) throw new Error('there are no cases to check');
}
