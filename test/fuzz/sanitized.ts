/** The one build under AddressSanitizer and UBSan, which the suite and the fuzzer share. */

import type { Family } from '../../native/generator/family.ts';
import { buildKernels, type Kernels } from '../../scripts/lib/addon.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { cpuHas } from '../native/backends.ts';
import { sanitizing } from '../native/builds.ts';
import { compileTests, withFlags } from '../native/driver.ts';

const FENCES = fromRoot('test', 'fuzz', 'fenced_scratch.h');
const MODEL = fromRoot('test', 'support', 'ifma_model.h');

export const SANITIZING = sanitizing(
  cpuHas('IFMA') ? undefined : MODEL,
  '-O1',
  '-fsanitize=address,undefined',
  '-fno-sanitize-recover=all',
);

/** Comparisons in arithmetic tell the fuzzer nothing, and tracing them would take most of its time. */
const COVERED = withFlags(SANITIZING, '-fsanitize-coverage=inline-8bit-counters,pc-table');

export async function sanitizedKernels(families: readonly Family[]): Promise<Kernels> {
  const compiler = withFlags(COVERED, '-include', FENCES);
  const { generated, objects } = await buildKernels(compiler, families, [FENCES, MODEL]);
  return {
    generated,
    objects: [...objects, ...(await compileTests(SANITIZING, generated, ['fuzz/fenced_scratch.c']))],
  };
}

export async function faultyKernels(): Promise<Kernels> {
  const { generated } = await sanitizedKernels([]);
  return { generated, objects: await compileTests(COVERED, generated, ['fuzz/faulty.c', 'fuzz/fenced_scratch.c']) };
}
