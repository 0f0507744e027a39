/** The one build under AddressSanitizer and UBSan, which the suite and the fuzzer share. */

import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Family } from '../../native/generator/family.ts';
import { buildKernels, type Kernels } from '../../scripts/lib/addon.ts';
import { compile, writeGenerated } from '../../scripts/lib/compile.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { cpuHas } from '../native/backends.ts';
import { sanitizing } from '../native/builds.ts';
import { checksFolder, compileTests, withFlags } from '../native/driver.ts';
import { execute } from '../native/execute.ts';
import { buildVariant } from '../support/variant.ts';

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

/** The linker puts this around a family's entry, to free the pieces of its scratch. */
const releasing = ({ name }: Family): string => `
  #include "call/host_io.h"
  void fenced_release(void);
  family_call __real_${name}_call;
  uint32_t __wrap_${name}_call(host_io *io) {
    const uint32_t outcome = __real_${name}_call(io);
    fenced_release();
    return outcome;
  }\n`;

/** Makes a package whose addon has these kernels, and a sanitized binding. Gives where and how Node can run it. */
export async function sanitizedPackage(families: readonly Family[], { generated, objects }: Kernels) {
  const cwd = checksFolder('sanitized-package');
  const folder = writeGenerated(join(cwd, 'sources'), new Map([['releasing.c', families.map(releasing).join('')]]));
  const wrappers = await compile(SANITIZING, generated, [{ path: join(folder, 'releasing.c') }]);
  const flags = [
    ...['-fsanitize=address,undefined', '-shared-libsan'],
    ...families.map(({ name }) => `-Wl,--wrap=${name}_call`),
  ];
  await buildVariant(join(cwd, 'dist'), SANITIZING, { generated, objects: [...objects, ...wrappers] }, flags);
  for (const path of ['package.json', 'dist/commonjs']) cpSync(fromRoot(path), join(cwd, path), { recursive: true });
  const runtime = await execute([SANITIZING.program, '-print-file-name=libclang_rt.asan-x86_64.so']);
  // Node itself leaves memory unfreed when it exits.
  const env = { LD_PRELOAD: runtime.stdout.trim(), ASAN_OPTIONS: 'detect_leaks=0', CURVELANES_BACKEND: 'native' };
  return { cwd, env };
}

export async function faultyKernels(): Promise<Kernels> {
  const { generated } = await sanitizedKernels([]);
  return { generated, objects: await compileTests(COVERED, generated, ['fuzz/faulty.c', 'fuzz/fenced_scratch.c']) };
}
