/**
 * An addon in which any engine can be made to give wrong answers. The linker puts a wrapper around each method of the
 * release's own objects, so no source of the product knows of it. FAULTS lists the functions that go wrong.
 */
import { join } from 'node:path';
import type { Family } from '../../../native/generator/family.ts';
import { buildKernels, releaseCompiler } from '../../../scripts/lib/addon.ts';
import { compile, writeGenerated } from '../../../scripts/lib/compile.ts';
import { fromRoot } from '../../../scripts/lib/paths.ts';
import { HOST_TARGET } from '../../../scripts/lib/platforms.ts';
import { findCompiler } from '../../../scripts/lib/tools.ts';
import { choicesOf } from '../../native/backends.ts';
import { buildVariant } from '../../support/variant.ts';

export const FAULTY_DIST = fromRoot('build', 'faulty');

const methodsOf = (family: Family): { method: string; symbol: string }[] =>
  Object.entries(choicesOf(family, HOST_TARGET)).flatMap(([method, choices]) =>
    choices.map(([engine]) => ({ method, symbol: `${family.name}_${engine}_${method}` })),
  );

/** A fault is one bit in a sum, in each entry of a table, or else in the last item alone, which is in the last lane. */
function faultIn(method: string): string {
  if (method.endsWith('_table'))
    return 'for (size_t i = 0; work->points && i < work->table->bytes; i += sizeof(number)) work->table->entries[i] ^= 2';
  const item = method.endsWith('_vartime') ? '0' : 'work->count - 1';
  return `for (int k = 0; k < 2; k++) work->out[${item}].at[k].word[0] ^= 2`;
}

const wrappersOf = (family: Family): string => `
  #include <stdlib.h>
  #include <string.h>
  #include "${family.name}.h"
  #include "engine/${family.kind}/job.h"
  ${methodsOf(family)
    .map(
      ({ method, symbol }) => `
        method __real_${symbol};
        uint32_t __wrap_${symbol}(const job *work) {
          const uint32_t ran = __real_${symbol}(work);
          if (strstr(getenv("FAULTS"), "${symbol},")) ${faultIn(method)};
          return ran;
        }`,
    )
    .join('')}\n`;

export async function buildFaultyAddon(families: readonly Family[]): Promise<void> {
  const compiler = releaseCompiler(findCompiler() as string);
  const { generated, objects } = await buildKernels(compiler, families);
  const files = new Map(families.map((family) => [`${family.name}_faults.c`, wrappersOf(family)]));
  const folder = writeGenerated(join(FAULTY_DIST, 'sources'), files);
  const sources = [...files.keys()].map((name) => ({ path: join(folder, name) }));
  const wrappers = await compile(compiler, generated, sources);
  const wraps = families.flatMap(methodsOf).map(({ symbol }) => `-Wl,--wrap=${symbol}`);
  await buildVariant(FAULTY_DIST, compiler, { generated, objects: [...objects, ...wrappers] }, wraps);
}
