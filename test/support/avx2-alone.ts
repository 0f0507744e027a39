/**
 * Vitest's global setup for an addon that sees no BMI2, so that single calls take AVX2's four-lane formulas, and that
 * runs batches in AVX2's lanes on any CPU.
 */
import { buildKernels, releaseCompiler } from '../../scripts/lib/addon.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { findCompiler } from '../../scripts/lib/tools.ts';
import { buildVariant } from './variant.ts';

export const AVX2_ALONE_DIST = fromRoot('build', 'avx2-alone');

export async function setup(): Promise<void> {
  const release = releaseCompiler(findCompiler() as string);
  const flags = [...release.flags, '-DHIDDEN_FEATURES=FEATURE_BMI2|FEATURE_ADX', '-DEVERY_LANE'];
  await buildVariant(AVX2_ALONE_DIST, { ...release, flags }, await buildKernels(release));
}
