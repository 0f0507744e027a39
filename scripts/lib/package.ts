/** Writes dist/: for each flavour, the bundles, the entry points over them, and their declarations. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type BuildOptions, build, transform } from 'esbuild';
import { buildAccelerate } from './accelerate-files.ts';
import { BUNDLES, FIXED_ENTRIES, linking } from './bundles.ts';
import { addImported, declarationsOf } from './declarations.ts';
import {
  declarations,
  FLAVOURS,
  type Flavour,
  isAtTheEdge,
  isForNode,
  modules,
  type WasmFolder,
  wasmFiles,
} from './entries.ts';
import { CORE } from './module-text.ts';
import { fromRoot } from './paths.ts';

/** Tools that copy a program's files, such as @vercel/nft, read the addons' path from this. It never runs. */
const namingAddons = (folder: string): string =>
  `(platform) => {\n  try {\n    return ${folder} + '/../addon/' + platform + '.node';\n  } catch {}\n};`;

/** esbuild exports through getters, which the other bundles would call at every use of the core. */
const PLAIN_EXPORTS = 'module.exports = { ...module.exports };\n';

function writeAt(path: string, contents: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

async function workerSource(): Promise<string> {
  const options = { bundle: true, minify: true, format: 'iife', target: 'es2022', write: false } as const;
  return (await build({ absWorkingDir: fromRoot(), entryPoints: ['ts/pool/worker.ts'], ...options })).outputFiles[0]
    .text;
}

function bundleOptions(path: string, sources: string[], flavour: Flavour, worker: string): BuildOptions {
  const [isNodesCore, isCommonjs] = [path === CORE && isForNode(flavour), flavour === 'commonjs'];
  const exported = isNodesCore ? [...sources, 'ts/core-node.ts'] : sources;
  const footer = isCommonjs ? PLAIN_EXPORTS + namingAddons('__dirname') : namingAddons('import.meta.dirname');
  return {
    absWorkingDir: fromRoot(),
    stdin: { contents: exported.map((source) => `export * from './${source}';`).join(''), resolveDir: fromRoot() },
    bundle: true,
    target: 'es2022',
    logLevel: 'error',
    format: isCommonjs ? 'cjs' : 'esm',
    platform: isForNode(flavour) ? 'node' : 'browser',
    plugins: [linking(path)],
    alias: isCommonjs ? { 'node:module': './ts/runtime/backend/commonjs.ts' } : {},
    footer: isNodesCore ? { js: footer } : {},
    define: {
      WORKER_SOURCE: JSON.stringify(worker),
      'globalThis.AT_THE_EDGE': String(isAtTheEdge(flavour)),
      'globalThis.WITHOUT_ADDON': String(!isForNode(flavour)),
      ...(isCommonjs && { 'import.meta.filename': '__filename', 'import.meta.url': 'undefined' }),
    },
  };
}

export async function buildPackage(wasmFolder: WasmFolder, dist = fromRoot('dist')): Promise<void> {
  const types = new Map(declarations());
  for (const [path, source] of FIXED_ENTRIES) types.set(path, await declarationsOf(source, path));
  await addImported(types);
  const worker = await workerSource();
  writeAt(join(dist, 'pool-worker.js'), worker);
  for (const flavour of FLAVOURS) {
    const folder = join(dist, flavour);
    const write = (path: string, text: string): void => writeAt(join(folder, path), text);
    rmSync(folder, { recursive: true, force: true });
    for (const [path, sources] of BUNDLES)
      await build({ ...bundleOptions(path, sources, flavour, worker), outfile: join(folder, path) });
    const type = flavour === 'commonjs' ? 'commonjs' : 'module';
    // A manifest here would hide the package's own `#texts` from Node's root.
    if (flavour !== 'node') write('package.json', `${JSON.stringify({ type, sideEffects: false })}\n`);
    for (const [path, text] of types) write(path.replace(/js$/, 'd.ts'), text);
    for (const [path, code] of modules(flavour))
      write(path, type === 'module' ? code : (await transform(code, { format: 'cjs', platform: 'node' })).code);
  }
  await buildAccelerate(dist);
  for (const [path, contents] of wasmFiles(wasmFolder)) writeAt(join(dist, path), contents);
}
