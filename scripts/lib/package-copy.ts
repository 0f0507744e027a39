/** A copy of the package whose kernels are built otherwise, for some families. Tests and benchmarks use these. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Family } from '../../native/generator/family.ts';
import type { Output } from '../../native/generator/output.ts';
import { buildKernels, linkAddon, releaseCompiler } from './addon.ts';
import type { BuildOptions } from './generated.ts';
import { buildPackage } from './package.ts';
import { ADDON_NAME, fromRoot } from './paths.ts';
import { findCompiler, toolPath } from './tools.ts';
import { buildWasmEach, wasmFolder } from './wasm.ts';

/** Has `wrapper` include the header `scheme` in each unit that names it. It goes first, or another scheme might. */
export function wrapScheme({ files }: Output, scheme: string, wrapper: string): void {
  for (const [name, text] of files) {
    if (text.includes(`#include "${scheme}"`))
      files.set(name, text.replace('#include "scheme/', `#include "${wrapper}"\n$&`));
  }
}

/** Builds the addon if there is a C compiler, and wasm if the pinned emscripten is installed. Returns which. */
export async function buildCopy(
  dist: string,
  families: readonly Family[],
  options: BuildOptions,
): Promise<('native' | 'wasm')[]> {
  const inWasm = existsSync(toolPath('em', 'emcc')) ? families : [];
  await buildWasmEach(inWasm, options);
  await buildPackage((family) => (inWasm.includes(family) ? wasmFolder(options) : fromRoot('wasm', 'prebuilt')), dist);
  const program = findCompiler();
  if (program) {
    const compiler = releaseCompiler(program);
    const kernels = await buildKernels(compiler, families, [], options);
    const flags = [...compiler.flags, '-DEVERY_LANE'];
    await linkAddon({ ...compiler, flags }, kernels, join(dist, 'addon', ADDON_NAME));
  }
  return [...(program ? ['native' as const] : []), ...(inWasm.length > 0 ? ['wasm' as const] : [])];
}

/** Loads a copy afresh on a value of CURVELANES_BACKEND, and gives a `require` for its modules. */
export function loadCopy(dist: string, backend: string): NodeJS.Require {
  const folder = join(dist, 'commonjs');
  const require = createRequire(join(folder, 'index.js'));
  for (const path of Object.keys(require.cache)) if (path.startsWith(folder)) delete require.cache[path];
  process.env.CURVELANES_BACKEND = backend;
  return require;
}
