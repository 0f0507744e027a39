/**
 * The suites, which CONTRIBUTING.md describes. `npm run test:suite -- <name>` gives Vitest the name as its mode.
 * `npm test` runs the suite `test`. The others need more: a browser, a registry, or minutes.
 */
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { fromRoot } from './scripts/lib/paths.ts';
import { MODELLED_DIST } from './test/support/ifma-model.ts';
import { backends, ifmaNeedsModel, nativeKernels } from './test/support/machine.ts';
import { NotRun } from './test/support/not-run.ts';

function project(name: string, include: string | string[], test = {}): TestProjectInlineConfiguration {
  return {
    test: {
      name,
      include: [include].flat(),
      // Child processes, so that a crash fails one file and a kernel's tables start unbuilt.
      pool: 'forks',
      testTimeout: 60_000,
      hookTimeout: 60_000,
      // Node loads the built package itself, as it does for a user.
      server: { deps: { external: [/[\\/](dist|ifma-model)[\\/]node[\\/]/] } },
      ...test,
    },
  };
}

const SLOW = { testTimeout: 600_000, hookTimeout: 600_000 };

/** How much of each test a suite runs; test/support/depth.ts reads it. */
type Depth = 'least' | 'quick' | 'usual' | 'all';

const settings = (depth: Depth, env = {}) => ({
  env: { CURVELANES_TEST_DEPTH: depth, ...env },
  ...(depth === 'all' && SLOW),
});

/** API tests of what no kernel changes. */
const PER_BACKEND = 'test/api/**/per-backend/*.test.ts';
/** Which engines a kernel chooses, and each engine's arithmetic. */
const PER_KERNEL = ['test/api/per-engine/*.test.ts', 'test/api/**/dispatch.test.ts'];
const EACH_ENGINE = [...PER_KERNEL, 'test/api/**/{known-multiples,batches}.test.ts'];
const WHOLE_API = ['test/api/**/*.test.ts'];

const KERNELS = [...nativeKernels, 'wasm'];
/** The kernel that each backend runs by default. */
const DEFAULT_KERNELS = [...nativeKernels.slice(-1), 'wasm'];

const onKernel = (
  kernel: string,
  depth: Depth,
  include: string[],
  { name = kernel, dist = fromRoot('dist'), ...test } = {},
) =>
  project(name, include, {
    ...settings(depth, { CURVELANES_BACKEND: kernel, TESTED_DIST: dist }),
    exclude: DEFAULT_KERNELS.includes(kernel) ? [] : [PER_BACKEND],
    setupFiles: ['test/api/setup.ts'],
    // Files then share the reference's answers, which take most of the time.
    isolate: false,
    ...test,
  });

/** On a copy of the package with another addon, which `setup` builds. */
const onVariant = (name: string, kernel: string, depth: Depth, dist: string, setup: string) =>
  onKernel(kernel, depth, EACH_ENGINE, {
    name,
    dist,
    globalSetup: [`test/support/${setup}`],
    alias: [
      { find: /^curvelanes$/, replacement: join(dist, 'node', 'index.js') },
      { find: /^curvelanes\/(.+)$/, replacement: join(dist, 'node', 'curve', '$1.js') },
    ],
  });

const onBackends = (name: string, include: string, depth: Depth, test = {}) =>
  backends.map((backend) =>
    project(`${name} (${backend})`, include, {
      ...settings(depth, { CURVELANES_BACKEND: backend }),
      setupFiles: ['test/support/backend-setup.ts'],
      ...test,
    }),
  );

const onTarball = (name: string, files: string, setups: string[]) =>
  project(name, `test/platforms/${files}`, { ...SLOW, globalSetup: setups.map((file) => `test/platforms/${file}`) });

const REFERENCE = 'test/reference/*.test.ts';
const GENERATOR = 'test/generator/*.test.ts';

const reference = () => project('reference', REFERENCE, { isolate: false });
const generator = (depth: Depth) => project('generator', GENERATOR, { ...settings(depth), isolate: false });

/** The tests on each backend, outside test/api, that take more curves at a greater depth. */
const aroundTheApi = (depth: Depth) => [
  ...onBackends('robustness', 'test/robustness/{buffers,lifetimes,repeated-keys,workers}.test.ts', depth),
  ...onBackends('adapters', 'test/compat/*.test.ts', depth, { isolate: false }),
];

/** These suites drive the kernels from C. They spend minutes in compilers and other tools, so they name each test as it ends. */
const C_DRIVEN = { ct: 'test/ct/*.test.ts', sanitize: 'test/fuzz/sanitize.test.ts', fuzz: 'test/fuzz/fuzz.test.ts' };

const drivenFromC = (name: keyof typeof C_DRIVEN) => [
  project(name, C_DRIVEN[name], {
    testTimeout: 20 * 60_000,
    maxConcurrency: availableParallelism(),
    // The check of wiping loads the package anew for each kernel, which only Vitest's own loader can do.
    server: {},
  }),
];

export const suites: Record<string, () => TestProjectInlineConfiguration[]> = {
  test: () => [
    ...KERNELS.map((kernel) => onKernel(kernel, 'quick', DEFAULT_KERNELS.includes(kernel) ? WHOLE_API : PER_KERNEL)),
    ...aroundTheApi('quick'),
    // Each project loads the sources anew, so these share one.
    project(
      'others',
      [REFERENCE, GENERATOR, 'test/{key-files,package,released}/*.test.ts', 'test/robustness/addon.test.ts'],
      {
        ...settings('quick'),
        exclude: ['test/generator/{compiled,windows}.test.ts'],
        isolate: false,
      },
    ),
  ],
  curves: () => [
    ...DEFAULT_KERNELS.map((kernel) => onKernel(kernel, 'usual', WHOLE_API)),
    ...aroundTheApi('usual'),
    reference(),
  ],
  generator: () => [generator('usual')],
  engines: () => [
    project('variants', 'test/package/variants/*.test.ts'),
    ...(ifmaNeedsModel() ? [onVariant('ifma (modelled)', 'ifma', 'least', MODELLED_DIST, 'ifma-model.ts')] : []),
    ...(nativeKernels.includes('avx2') ? [onKernel('avx2', 'usual', EACH_ENGINE)] : []),
  ],
  deep: () => [
    ...KERNELS.map((kernel) => onKernel(kernel, 'all', WHOLE_API)),
    generator('all'),
    ...aroundTheApi('usual'),
    ...onBackends('load', 'test/robustness/scale/load.test.ts', 'all'),
    reference(),
  ],
  compared: () => [project('compared', 'test/compared/*.test.ts', { ...SLOW, fileParallelism: false })],
  emulated: () => [
    project('emulated', 'test/emulated/*.test.ts', {
      ...SLOW,
      globalSetup: ['test/emulated/setup.ts'],
      maxConcurrency: availableParallelism(),
    }),
  ],
  browser: () => [project('browser', 'test/browser/*.test.ts', { hookTimeout: SLOW.hookTimeout })],
  noble: () => [project('noble', 'test/noble/*.test.ts', { ...SLOW, maxConcurrency: availableParallelism() })],
  install: () => [project('install', 'test/package/install/*.test.ts', SLOW)],
  host: () => [onTarball('host', 'host.test.ts', ['setup.ts'])],
  platforms: () => [onTarball('platforms', '*.test.ts', ['setup.ts', 'tools.ts'])],
  scale: () => onBackends('scale', 'test/robustness/scale/*.test.ts', 'usual', SLOW),
  ct: () => drivenFromC('ct'),
  sanitize: () => drivenFromC('sanitize'),
  fuzz: () => drivenFromC('fuzz'),
};

export default defineConfig(({ mode }) => {
  if (!Object.hasOwn(suites, mode))
    throw new Error(`There is no suite "${mode}". Choose one of: ${Object.keys(suites).join(', ')}`);
  const reporter = mode in C_DRIVEN ? 'verbose' : 'dot';
  return { test: { projects: suites[mode](), maxWorkers: '100%', reporters: [reporter, new NotRun()] } };
});
