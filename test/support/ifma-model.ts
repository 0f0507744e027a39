/** Vitest's global setup for an addon that has the `ifma` kernel on any CPU with AVX2, by way of ifma_model.h. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { buildKernels, releaseCompiler } from '../../scripts/lib/addon.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { findCompiler } from '../../scripts/lib/tools.ts';
import { buildVariant } from './variant.ts';

/** Laid out as dist/ is. */
export const MODELLED_DIST = fromRoot('build', 'ifma-model');

/** Only IFMA's own units are compiled again. The model's hash is a flag so that the object cache sees it change. */
export async function setup(): Promise<void> {
  const release = releaseCompiler(findCompiler() as string);
  const model = fromRoot('test', 'support', 'ifma_model.h');
  const version = createHash('sha256').update(readFileSync(model)).digest('hex');
  const flags = [`-DIFMA_MODEL="${model}"`, `-DIFMA_MODEL_${version}`, '-Wno-psabi', '-O1'];
  const kernels = await buildKernels({ ...release, featureFlags: { IFMA: flags } });
  await buildVariant(MODELLED_DIST, { ...release, flags: [...release.flags, ...flags] }, kernels);
}
