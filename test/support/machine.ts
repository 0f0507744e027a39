/** What this machine can run, as the built addon reports it. */
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ADDON_NAME, fromRoot } from '../../scripts/lib/paths.ts';
import { HOST_BUILDS_ADDON } from '../../scripts/lib/platforms.ts';
import { probe } from '../../scripts/lib/process.ts';
import { findCompiler } from '../../scripts/lib/tools.ts';

/** dist/, or the copy of it that has the modelled `ifma` kernel. */
export const testedDist = process.env.TESTED_DIST ?? fromRoot('dist');

const addonPath = join(testedDist, 'addon', ADDON_NAME);

export const addon = existsSync(addonPath) ? createRequire(import.meta.url)(addonPath) : undefined;

/** Best last. */
export const nativeKernels: readonly string[] = addon?.kernels ?? [];

export const backends = addon ? ['native', 'wasm'] : ['wasm'];

export const ifmaNeedsModel = (): boolean =>
  nativeKernels.includes('avx2') && !nativeKernels.includes('ifma') && findCompiler() !== undefined;

/** Whether a build here must give an addon. */
export const canBuildAddon = (): boolean => HOST_BUILDS_ADDON && findCompiler() !== undefined;

export const cpuHasShaInstructions = (): boolean =>
  process.platform === 'linux'
    ? process.arch !== 'arm' && /\b(sha_ni|sha2)\b/.test(readFileSync('/proc/cpuinfo', 'utf8'))
    : process.arch === 'arm64' || /\bSHA\b/.test(probe('sysctl', '-n', 'machdep.cpu.leaf7_features') ?? '');

/** Not on AMD's CPUs before Zen 2, whose vector units are half as wide. */
export function runsAvx2Lanes(): boolean {
  if (process.platform !== 'linux') return true;
  const [, family, model] =
    /AuthenticAMD\s+cpu family\s*: (\d+)\s+model\s*: (\d+)/.exec(readFileSync('/proc/cpuinfo', 'utf8')) ?? [];
  return !(Number(family) < 0x17 || (Number(family) === 0x17 && Number(model) < 0x30));
}
