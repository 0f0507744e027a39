/** A copy of the Node package whose addon has the `ifma` kernel on any CPU with AVX2, by way of ifma_model.h. */
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { families } from '../../native/generator/curves.ts';
import { buildKernels, linkAddon, releaseCompiler } from '../../scripts/lib/addon.ts';
import type { Compiler } from '../../scripts/lib/compile.ts';
import { ADDON_NAME, fromRoot } from '../../scripts/lib/paths.ts';

/** Laid out as dist/ is. */
export const MODELLED_DIST = fromRoot('build', 'ifma-model');

export async function buildModelledPackage(program: string): Promise<void> {
  const support = fromRoot('test', 'support');
  const compiler: Compiler = {
    program,
    flags: [...releaseCompiler(program).flags, '-DIFMA_MODEL="ifma_model.h"', `-I${support}`, '-Wno-psabi'],
    featureFlags: { IFMA: [] },
  };
  const kernels = await buildKernels(compiler, families, [join(support, 'ifma_model.h')]);
  await linkAddon(compiler, kernels, join(MODELLED_DIST, 'addon', ADDON_NAME));
  rmSync(join(MODELLED_DIST, 'node'), { recursive: true, force: true });
  cpSync(fromRoot('dist', 'node'), join(MODELLED_DIST, 'node'), { recursive: true });
}
