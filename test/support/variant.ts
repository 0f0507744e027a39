import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Kernels, linkAddon } from '../../scripts/lib/addon.ts';
import type { Compiler } from '../../scripts/lib/compile.ts';
import { ADDON_NAME, fromRoot } from '../../scripts/lib/paths.ts';

/** A copy of the Node package, laid out as dist/ is, with another addon. */
export async function buildVariant(
  dist: string,
  compiler: Compiler,
  kernels: Kernels,
  linkFlags: readonly string[] = [],
): Promise<void> {
  await linkAddon(compiler, kernels, join(dist, 'addon', ADDON_NAME), linkFlags);
  rmSync(join(dist, 'node'), { recursive: true, force: true });
  cpSync(fromRoot('dist', 'node'), join(dist, 'node'), { recursive: true });
}
