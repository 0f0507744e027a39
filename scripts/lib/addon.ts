/** Builds the kernels for this machine, and links them into the addon. */
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import type { NativeTarget } from '../../native/generator/engines.ts';
import { families as allFamilies } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import { builtHereMark, hasNeverExecuted } from '../../ts/runtime/backend/addon-file.ts';
import { COMMON_FLAGS, type Compiler, compile, unitsIn, writeGenerated } from './compile.ts';
import { type BuildOptions, generated as generate } from './generated.ts';
import { fromRoot } from './paths.ts';
import { HOST_PLATFORM, HOST_TARGET, PLATFORMS, type Platform, type PlatformName, RELEASE_HOST } from './platforms.ts';
import { run } from './process.ts';
import { pinnedTool } from './tools.ts';

export const releaseCompiler = (program: string): Compiler => ({
  program,
  flags: [...COMMON_FLAGS, '-fPIC', '-fno-stack-protector'],
});

/** Gives the pinned Clang, as it compiles a release. */
export function crossCompiler(name: PlatformName): Compiler {
  const { target, triple, flags: own = [] }: Platform = PLATFORMS[name];
  const { program, flags } = releaseCompiler(pinnedTool('em', 'clang'));
  // These are the very objects that the constant-time checks run.
  if (name === RELEASE_HOST && HOST_PLATFORM === name) return { program, flags };
  const withoutSystem = ['-ffreestanding', '-fbuiltin', '-nostdlibinc'];
  return { program, target, flags: [...flags, `--target=${triple}`, ...withoutSystem, ...own] };
}

export interface Kernels {
  /** The folder of generated sources. */
  readonly generated: string;
  readonly objects: readonly string[];
}

export async function buildKernels(
  compiler: Compiler,
  families: readonly Family[] = allFamilies,
  extraInputs: readonly string[] = [],
  options: BuildOptions = {},
): Promise<Kernels> {
  const target = compiler.target ?? HOST_TARGET;
  const output = await generate(target, families, options);
  // The registry lists the families, so each choice of them has its own folder.
  const chosen = createHash('sha256').update(JSON.stringify([families.map(({ name }) => name), options]));
  const folder = `${target}-${chosen.digest('hex').slice(0, 8)}`;
  const generated = writeGenerated(fromRoot('build', 'generated', folder), output.files);
  return { generated, objects: await compile(compiler, generated, unitsIn(generated, output), extraInputs) };
}

/** Gives the sources under native/ that take the place of the compiler's runtime library. */
export const runtimeSources = (target: NativeTarget): string[] => (target === 'arm' ? ['base/arm_division.c'] : []);

/** Gives the objects of the Node-API binding, and of `others` under native/. */
export function buildBinding(
  compiler: Compiler,
  { generated }: Kernels,
  others: readonly string[] = [],
): Promise<string[]> {
  const headers = join(dirname(createRequire(import.meta.url).resolve('node-api-headers')), 'include');
  const names = ['addon/addon.c', ...runtimeSources(compiler.target ?? HOST_TARGET), ...others];
  const sources = names.map((name) => ({ path: fromRoot('native', name) }));
  return compile({ ...compiler, flags: [...compiler.flags, `-I${headers}`] }, generated, sources);
}

/**
 * Puts at `path` what `link` writes. That goes by way of another folder, since a process that has the old addon loaded
 * would crash if it were overwritten.
 */
export async function placeAddon(path: string, link: (output: string) => Promise<unknown>): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const folder = mkdtempSync(`${path}.`);
  try {
    const output = join(folder, basename(path));
    await link(output);
    renameSync(output, path);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Links the addon for this machine, by the compiler's own linker. */
export async function linkAddon(
  compiler: Compiler,
  kernels: Kernels,
  path: string,
  linkFlags: readonly string[] = [],
): Promise<void> {
  const objects = [...(await buildBinding(compiler, kernels)), ...kernels.objects];
  // Lazy binding would run the dynamic linker, which saves every register to the stack, in the middle of a call.
  const flags =
    process.platform === 'darwin'
      ? ['-Wl,-undefined,dynamic_lookup', '-Wl,-dead_strip']
      : ['-Wl,--gc-sections', '-Wl,-z,now'];
  await placeAddon(path, (output) =>
    run(compiler.program, ['-shared', ...flags, ...linkFlags, ...objects, '-o', output]),
  );
  if (hasNeverExecuted(process.platform)) writeFileSync(builtHereMark(path), '');
}
