/** Which calls the checks make, for every operation in the ABI. */

import { HOST_TARGET } from '../../scripts/lib/platforms.ts';
import { WINDOW_BYTES } from '../../ts/abi.ts';
import { type Backend, countsFor, kernelsOn, NATIVE } from './backends.ts';
import { type Case, enginesOf, isSecret, methodOf, optionsOf, spoilerFor, takesDigest, usesSha } from './cases.ts';
import { operationIn, operationsIn, type Stream } from './request.ts';
import { sampleOf } from './samples.ts';
import { IN_DEPTH } from './scope.ts';
import { type Site, sitesOf } from './sites.ts';

const SHORT_STREAM: Stream = { bytes: 200, end: 0 };

function subsetsOf(mask: number): number[] {
  const lowest = mask & -mask;
  return mask === 0 ? [0] : subsetsOf(mask - lowest).flatMap((flags) => [flags, flags | lowest]);
}

/** One raw item for each set of the operation's flags. */
export function singlesOf(site: Site, name: string): Case[] {
  const flagSets = sampleOf(name).flagSets ?? subsetsOf(operationIn(site.family, name).flags ?? 0);
  return flagSets.map((flags) => ({ site, name, flags, count: 1, keys: 'raw' }));
}

const hasField = ({ site, name }: Case, wanted: string): boolean =>
  Object.values(operationIn(site.family, name).input).some(([kind]) => kind === wanted);

const canStream = (shape: Case): boolean => hasField(shape, 'message') && !takesDigest(shape);

/** A batch with one of everything. */
export const mixedBatch = (shape: Case, count: number): Case => ({
  ...shape,
  count,
  keys: hasField(shape, 'flag') ? 'mixed' : 'raw',
  stream: canStream(shape) ? SHORT_STREAM : undefined,
  spoiled: spoilerFor(shape) && 'first',
});

/** Every variant of a single item, and mixed batches of each size that takes its own path. */
export function casesFor(site: Site, backend: Backend, moreCounts: readonly number[] = []): Case[] {
  return operationsIn(site.family).flatMap(([name]) => {
    const singles = singlesOf(site, name);
    const cases: Case[] = [];
    for (const single of singles) {
      for (const keys of hasField(single, 'flag') ? (['raw', 'prepared'] as const) : (['raw'] as const)) {
        cases.push({ ...single, keys });
        if (canStream(single)) cases.push({ ...single, keys, stream: SHORT_STREAM });
      }
      if (spoilerFor(single)) cases.push({ ...single, spoiled: 'first' });
      for (const count of countsFor(optionsOf(single, backend))) if (count > 1) cases.push(mixedBatch(single, count));
    }
    const [plain] = singles;
    for (const count of moreCounts) cases.push({ ...plain, count }, mixedBatch(plain, count));
    if (sampleOf(name).cancelling) cases.push({ ...plain, flags: 0, cancelling: true });
    if (sampleOf(name).keyTable) cases.push({ ...plain, keys: 'prepared', tabled: true });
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
export function briefCasesFor(site: Site, backend: Backend): Case[] {
  const isFirst = site === sitesOf(site.family)[0] && backend.features.length === 0;
  return operationsIn(site.family).flatMap(([name]) => {
    const singles = singlesOf(site, name);
    return [...new Set(singles.map(methodOf))].flatMap((method) => {
      const [first, ...others] = singles.filter((single) => methodOf(single) === method);
      const last = others.pop() ?? first;
      const inLanes = optionsOf(first, backend).flatMap(({ lanes, least }) => (lanes > 1 ? [least] : []));
      const counts = inLanes.length === 0 && isFirst ? [2] : [...new Set(inLanes)];
      const hashings = isFirst && hasField(first, 'message') ? others : [];
      return [first, ...hashings, ...counts.map((count) => mixedBatch(last, count))];
    });
  });
}

const routeOf = (shape: Case, backend: Backend): string =>
  [shape.name, shape.flags, shape.count, usesSha(shape, backend), enginesOf(shape, backend)].join();

/** The brief cases, less those that run the same code on a kernel listed before this one. */
export function newCasesFor(site: Site, backend: Backend): Case[] {
  const all = backend.target === 'wasm' || backend.target === HOST_TARGET ? NATIVE : kernelsOn(backend.target);
  const place = all.findIndex(({ name }) => name === backend.name);
  const before = all.slice(0, Math.max(0, place));
  const taken = new Set(before.flatMap((other) => briefCasesFor(site, other).map((shape) => routeOf(shape, other))));
  return briefCasesFor(site, backend).filter((shape) => !taken.has(routeOf(shape, backend)));
}

export const secretCasesFor = (site: Site, backend: Backend): Case[] =>
  (IN_DEPTH.includes(site.family) ? casesFor : newCasesFor)(site, backend).filter(isSecret);
