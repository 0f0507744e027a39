/** Builds the ARM addons once, before the test files that share their objects. */
import { cpSync, rmSync } from 'node:fs';
import { families } from '../../native/generator/families.ts';
import { crossAddon } from '../../scripts/lib/link.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { ARM, ARM_TARGETS, addonOf, EMULATED_DIST } from './machines.ts';

export default async function setup(): Promise<void> {
  rmSync(EMULATED_DIST, { recursive: true, force: true });
  for (const folder of ['commonjs', 'addon'])
    cpSync(fromRoot('dist', folder), `${EMULATED_DIST}/${folder}`, { recursive: true });
  for (const target of ARM_TARGETS) await crossAddon(ARM[target].platform, families, addonOf(target));
}
