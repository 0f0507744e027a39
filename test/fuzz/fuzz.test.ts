/** A brief, seeded run of the fuzzer. `npm run fuzz` runs it at length. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type TestContext, test } from 'vitest';
import { checksFolder } from '../native/driver.ts';
import { execute } from '../native/execute.ts';
import { SANITIZED } from '../native/scope.ts';
import { FAULTS, faultyRequest } from './faulty.ts';
import { fuzzerFlags, inputOf, linkFuzzer, writeSeeds } from './fuzzer.ts';
import { FUZZED } from './plan.ts';
import { faultyKernels, sanitizedKernels } from './sanitized.ts';

const MUTATIONS = 1500;

function temporaryFolder({ onTestFinished }: TestContext): string {
  const folder = mkdtempSync(join(checksFolder('fuzz'), 'corpus-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test.for(Object.entries(FAULTS))('the target reports %s', async ([fault, report], context) => {
  context.skip(fault === 'kernels that disagree' && FUZZED.length < 2, 'this CPU has one kernel');
  const fuzzer = await linkFuzzer(SANITIZED[0], { ...(await faultyKernels()), entry: 'faulty_call' });
  const input = join(temporaryFolder(context), 'input');
  writeFileSync(input, inputOf(faultyRequest(fault)));
  await expect(execute([fuzzer, input])).rejects.toThrow(report);
});

const NAMES = FUZZED.map(({ name }) => name).join(', ');

test.concurrent.for(SANITIZED)(`$name is safe, and the same on ${NAMES}`, async (family, context) => {
  const fuzzer = await linkFuzzer(family, { ...(await sanitizedKernels([family])), entry: `${family.name}_call` });
  const corpus = temporaryFolder(context);
  const runs = writeSeeds(family, corpus) + MUTATIONS;
  // By default libFuzzer reads the corpus again each second, which would make its runs depend on the clock.
  const { stderr } = await execute([fuzzer, ...fuzzerFlags(), '-seed=1', '-reload=0', `-runs=${runs}`, corpus]);
  expect(Number(/^Done (\d+) runs/m.exec(stderr)?.[1])).toBeGreaterThanOrEqual(runs);
});
