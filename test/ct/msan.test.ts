/**
 * The kernels that valgrind cannot run, under MemorySanitizer. It loses track of a secret in a carry, so a pass here
 * is evidence only together with the traces.
 */
import { describe, expect, test } from 'vitest';
import { buildKernels } from '../../scripts/lib/addon.ts';
import { compile, unitsIn } from '../../scripts/lib/compile.ts';
import { generated as generate } from '../../scripts/lib/generated.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { lacking, NATIVE, PORTABLE, usesIfma, without } from '../native/backends.ts';
import { RELEASE, sanitizing } from '../native/builds.ts';
import { briefCasesFor } from '../native/case-lists.ts';
import { isSecret } from '../native/cases.ts';
import { type Checker, everyFamily, linkDriver } from '../native/driver.ts';
import { lazy } from '../native/lazy.ts';
import { MODELLED } from '../native/scope.ts';
import { slotsOf } from '../native/slots.ts';
import { FLOW_LEAKS, plantedSubject } from './planted.ts';
import { expectNoLeak, reportedLeaks } from './taint.ts';

/** Even on a CPU with IFMA: MemorySanitizer loses a secret altogether in the real instructions. */
const MODEL = fromRoot('test', 'ct', 'ifma_spreading.h');

const MSAN: Checker = {
  compiler: sanitizing(
    MODEL,
    '-fsanitize=memory',
    // Passing a secret to a function is no leak.
    '-fno-sanitize-memory-param-retval',
    '-DOPAQUE_THROUGH_MEMORY',
    '-DTAINT_WITH_MSAN',
  ),
  sources: ['ct/taint.c'],
};

/** Assembly cannot be instrumented and would drop the marks. Without these features, none is chosen. */
const BACKENDS = NATIVE.filter(usesIfma).map((backend) => without(backend, 'BMI2', 'ADX', 'WIDE'));

const release = lazy(() => buildKernels(RELEASE.clang, MODELLED));

/** Engines that never run here keep their release objects, only so that the program links. */
const instrumented = lazy(async () => {
  const { generated, objects } = await release();
  const units = unitsIn(generated, await generate('x64', MODELLED));
  const runs = units.map(({ path, features = [] }) => !features.includes('BMI2') && !path.endsWith('.S'));
  const sources = units.filter((_, i) => runs[i]);
  const rebuilt = await compile(MSAN.compiler, generated, sources, [MODEL]);
  return { generated, objects: [...rebuilt, ...objects.filter((_, i) => !runs[i])] };
});

describe('MemorySanitizer', () => {
  test('reports planted leaks', async () => {
    const driver = await linkDriver(
      'msan planted',
      MSAN,
      await plantedSubject(MSAN.compiler, (await release()).generated),
    );
    expect(await reportedLeaks([driver], PORTABLE, FLOW_LEAKS)).toEqual(FLOW_LEAKS);
  });

  for (const backend of BACKENDS) {
    test(`${backend.name} modelled in C, ${MODELLED.length} families`, async ({ skip }) => {
      const missing = lacking(backend, 'model');
      skip(missing.length > 0, `this CPU lacks ${missing}`);
      const driver = await linkDriver('msan', MSAN, await everyFamily(MSAN.compiler, await instrumented()));
      const cases = slotsOf(...MODELLED).flatMap((slot) => briefCasesFor(slot, backend));
      await expectNoLeak([driver], backend, cases.filter(isSecret), { followsCarries: false });
    });
  }
});
