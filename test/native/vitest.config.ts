/** For test/ct and test/fuzz, which spend their time in compilers and other tools. */
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { root } from '../../scripts/lib/paths.ts';

export default defineConfig({
  root,
  test: {
    include: ['test/ct/*.test.ts', 'test/fuzz/*.test.ts'],
    // Files share objects through the cache, and would each compile them if they ran side by side.
    fileParallelism: false,
    maxConcurrency: availableParallelism(),
    testTimeout: 20 * 60_000,
    // This one names each skipped test, with what the CPU lacks.
    reporters: ['verbose'],
  },
});
