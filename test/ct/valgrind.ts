/** The objects that the addon links have no branch or address that depends on a secret. */
import { expect, test } from 'vitest';
import { lacking, NATIVE, PORTABLE, usesIfma, without } from '../native/backends.ts';
import type { Build } from '../native/builds.ts';
import { secretCasesFor } from '../native/case-lists.ts';
import { everyFamily, linkDriver } from '../native/driver.ts';
import { lazy } from '../native/lazy.ts';
import { slotsOf } from '../native/slots.ts';
import { FLOW_LEAKS, plantedSubject } from './planted.ts';
import { expectNoLeak, reportedLeaks, underValgrind, VALGRIND } from './taint.ts';

/** valgrind can run neither AVX-512 nor the SHA instructions. */
const BACKENDS = NATIVE.filter((backend) => !usesIfma(backend)).map((backend) => without(backend, 'SHA'));

export function valgrindChecks({ name, compiler, families, kernels }: Build): void {
  const driver = lazy(async () =>
    linkDriver(`valgrind ${name}`, VALGRIND, await everyFamily(compiler, await kernels())),
  );

  for (const backend of BACKENDS) {
    test(`${backend.name}, ${families.length} families`, async ({ skip }) => {
      const missing = lacking(backend, 'none');
      skip(missing.length > 0, `this CPU lacks ${missing}`);
      const cases = slotsOf(...families).flatMap((slot) => secretCasesFor(slot, backend));
      await expectNoLeak(underValgrind(await driver()), backend, cases);
    });
  }

  test('reports planted leaks', async () => {
    const subject = await plantedSubject(compiler, (await kernels()).generated);
    const planted = await linkDriver(`valgrind ${name} planted`, VALGRIND, subject);
    expect(await reportedLeaks(underValgrind(planted), PORTABLE, FLOW_LEAKS)).toEqual(FLOW_LEAKS);
  });
}
