/**
 * npm run fuzz -- [seconds for each family] [curve ids]
 *
 * The corpus stays in build/checks/fuzz, so each run goes on from the last.
 */
import { spawnSync } from 'node:child_process';
import { families, familyOf } from '../../native/generator/families.ts';
import { checksFolder } from '../native/driver.ts';
import { fuzzerFlags, linkFuzzer, writeSeeds } from './fuzzer.ts';
import { sanitizedKernels } from './sanitized.ts';

const [seconds = '600', ...ids] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(seconds)) throw new Error(`the duration must be a whole number of seconds, not ${seconds}`);

for (const family of ids.length > 0 ? new Set(ids.map(familyOf)) : families) {
  const fuzzer = await linkFuzzer(family, { ...(await sanitizedKernels([family])), entry: `${family.name}_call` });
  const corpus = checksFolder('fuzz', 'corpus', family.name);
  writeSeeds(family, corpus);
  const { status } = spawnSync(fuzzer, [...fuzzerFlags(), `-max_total_time=${seconds}`, corpus], { stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
