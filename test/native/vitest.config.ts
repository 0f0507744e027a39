/** For test/ct and test/fuzz, which spend their time in compilers and other tools. */
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { root } from '../../scripts/lib/paths.ts';
import { NotRun } from '../support/not-run.ts';

export default defineConfig({
  root,
  test: {
    include: ['test/ct/*.test.ts', 'test/fuzz/*.test.ts'],
    // No two files of one command need the same build, so none is compiled twice.
    maxWorkers: availableParallelism(),
    maxConcurrency: availableParallelism(),
    testTimeout: 20 * 60_000,
    reporters: ['verbose', new NotRun()],
  },
});
