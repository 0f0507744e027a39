/**
 * npm run build -- [curve ids] [--wasm] [--optional-addon]
 *
 * Builds dist/, and the addon if there is a C compiler. With ids, the addon has only those curves.
 * --wasm embeds those curves' modules as built from the sources now, instead of those in wasm/prebuilt.
 * --optional-addon goes on when the compiler fails, as an install must.
 */
import { rmSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { families, familyOf } from '../native/generator/curves.ts';
import { buildKernels, linkAddon, releaseCompiler } from './lib/addon.ts';
import { buildPackage } from './lib/package.ts';
import { ADDON_NAME, fromRoot } from './lib/paths.ts';
import { findCompiler } from './lib/tools.ts';
import { buildWasmEach, wasmFolder } from './lib/wasm.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { wasm: { type: 'boolean' }, 'optional-addon': { type: 'boolean' } },
});
const chosen = positionals.length > 0 ? [...new Set(positionals.map(familyOf))] : families;
const addon = fromRoot('dist', 'addon', ADDON_NAME);

function goOnWithoutAddon(reason: string): void {
  rmSync(addon, { force: true });
  console.error(`curvelanes: no addon was built, so the slower wasm backend will run. ${reason}`);
}

const fresh = values.wasm ? chosen : [];
await buildWasmEach(fresh);
await buildPackage((family) => (fresh.includes(family) ? wasmFolder() : fromRoot('wasm', 'prebuilt')));

const program = findCompiler();
if (!program) {
  goOnWithoutAddon('There is no C compiler; install Clang or GCC and run: npm run build');
} else if (process.platform === 'win32' || !['x64', 'arm64'].includes(process.arch)) {
  goOnWithoutAddon('It builds on 64-bit Linux and macOS.');
} else {
  try {
    const compiler = releaseCompiler(program);
    await linkAddon(compiler, await buildKernels(compiler, chosen), addon);
  } catch (error) {
    if (!values['optional-addon']) throw error;
    goOnWithoutAddon(`The compiler failed:\n${error}`);
  }
}
