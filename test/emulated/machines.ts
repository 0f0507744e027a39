/** The CPUs that qemu stands in for, and the builds that run on them. */
import { join } from 'node:path';
import type { Feature, NativeTarget } from '../../native/generator/engines.ts';
import { families } from '../../native/generator/families.ts';
import { buildKernels, crossCompiler, runtimeSources } from '../../scripts/lib/addon.ts';
import { COMMON_FLAGS, type Compiler } from '../../scripts/lib/compile.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { type Checker, everyFamily, linkDriver, type Subject } from '../native/driver.ts';

/** A copy of dist/ with an addon for each of these. */
export const EMULATED_DIST = fromRoot('build', 'emulated');

export const ARM = {
  arm64: { platform: 'linux-arm64', qemu: 'qemu-aarch64', gcc: 'aarch64-linux-gnu-gcc', flags: [] },
  arm: { platform: 'linux-arm', qemu: 'qemu-arm', gcc: 'arm-linux-gnueabihf-gcc', flags: ['-mfpu=neon'] },
} as const;

export type ArmTarget = keyof typeof ARM;

export const ARM_TARGETS = Object.keys(ARM) as ArmTarget[];

export const addonOf = (target: ArmTarget): string => join(EMULATED_DIST, 'addon', `${ARM[target].platform}.node`);

export interface Cpu {
  readonly target: NativeTarget;
  /** qemu's name. */
  readonly model: string;
  readonly features: readonly Feature[];
  /** Each kernel to run on it; `native` leaves the choice to the addon. */
  readonly forced: readonly string[];
}

export const CPUS: readonly Cpu[] = [
  // This one has the DIT bit too. Real pointer authentication would take most of the time.
  { target: 'arm64', model: 'max,pauth=off', features: ['A64', 'NEON', 'SHA'], forced: ['native'] },
  { target: 'arm64', model: 'cortex-a53', features: ['A64', 'NEON', 'SHA'], forced: ['arm64', 'portable'] },
  { target: 'arm', model: 'cortex-a9', features: ['NEON'], forced: ['native'] },
  { target: 'arm', model: 'cortex-a9,neon=off', features: [], forced: ['native'] },
  { target: 'x64', model: 'Nehalem', features: [], forced: ['native'] },
  { target: 'x64', model: 'Haswell', features: ['BMI2', 'AVX2', 'WIDE'], forced: ['native'] },
  { target: 'x64', model: 'Broadwell', features: ['BMI2', 'ADX', 'AVX2', 'WIDE'], forced: ['native'] },
];

/** For test programs, which need the C library that the kernels do without. */
export const crossGcc = (target: ArmTarget): Compiler => ({
  program: ARM[target].gcc,
  target,
  flags: [...COMMON_FLAGS, ...ARM[target].flags],
});

/** The objects of the release. */
export const shippedFor = async (target: ArmTarget): Promise<Subject> =>
  everyFamily(crossGcc(target), await buildKernels(crossCompiler(ARM[target].platform), families));

export function armDriver(name: string, target: ArmTarget, sources: Checker['sources'], subject: Subject) {
  // The addon brings its own division, so a test program must not get the compiler's.
  const runtime = runtimeSources(target).map((name) => `../native/${name}`);
  const checker = { compiler: crossGcc(target), sources: [...sources, ...runtime], linkFlags: ['-static'] };
  return linkDriver(`${name} ${target}`, checker, subject);
}
