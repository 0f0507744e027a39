/** The objects that the addon links have no branch or address that depends on a secret. */
import { describe, expect, test } from 'vitest';
import { families } from '../../native/generator/curves.ts';
import { buildKernels } from '../../scripts/lib/addon.ts';
import { lacking, NATIVE, PORTABLE, usesIfma } from '../native/backends.ts';
import { RELEASE } from '../native/builds.ts';
import { secretCasesFor } from '../native/cases.ts';
import { linkDriver } from '../native/driver.ts';
import { lazy } from '../native/lazy.ts';
import { FLOW_LEAKS, plantedSubject } from './planted.ts';
import { expectNoLeak, reportedLeaks, underValgrind, VALGRIND } from './taint.ts';

describe.each(Object.entries(RELEASE))('valgrind, release objects from %s', (compilerName, compiler) => {
  const kernels = lazy(() => buildKernels(compiler));

  test('reports planted leaks', async () => {
    const subject = await plantedSubject(compiler, (await kernels()).generated);
    const driver = await linkDriver(`valgrind ${compilerName} planted`, VALGRIND, subject);
    expect(await reportedLeaks(underValgrind(driver), PORTABLE, FLOW_LEAKS)).toEqual(FLOW_LEAKS);
  });

  for (const family of families) {
    const driver = lazy(async () =>
      linkDriver(`valgrind ${compilerName} ${family.name}`, VALGRIND, {
        ...(await kernels()),
        entry: `${family.name}_call`,
      }),
    );
    // valgrind cannot run AVX-512.
    for (const backend of NATIVE.filter((backend) => !usesIfma(backend))) {
      test.concurrent(`${family.name}, ${backend.name}`, async ({ skip }) => {
        const missing = lacking(backend, 'none');
        skip(missing.length > 0, `this CPU lacks ${missing}`);
        await expectNoLeak(underValgrind(await driver()), backend, secretCasesFor(family, backend));
      });
    }
  }
});
