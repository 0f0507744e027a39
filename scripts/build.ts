/**
 * npm run build -- [curve ids] [--wasm] [--optional-addon]
 *
 * Builds dist/, and the addon if there is a C compiler. With ids, the addon has only those curves.
 * On Linux x64 with the pinned Clang, the addon is byte for byte the one that a release has.
 * --wasm embeds those curves' modules as built from the sources now, instead of those in wasm/prebuilt.
 * --optional-addon goes on when the compiler fails, as an install must.
 */
import { rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { families, familyOf } from '../native/generator/families.ts';
import { checksumsPath } from '../ts/runtime/backend/checksum.ts';
import { buildKernels, linkAddon, releaseCompiler } from './lib/addon.ts';
import { crossAddon } from './lib/link.ts';
import { buildPackage } from './lib/package.ts';
import { ADDON_NAME, fromRoot } from './lib/paths.ts';
import { HOST_BUILDS_ADDON, HOST_PLATFORM } from './lib/platforms.ts';
import { findCompiler, toolPath } from './lib/tools.ts';
import { buildWasmEach, wasmFolder } from './lib/wasm.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { wasm: { type: 'boolean' }, 'optional-addon': { type: 'boolean' } },
});
const chosen = positionals.length > 0 ? [...new Set(positionals.map(familyOf))] : families;
const addon = fromRoot('dist', 'addon', ADDON_NAME);

function goOnWithoutAddon(reason: string): void {
  for (const path of [addon, checksumsPath(addon)]) rmSync(path, { force: true });
  console.error(`curvelanes: no addon was built, so the slower wasm backend will run. ${reason}`);
}

async function buildAddon(program: string): Promise<void> {
  if (program === toolPath('em', 'clang') && HOST_PLATFORM?.startsWith('linux'))
    return crossAddon(HOST_PLATFORM, chosen, addon);
  const compiler = releaseCompiler(program);
  await linkAddon(compiler, await buildKernels(compiler, chosen), addon);
}

const fresh = values.wasm ? chosen : [];
await buildWasmEach(fresh);
await buildPackage((family) => (fresh.includes(family) ? wasmFolder() : fromRoot('wasm', 'prebuilt')));

const program = findCompiler();
if (!program) {
  goOnWithoutAddon('There is no C compiler; install Clang or GCC and run: npm run build');
} else if (!HOST_BUILDS_ADDON) {
  goOnWithoutAddon('It builds on Linux and macOS, for x64, arm64 and ARMv7.');
} else {
  try {
    await buildAddon(program);
  } catch (error) {
    if (!values['optional-addon']) throw error;
    goOnWithoutAddon(`The compiler failed:\n${error}`);
  }
}
