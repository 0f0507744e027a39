/** A copy of the package that also has the papers' methods which are kept only to be measured, for some curves. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { HEADER } from '../../native/abi/frame.ts';
import { curves } from '../../native/generator/curves.ts';
import { familyOf } from '../../native/generator/families.ts';
import type { Options } from '../../native/generator/output.ts';
import type { FamilyModule } from '../../ts/runtime/module.ts';
import type { Curve } from '../../ts/types.ts';
import { buildKernels, linkAddon, releaseCompiler } from './addon.ts';
import { entryOf } from './module-text.ts';
import { buildPackage } from './package.ts';
import { ADDON_NAME, fromRoot } from './paths.ts';
import { findCompiler, toolPath } from './tools.ts';
import { buildWasmEach, wasmFolder } from './wasm.ts';

const DIST = fromRoot('build', 'compared');

/** Builds the addon if there is a C compiler, and wasm if the pinned emscripten is installed. Returns which. */
export async function buildCompared(
  ids: readonly string[],
  options: Options = { comparisons: true },
): Promise<('native' | 'wasm')[]> {
  const families = [...new Set(ids.map(familyOf))];
  const inWasm = existsSync(toolPath('em', 'emcc')) ? families : [];
  await buildWasmEach(inWasm, options);
  await buildPackage((family) => (inWasm.includes(family) ? wasmFolder(options) : fromRoot('wasm', 'prebuilt')), DIST);
  const program = findCompiler();
  if (program) {
    const compiler = releaseCompiler(program);
    const kernels = await buildKernels(compiler, families, [], options);
    const flags = [...compiler.flags, '-DEVERY_LANE'];
    await linkAddon({ ...compiler, flags }, kernels, join(DIST, 'addon', ADDON_NAME));
  }
  return [...(program ? ['native' as const] : []), ...(inWasm.length > 0 ? ['wasm' as const] : [])];
}

/** A curve of that copy, on a value of CURVELANES_BACKEND, whose every request asks for `method`. */
export function comparedCurve(id: string, backend: string, method: number): Curve {
  const require = createRequire(import.meta.url);
  const folder = join(DIST, 'commonjs');
  for (const path of Object.keys(require.cache)) if (path.startsWith(folder)) delete require.cache[path];
  process.env.CURVELANES_BACKEND = backend;
  const { instance }: FamilyModule = require(join(folder, 'family', `${familyOf(id).name}.js`)).familyModule;
  const { call } = instance;
  instance.call = () => {
    instance.buffer[4 * HEADER.method] = method;
    return call();
  };
  const [entry] = curves.filter((row) => row.id === id).map(entryOf);
  return require(join(folder, 'curve', `${entry}.js`))[id];
}
