/** Vitest's global setup for an addon that sees no BMI2, so that single calls take AVX2's four-lane formulas. */
import { buildKernels, releaseCompiler } from '../../scripts/lib/addon.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { findCompiler } from '../../scripts/lib/tools.ts';
import { buildVariant } from './variant.ts';

export const AVX2_ALONE_DIST = fromRoot('build', 'avx2-alone');

export async function setup(): Promise<void> {
  const release = releaseCompiler(findCompiler() as string);
  const hiding = { ...release, flags: [...release.flags, '-DHIDDEN_FEATURES=FEATURE_BMI2|FEATURE_ADX'] };
  await buildVariant(AVX2_ALONE_DIST, hiding, await buildKernels(release));
}
