/** Which engines the forced kernel may use and should choose, and which ones the responses say have run. */

import { REQUEST_BYTES, SMALL_TABLE_BIT, WIDE_TABLE_BIT } from '../../native/abi/frame.ts';
import { verifiesInLanes } from '../../native/generator/dispatch.ts';
import { type EngineName, engines, kernels } from '../../native/generator/engines.ts';
import { families } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import { HOST_TARGET } from '../../scripts/lib/platforms.ts';
import { choicesOf, enginesOfBits } from '../native/backends.ts';
import { nativeKernels, runsAvx2Lanes } from './machine.ts';

export const forcedKernel = process.env.CURVELANES_BACKEND as string;

const targetOf = (kernel: string) => (kernel === 'wasm' ? 'wasm' : HOST_TARGET);
const target = targetOf(forcedKernel);

export const presentFeatures = [
  ...nativeKernels.flatMap((name) => kernels[name].needs),
  ...(runsAvx2Lanes() ? ['WIDE'] : []),
];

const isAllowed = ([name], kernel = forcedKernel) =>
  engines[name].needs.every(
    (feature) => presentFeatures.includes(feature) && kernels[kernel]?.allows.includes(feature),
  );

export const allowedEngines = new Set(
  families
    .flatMap((family) => Object.values(choicesOf(family, target)).flat())
    .filter((choice) => isAllowed(choice))
    .map(([name]) => name),
);

/** For one item, or for a count that fills every lane. */
export const preferredEngine = (family: Family, method: string, count: number, kernel = forcedKernel) =>
  choicesOf(family, targetOf(kernel))[method]?.find((choice) => isAllowed(choice, kernel) && choice[1] <= count)?.[0];

/** Each (family, method, engine) that is compiled for this architecture or for wasm. */
export const builtEngines = () =>
  ([HOST_TARGET, 'wasm'] as const).flatMap((target) =>
    families.flatMap((family) =>
      Object.entries(choicesOf(family, target)).flatMap(([method, choices]) =>
        choices.map(([engine]) => ({ family, method, engine, target })),
      ),
    ),
  );

/** One item, and whole vectors on any engine. Buckets take only long sums. */
const countsFor = (method: string) => (method === 'buckets_vartime' ? [64] : [1, 16]);

/** For each of those that this machine can reach: the leanest kernel, and the fewest items, that reach it. */
export const plannedRuns = () =>
  builtEngines().flatMap(({ family, method, engine, target }) =>
    (target === 'wasm' ? ['wasm'] : nativeKernels)
      .flatMap((kernel) => countsFor(method).map((count) => ({ family, method, engine, kernel, count })))
      .filter(({ kernel, count }) => preferredEngine(family, method, count, kernel) === engine)
      .slice(0, 1),
  );

/** Whether this many signatures are verified by the constant-time `method` in lanes, and not each by a wNAF. */
export function verifiesBy(family: Family, method: string, count: number): boolean {
  const { lanes, quad } = engines[preferredEngine(family, method, count)];
  return lanes > 1 && !quad && verifiesInLanes(family.name, target);
}

const watched = new WeakSet<object>();
let bitsSeen = 0;

/** Notes the engine bits of each of this instance's responses from now on. */
export function watch(instance: { buffer: Uint8Array; call(...given: unknown[]): number }): void {
  if (watched.has(instance)) return;
  watched.add(instance);
  const { call } = instance;
  instance.call = (...given) => {
    const outcome = call.apply(instance, given);
    const { buffer, byteOffset } = instance.buffer;
    bitsSeen |= new DataView(buffer, byteOffset + REQUEST_BYTES).getUint32(0, true);
    return outcome;
  };
}

export const enginesSeen = (): EngineName[] => enginesOfBits(bitsSeen);

function bitsSetBy(action: () => void): number {
  const before = bitsSeen;
  bitsSeen = 0;
  try {
    action();
    return bitsSeen;
  } finally {
    bitsSeen |= before;
  }
}

export const enginesRunBy = (action: () => void): Set<EngineName> => new Set(enginesOfBits(bitsSetBy(action)));

/** The sizes of table that the kernel says it has read. */
export function tablesReadBy(action: () => void): string[] {
  const bits = bitsSetBy(action);
  return [...(bits & SMALL_TABLE_BIT ? ['small'] : []), ...(bits & WIDE_TABLE_BIT ? ['wide'] : [])];
}

/** Whether a key of this family can earn a wide table on the forced kernel. */
export const earnsWide = (family: Family): boolean =>
  preferredEngine(family, 'key_windows', 1) !== undefined && !(family.name === 'x448' && forcedKernel === 'ifma');
