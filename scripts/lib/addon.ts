/** Builds the kernels for this machine, and links them into the addon. */
import { createHash } from 'node:crypto';
import { mkdirSync, renameSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { families as allFamilies, type Family } from '../../native/generator/curves.ts';
import type { Options } from '../../native/generator/output.ts';
import { COMMON_FLAGS, type Compiler, compile, unitsIn, writeGenerated } from './compile.ts';
import { generated as generate } from './generated.ts';
import { fromRoot } from './paths.ts';
import { HOST_TARGET, PLATFORMS, type PlatformName } from './platforms.ts';
import { run } from './process.ts';
import { pinnedTool } from './tools.ts';

export const releaseCompiler = (program: string): Compiler => ({
  program,
  flags: [...COMMON_FLAGS, '-fPIC', '-fno-stack-protector'],
});

const EXTRA_FLAGS: Partial<Record<PlatformName, readonly string[]>> = {
  // Atomic operations would call libgcc.
  'linux-arm64': ['-mno-outline-atomics'],
  // ARMv7 may have no NEON. With GNU's names, copies call the C library's own functions.
  'linux-arm': ['-mfpu=vfpv3-d16', '-meabi', 'gnu'],
};

/** The pinned Clang, for another system. */
export function crossCompiler(name: PlatformName): Compiler {
  const { target, triple } = PLATFORMS[name];
  const { program, flags } = releaseCompiler(pinnedTool('em', 'clang'));
  return {
    program,
    target,
    flags: [
      ...flags,
      `--target=${triple}`,
      '-ffreestanding',
      '-fbuiltin',
      '-nostdlibinc',
      ...(EXTRA_FLAGS[name] ?? []),
    ],
  };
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
  options: Options = {},
): Promise<Kernels> {
  const target = compiler.target ?? HOST_TARGET;
  const output = await generate(target, families, options);
  // The registry lists the families, so each choice of them has its own folder.
  const chosen = createHash('sha256').update(JSON.stringify([families.map(({ name }) => name), options]));
  const folder =
    families === allFamilies && Object.keys(options).length === 0
      ? target
      : `${target}-${chosen.digest('hex').slice(0, 8)}`;
  const generated = writeGenerated(fromRoot('build', 'generated', folder), output.files);
  return { generated, objects: await compile(compiler, generated, unitsIn(generated, output), extraInputs) };
}

/** The objects of the Node-API binding. */
export function buildBinding(compiler: Compiler, { generated }: Kernels): Promise<string[]> {
  const headers = join(dirname(createRequire(import.meta.url).resolve('node-api-headers')), 'include');
  return compile({ ...compiler, flags: [...compiler.flags, `-I${headers}`] }, generated, [
    { path: fromRoot('native', 'addon', 'addon.c') },
    ...(compiler.target === 'arm' ? [{ path: fromRoot('native', 'base', 'arm_division.c') }] : []),
  ]);
}

export async function linkAddon(compiler: Compiler, kernels: Kernels, path: string): Promise<void> {
  const { objects } = kernels;
  const binding = await buildBinding(compiler, kernels);
  // Lazy binding would run the dynamic linker, which saves every register to the stack, in the middle of a call.
  const flags =
    process.platform === 'darwin'
      ? ['-Wl,-undefined,dynamic_lookup', '-Wl,-dead_strip']
      : ['-Wl,--gc-sections', '-Wl,-z,now'];
  mkdirSync(dirname(path), { recursive: true });
  // By way of another name: a process that has the old addon loaded would crash if it were overwritten.
  await run(compiler.program, ['-shared', ...flags, ...binding, ...objects, '-o', `${path}.new`]);
  renameSync(`${path}.new`, path);
}
