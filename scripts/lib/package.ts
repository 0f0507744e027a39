/** Writes dist/: for each flavour, the core, the adapters' bundles, and the modules that entries.ts makes. */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type BuildOptions, build, type Plugin, transform } from 'esbuild';
import { INLINING_CONSTANTS } from './abi-constants.ts';
import { buildAccelerate } from './accelerate-files.ts';
import { ADAPTER_BUNDLES, ADAPTER_TYPES } from './adapter-entries.ts';
import { modules, NODE_IMPORTS, type WasmFolder, wasmFiles } from './entries.ts';
import { CORE } from './module-text.ts';
import { fromRoot } from './paths.ts';

const FLAVOURS = [
  { name: 'browser', format: 'esm', platform: 'browser', wasm: 'import' },
  { name: 'workerd', format: 'esm', platform: 'browser', wasm: 'file' },
  { name: 'edge-light', format: 'esm', platform: 'browser', wasm: 'module' },
  { name: 'node', format: 'esm', platform: 'node', wasm: 'node' },
  { name: 'commonjs', format: 'cjs', platform: 'node', wasm: 'require' },
] as const;

const AS_COMMONJS = {
  entryPoints: ['ts/core-commonjs.ts'],
  define: { 'import.meta.filename': '__filename', 'import.meta.url': 'undefined' },
  alias: { 'node:module': './ts/runtime/backend/commonjs.ts' },
};

/** Tools that copy a program's files, such as @vercel/nft, read the addons' path from this. It never runs. */
const namingAddons = (folder: string): string =>
  `(platform) => {\n  try {\n    return ${folder} + '/../addon/' + platform + '.node';\n  } catch {}\n};`;

/** esbuild exports through getters, which the other bundles would call at every use of the core. */
const PLAIN_EXPORTS = 'module.exports = { ...module.exports };\n';

/** There must be one core, since it holds the classes of errors and of prepared keys. */
const SHARING_THE_CORE: Plugin = {
  name: 'core',
  setup: ({ onResolve }) => onResolve({ filter: /\/core\.ts$/ }, () => ({ path: `./${CORE}`, external: true })),
};

function writeAt(path: string, contents: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

async function declarationsOf(name: string): Promise<[path: string, text: string]> {
  const { default: typescript } = await import('typescript');
  const { outputText } = typescript.transpileDeclaration(readFileSync(fromRoot('ts', `${name}.ts`), 'utf8'), {});
  return [`${name}.d.ts`, outputText.replaceAll(".ts';", ".js';")];
}

async function workerSource(): Promise<string> {
  const options = { bundle: true, minify: true, format: 'iife', target: 'es2022', write: false } as const;
  return (await build({ absWorkingDir: fromRoot(), entryPoints: ['ts/pool/worker.ts'], ...options })).outputFiles[0]
    .text;
}

export async function buildPackage(wasmFolder: WasmFolder, dist = fromRoot('dist')): Promise<void> {
  const declarations = await Promise.all(['types', 'errors', ...ADAPTER_TYPES].map(declarationsOf));
  const worker = await workerSource();
  writeAt(join(dist, 'pool-worker.js'), worker);
  for (const { name, format, platform, wasm } of FLAVOURS) {
    const folder = join(dist, name);
    const write = (path: string, text: string): void => writeAt(join(folder, path), text);
    const bundle = (path: string, options: BuildOptions): Promise<unknown> =>
      build({
        absWorkingDir: fromRoot(),
        outfile: join(folder, path),
        bundle: true,
        target: 'es2022',
        logLevel: 'error',
        format,
        platform,
        ...options,
      });
    rmSync(folder, { recursive: true, force: true });
    const core =
      format === 'cjs'
        ? AS_COMMONJS
        : { entryPoints: [platform === 'node' ? 'ts/core-node.ts' : 'ts/core.ts'], define: {} };
    const edge = { 'globalThis.AT_THE_EDGE': String(wasm === 'file' || wasm === 'module') };
    const addon = { 'globalThis.WITHOUT_ADDON': String(platform === 'browser') };
    await bundle(CORE, {
      ...core,
      plugins: [INLINING_CONSTANTS],
      ...(platform === 'node' && {
        footer: {
          js: format === 'cjs' ? PLAIN_EXPORTS + namingAddons('__dirname') : namingAddons('import.meta.dirname'),
        },
      }),
      define: { ...core.define, ...edge, ...addon },
    });
    for (const [path, source] of Object.entries(ADAPTER_BUNDLES))
      await bundle(path, {
        entryPoints: [source],
        plugins: [SHARING_THE_CORE],
        define: { WORKER_SOURCE: JSON.stringify(worker), ...addon },
      });
    write(
      'package.json',
      `${JSON.stringify({ type: format === 'cjs' ? 'commonjs' : 'module', sideEffects: false, ...(wasm === 'node' && { imports: NODE_IMPORTS }) })}\n`,
    );
    for (const [path, text] of declarations) write(path, text);
    for (const [path, { code, types }] of modules(wasm)) {
      write(path, format === 'cjs' ? (await transform(code, { format, platform })).code : code);
      if (types) write(path.replace(/\.js$/, '.d.ts'), types);
    }
  }
  await buildAccelerate(dist, (await declarationsOf('accelerate/types'))[1]);
  for (const [path, contents] of wasmFiles(wasmFolder)) writeAt(join(dist, path), contents);
}
