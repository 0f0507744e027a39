/** Builds the kernels for this machine, and links them into the addon. */
import { mkdirSync, renameSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { families as allFamilies, type Family } from '../../native/generator/curves.ts';
import { generate } from '../../native/generator/generate.ts';
import { COMMON_FLAGS, type Compiler, compile, unitsIn, writeGenerated } from './compile.ts';
import { fromRoot } from './paths.ts';
import { run } from './process.ts';

export const releaseCompiler = (program: string): Compiler => ({
  program,
  flags: [...COMMON_FLAGS, '-fPIC', '-fno-stack-protector'],
});

export interface Kernels {
  /** The folder of generated sources. */
  readonly generated: string;
  readonly objects: readonly string[];
}

export async function buildKernels(
  compiler: Compiler,
  families: readonly Family[] = allFamilies,
  extraInputs: readonly string[] = [],
): Promise<Kernels> {
  const target = process.arch === 'x64' ? 'x64' : 'generic';
  const output = generate(target, families);
  const generated = writeGenerated(fromRoot('build', 'generated', target), output.files);
  return { generated, objects: await compile(compiler, generated, unitsIn(generated, output), extraInputs) };
}

export async function linkAddon(compiler: Compiler, { generated, objects }: Kernels, path: string): Promise<void> {
  const headers = join(dirname(createRequire(import.meta.url).resolve('node-api-headers')), 'include');
  const binding = await compile({ ...compiler, flags: [...compiler.flags, `-I${headers}`] }, generated, [
    { path: fromRoot('native', 'addon', 'addon.c') },
  ]);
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
