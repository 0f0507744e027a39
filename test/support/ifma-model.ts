/** A copy of the Node package whose addon has the `ifma` kernel on any CPU with AVX2, by way of ifma_model.h. */

import { join } from 'node:path';
import { families } from '../../native/generator/curves.ts';
import { buildKernels, releaseCompiler } from '../../scripts/lib/addon.ts';
import type { Compiler } from '../../scripts/lib/compile.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { buildVariant } from './variant.ts';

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
  await buildVariant(MODELLED_DIST, compiler, kernels);
}
