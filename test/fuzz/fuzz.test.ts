/** A brief, seeded run of the fuzzer. `npm run fuzz` runs it at length. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { families } from '../../native/generator/curves.ts';
import { inParallel } from '../../scripts/lib/process.ts';
import { checksFolder } from '../native/driver.ts';
import { execute } from '../native/execute.ts';
import { FAULTS, faultyRequest } from './faulty.ts';
import { fuzzerFlags, inputOf, linkFuzzer, writeSeeds } from './fuzzer.ts';
import { FUZZED } from './plan.ts';
import { faultyKernels, sanitizedKernels } from './sanitized.ts';

const SEEDS = [1, 2];
const MUTATIONS = 3000;

function temporaryFolder(): string {
  const folder = mkdtempSync(join(checksFolder('fuzz'), 'corpus-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test.for(Object.entries(FAULTS))('the target reports %s', async ([fault, report], { skip }) => {
  skip(fault === 'kernels that disagree' && FUZZED.length < 2, 'this CPU has one kernel');
  const fuzzer = await linkFuzzer(families[0], { ...(await faultyKernels()), entry: 'faulty_call' });
  const input = join(temporaryFolder(), 'input');
  writeFileSync(input, inputOf(faultyRequest(fault)));
  await expect(execute([fuzzer, input])).rejects.toThrow(report);
});

test.for(families)(`$name is safe, and the same on ${FUZZED.map(({ name }) => name).join(', ')}`, async (family) => {
  const fuzzer = await linkFuzzer(family, { ...(await sanitizedKernels()), entry: `${family.name}_call` });
  const seeds = temporaryFolder();
  const runs = writeSeeds(family, seeds) + MUTATIONS;
  const corpora = SEEDS.map((seed) => ({ seed, corpus: temporaryFolder() }));
  await inParallel(corpora, async ({ seed, corpus }) => {
    const { stderr } = await execute([fuzzer, ...fuzzerFlags(), `-seed=${seed}`, `-runs=${runs}`, corpus, seeds]);
    expect(stderr).toContain(`Done ${runs} runs`);
  });
});
