/** A copy of the package that also has the papers' methods which are kept only to be measured, for some curves. */
import { cpSync, existsSync, rmSync } from 'node:fs';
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
import { HOST_TARGET } from './platforms.ts';
import { findCompiler, toolPath } from './tools.ts';
import { buildWasmEach, wasmFolder } from './wasm.ts';

const DIST = fromRoot('build', 'compared');

/** Its twin, whose addon sees no BMI2. There the `avx2` kernel runs single calls on the four-lane formulas. */
export const WITHOUT_BMI2 = fromRoot('build', 'compared-without-bmi2');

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
    const link = (dist: string, flag: string): Promise<void> =>
      linkAddon({ ...compiler, flags: [...compiler.flags, flag] }, kernels, join(dist, 'addon', ADDON_NAME));
    await link(DIST, '-DEVERY_LANE');
    if (HOST_TARGET === 'x64') {
      rmSync(WITHOUT_BMI2, { recursive: true, force: true });
      cpSync(join(DIST, 'commonjs'), join(WITHOUT_BMI2, 'commonjs'), { recursive: true });
      await link(WITHOUT_BMI2, '-DHIDDEN_FEATURES=FEATURE_BMI2|FEATURE_ADX');
    }
  }
  return [...(program ? ['native' as const] : []), ...(inWasm.length > 0 ? ['wasm' as const] : [])];
}

/** A curve of that copy, on a value of CURVELANES_BACKEND, whose every request asks for `method`. */
export function comparedCurve(id: string, backend: string, method: number, dist = DIST): Curve {
  const require = createRequire(import.meta.url);
  const folder = join(dist, 'commonjs');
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
