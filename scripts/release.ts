/**
 * npm run release -- [curve ids]
 *
 * Makes the tarball, with an addon for every platform, in build/release. It leaves dist/ alone and publishes nothing.
 * With ids, the addons have only those curves, which is good for a trial.
 */
import { rmSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { families, familyOf } from '../native/generator/families.ts';
import { crossAddon } from './lib/link.ts';
import { buildPackage } from './lib/package.ts';
import { fromRoot } from './lib/paths.ts';
import { HOST_PLATFORM, PLATFORM_NAMES, RELEASE_HOST } from './lib/platforms.ts';
import { MOST_TARBALL_BYTES, pack, TARBALL } from './lib/tarball.ts';

if (HOST_PLATFORM !== RELEASE_HOST)
  throw new Error(`Release on ${RELEASE_HOST}, where the constant-time checks run on what is released`);

const { positionals } = parseArgs({ allowPositionals: true });
const chosen = positionals.length > 0 ? [...new Set(positionals.map(familyOf))] : families;
const folder = join(dirname(TARBALL), 'package');

function report(path: string): number {
  const { size } = statSync(path);
  console.log(`${(size / 1e6).toFixed(2).padStart(6)} MB  ${relative(process.cwd(), path)}`);
  return size;
}

rmSync(dirname(TARBALL), { recursive: true, force: true });
await buildPackage(() => fromRoot('wasm', 'prebuilt'), join(folder, 'dist'));
for (const name of PLATFORM_NAMES) {
  const addon = join(folder, 'dist', 'addon', `${name}.node`);
  await crossAddon(name, chosen, addon);
  report(addon);
}
await pack(folder);

if (report(TARBALL) > MOST_TARBALL_BYTES) {
  console.error(`The tarball is over its limit of ${MOST_TARBALL_BYTES / 1e6} MB.`);
  process.exitCode = 1;
}
if (chosen !== families) console.log('This is a trial: its addons lack the other curves. Do not publish it.');
