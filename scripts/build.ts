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
import { builtHereMark } from '../ts/runtime/backend/addon-file.ts';
import { buildKernels, linkAddon, releaseCompiler } from './lib/addon.ts';
import { compiling } from './lib/compile.ts';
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
  for (const path of [addon, builtHereMark(addon)]) rmSync(path, { force: true });
  console.error(`curvelanes: no addon was built, so the slower wasm backend will run. ${reason}`);
}

/** A line for each tenth of a long list of sources. */
function showProgress(): void {
  let shown = -1;
  compiling.on('compiled', (done: number, total: number) => {
    const tenths = Math.floor((10 * done) / total);
    if (total < 10 || tenths <= shown) return;
    if (shown < 0)
      console.error(
        'curvelanes: compiling the addon, which takes a few minutes. CC=none skips it, and then wasm runs.',
      );
    console.error(`curvelanes: ${done} of ${total} files`);
    shown = tenths;
  });
}

async function buildAddon(program: string): Promise<void> {
  showProgress();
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
