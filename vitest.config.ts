/** `npm test` runs the default projects. Each mode is a suite that needs more: a browser, a registry, or minutes. */
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { fromRoot } from './scripts/lib/paths.ts';
import { AVX2_ALONE_DIST } from './test/support/avx2-alone.ts';
import { MODELLED_DIST } from './test/support/ifma-model.ts';
import { backends, canBuildAddon, ifmaNeedsModel, nativeKernels } from './test/support/machine.ts';

function project(name: string, include: string, test = {}): TestProjectInlineConfiguration {
  return {
    test: {
      name,
      include: [include],
      // Child processes, so that a crash fails one file and a kernel's tables start unbuilt.
      pool: 'forks',
      testTimeout: 60_000,
      hookTimeout: 60_000,
      // Node loads the built package itself, as it does for a user.
      server: { deps: { external: [/[\\/](dist|ifma-model|avx2-alone)[\\/]node[\\/]/] } },
      ...test,
    },
  };
}

/** API tests of what no kernel changes. */
const PER_BACKEND = 'test/api/**/per-backend/*.test.ts';

const onKernel = (name: string, kernel: string, dist = fromRoot('dist'), test = {}) =>
  project(name, 'test/api/**/*.test.ts', {
    env: { CURVELANES_BACKEND: kernel, TESTED_DIST: dist },
    exclude: [PER_BACKEND],
    setupFiles: ['test/api/setup.ts'],
    // Files then share the reference's answers, which take most of the time.
    isolate: false,
    ...test,
  });

/** The tests that reach every method of every curve. */
const ARITHMETIC = 'test/api/**/{dispatch,known-multiples,batches}.test.ts';

/** On a copy of the package with another addon, which `setup` builds. */
const onVariant = (name: string, kernel: string, dist: string, setup: string, env = {}) =>
  onKernel(name, kernel, dist, {
    env: { CURVELANES_BACKEND: kernel, TESTED_DIST: dist, ...env },
    include: [ARITHMETIC],
    globalSetup: [`test/support/${setup}`],
    alias: [
      { find: /^curvelanes$/, replacement: join(dist, 'node', 'index.js') },
      { find: /^curvelanes\/(.+)$/, replacement: join(dist, 'node', 'curve', '$1.js') },
    ],
  });

const onBackends = (name: string, include: string, test = {}) =>
  backends.map((backend) =>
    project(`${name} (${backend})`, include, { env: { CURVELANES_BACKEND: backend }, ...test }),
  );

const SLOW = { testTimeout: 600_000, hookTimeout: 600_000 };

const modes: Record<string, () => TestProjectInlineConfiguration[]> = {
  test: () => [
    project('generator', 'test/generator/**/*.test.ts'),
    project('reference', 'test/reference/*.test.ts'),
    ...[...nativeKernels, 'wasm'].map((kernel) => onKernel(kernel, kernel)),
    ...(ifmaNeedsModel()
      ? [onVariant('ifma (modelled)', 'ifma', MODELLED_DIST, 'ifma-model.ts', { CURVELANES_TEST_DEPTH: 'least' })]
      : []),
    ...(nativeKernels.includes('avx2') && canBuildAddon()
      ? [onVariant('avx2 (no BMI2)', 'avx2', AVX2_ALONE_DIST, 'avx2-alone.ts')]
      : []),
    ...onBackends('api', PER_BACKEND, { isolate: false }),
    ...onBackends('robustness', 'test/robustness/{buffers,lifetimes,workers}.test.ts'),
    ...onBackends('adapters', 'test/compat/*.test.ts'),
    project('key files', 'test/key-files/*.test.ts', { isolate: false }),
    project('addon', 'test/robustness/addon.test.ts'),
    project('package', 'test/package/*.test.ts'),
  ],
  deep: () =>
    [...nativeKernels, 'wasm'].map((kernel) =>
      onKernel(kernel, kernel, undefined, {
        ...SLOW,
        env: { CURVELANES_BACKEND: kernel, CURVELANES_TEST_DEPTH: 'all' },
      }),
    ),
  compared: () => [project('compared', 'test/compared/*.test.ts', { ...SLOW, fileParallelism: false })],
  emulated: () => [
    project('emulated', 'test/emulated/*.test.ts', {
      ...SLOW,
      globalSetup: ['test/emulated/setup.ts'],
      maxConcurrency: availableParallelism(),
    }),
  ],
  browser: () => [project('browser', 'test/browser/*.test.ts')],
  install: () => [project('install', 'test/package/install/*.test.ts', SLOW)],
  platforms: () => [
    project('platforms', 'test/platforms/*.test.ts', { ...SLOW, globalSetup: ['test/platforms/setup.ts'] }),
  ],
  scale: () => onBackends('scale', 'test/robustness/scale/*.test.ts', SLOW),
};

export default defineConfig(({ mode }) => ({
  test: { projects: modes[mode](), maxWorkers: '100%', reporters: ['dot'] },
}));
