/** The kernels as the checks force them, and the engines that dispatch should then pick. */
import { existsSync, readFileSync } from 'node:fs';
import { type Dispatch, dispatchOf } from '../../native/generator/dispatch.ts';
import {
  type EngineName,
  engineBit,
  engines,
  FEATURES_OF,
  type Feature,
  itemsInPass,
  kernels,
  type NativeTarget,
  type Target,
} from '../../native/generator/engines.ts';
import { families, methodsOn } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import { HOST_TARGET } from '../../scripts/lib/platforms.ts';
import { cpuHasShaInstructions } from '../support/machine.ts';

export interface Backend {
  readonly name: string;
  readonly target: Target;
  readonly features: readonly Feature[];
}

/** Each feature's bit in native/call/host_io.h, and its flags in /proc/cpuinfo. */
const FEATURES: Record<Feature, { readonly bit: number; readonly flags: readonly string[] }> = {
  BMI2: { bit: 1, flags: ['bmi2'] },
  ADX: { bit: 2, flags: ['adx'] },
  // No engine needs it, so KERNELS claims it only where it is there.
  SHA: { bit: 32, flags: [] },
  AVX2: { bit: 4, flags: ['avx2'] },
  // It changes only the speed, so the checks claim it wherever there is AVX2.
  WIDE: { bit: 512, flags: ['avx2'] },
  IFMA: { bit: 8, flags: ['avx512f', 'avx512vl', 'avx512dq', 'avx512ifma'] },
  A64: { bit: 64, flags: ['asimd'] },
  NEON: { bit: 128, flags: [HOST_TARGET === 'arm' ? 'neon' : 'asimd'] },
};

const cpuFlags = new Set(existsSync('/proc/cpuinfo') ? readFileSync('/proc/cpuinfo', 'utf8').split(/\s+/) : []);

export const cpuHas = (feature: Exclude<Feature, 'SHA'>): boolean =>
  FEATURES[feature].flags.every((flag) => cpuFlags.has(flag));

/** How a check supplies IFMA where the CPU lacks it: not at all, in C, or instruction by instruction. */
export type StandIn = 'none' | 'model' | 'emulation';

/** What this CPU lacks to run a backend. */
export function lacking({ features }: Backend, standIn: StandIn): string[] {
  const excused: readonly string[] = { none: [], model: FEATURES.IFMA.flags, emulation: ['avx512ifma'] }[standIn];
  return features
    .flatMap((name) => FEATURES[name].flags)
    .filter((flag) => !cpuFlags.has(flag) && !excused.includes(flag));
}

export const featureBits = ({ features }: Backend): number =>
  features.reduce((bits, feature) => bits | FEATURES[feature].bit, 0);

export const WASM: Backend = { name: 'wasm', target: 'wasm', features: [] };

export const without = (backend: Backend, ...hidden: Feature[]): Backend => ({
  ...backend,
  features: backend.features.filter((feature) => !hidden.includes(feature)),
});

/** The kernels that a CPU with these features runs, best last. */
export const kernelsOn = (target: NativeTarget, present: readonly Feature[] = FEATURES_OF[target]): Backend[] =>
  Object.entries(kernels)
    .filter(([, { needs }]) => needs.every((feature) => present.includes(feature)))
    .map(([name, { allows }]) => ({ name, target, features: allows.filter((feature) => present.includes(feature)) }));

/** Each kernel on a CPU that has all that it allows, but for SHA. */
export const KERNELS: readonly Backend[] = kernelsOn(
  HOST_TARGET,
  FEATURES_OF[HOST_TARGET].filter((feature) => feature !== 'SHA' || cpuHasShaInstructions()),
);

const dispatches = new Map<string, Dispatch>();

/** Each of the family's methods, in any of its modules, with its engines, best first. */
export function choicesOf(family: Family, target: Target): Dispatch {
  const key = `${family.name} ${target}`;
  const found = dispatches.get(key) ?? dispatchOf({ ...family, methods: methodsOn(family, 'x64') }, target);
  dispatches.set(key, found);
  return found;
}

const methodsReached = (backend: Backend): string[] =>
  families.flatMap((family) =>
    Object.keys(choicesOf(family, backend.target)).flatMap((method) => {
      const options = optionsFor(family, backend, method);
      const reached = countsFor(options).flatMap((count) => enginesFor(options, count));
      return reached.map((engine) => `${family.name} ${engine} ${method}`);
    }),
  );

/** Some engines run only on a CPU that has no more than their kernel needs. */
function leanKernels(): Backend[] {
  const reached = new Set(KERNELS.flatMap(methodsReached));
  return KERNELS.map(({ name, target }) => {
    const features = kernels[name].needs;
    return { name: `${name} with only ${features.join(' and ')}`, target, features };
  }).filter((backend) => methodsReached(backend).some((method) => !reached.has(method)));
}

export const NATIVE: readonly Backend[] = [...KERNELS, ...leanKernels()];

export const PORTABLE: Backend = NATIVE[0];

export const usesIfma = ({ features }: Backend): boolean => features.includes('IFMA');

export interface Option {
  readonly engine: EngineName;
  /** Items in one pass. */
  readonly lanes: number;
  readonly least: number;
}

export function optionsFor(family: Family, { target, features }: Backend, method: string | undefined): Option[] {
  return (method ? choicesOf(family, target)[method] : []).flatMap(([engine, least]) => {
    if (!engines[engine].needs.every((feature) => features.includes(feature))) return [];
    return [{ engine, least, lanes: itemsInPass(engines[engine]) }];
  });
}

/** An engine takes whole vectors, and a remainder if that has its least number of items. */
export function enginesFor(options: readonly Option[], count: number): EngineName[] {
  const chosen: EngineName[] = [];
  let left = count;
  for (const { engine, lanes, least } of options) {
    const passedOn = left % lanes < least ? left % lanes : 0;
    if (passedOn < left) chosen.push(engine);
    left = passedOn;
  }
  return chosen;
}

/** One item, two, and for each engine with lanes: a short vector, and a whole one with each kind of remainder. */
export function countsFor(options: readonly Option[]): number[] {
  const vectors = options.filter(({ lanes }) => lanes > 1);
  const counts = vectors.flatMap(({ lanes, least }) => [least, lanes + 1, lanes + least]);
  return [...new Set([1, 2, ...counts])].sort((a, b) => a - b);
}

export const enginesOfBits = (bits: number): EngineName[] =>
  (Object.keys(engines) as EngineName[]).filter((name) => bits & engineBit(name));

export const enginesIn = (response: Buffer): EngineName[] => enginesOfBits(response.readUInt32LE(0));
