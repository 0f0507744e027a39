/** Builds the addon as it is released: compiled by the pinned Clang, and linked by the pinned lld with no library. */
import { mkdirSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Family } from '../../native/generator/curves.ts';
import { buildBinding, buildKernels, crossCompiler } from './addon.ts';
import type { PlatformName } from './platforms.ts';
import { run } from './process.ts';
import { pinnedTool } from './tools.ts';

export async function crossAddon(name: PlatformName, families: readonly Family[], path: string): Promise<void> {
  const compiler = crossCompiler(name);
  const kernels = await buildKernels(compiler, families);
  const objects = [...(await buildBinding(compiler, kernels)), ...kernels.objects];
  mkdirSync(dirname(path), { recursive: true });
  await run(pinnedTool('em', 'ld.lld'), ['-shared', '--gc-sections', '-z', 'now', ...objects, '-o', `${path}.new`]);
  renameSync(`${path}.new`, path);
}
