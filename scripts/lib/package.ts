/** Writes dist/: for each flavour, one core and the modules that entries.ts makes. */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, transform } from 'esbuild';
import { CORE, modules, type WasmFolder, wasmFiles } from './entries.ts';
import { fromRoot } from './paths.ts';

/** Each copy of the wasm adds over a megabyte to the tarball, so the two that can share one do. */
const FLAVOURS = [
  { name: 'browser', format: 'esm', platform: 'browser', wasm: { textFolder: '../node/wasm' } },
  { name: 'workerd', format: 'esm', platform: 'browser', wasm: 'files' },
  { name: 'node', format: 'esm', platform: 'node', wasm: { textFolder: 'wasm' } },
  { name: 'commonjs', format: 'cjs', platform: 'node', wasm: { textFolder: 'wasm' } },
] as const;

const AS_COMMONJS = {
  define: { 'import.meta.filename': '__filename', 'import.meta.url': 'undefined' },
  alias: { 'node:module': './ts/backend/commonjs.ts' },
};

async function declarationsOf(name: string): Promise<string> {
  const { default: typescript } = await import('typescript');
  return typescript.transpileDeclaration(readFileSync(fromRoot('ts', `${name}.ts`), 'utf8'), {}).outputText;
}

export async function buildPackage(wasmFolder: WasmFolder, dist = fromRoot('dist')): Promise<void> {
  const declarations = { types: await declarationsOf('types'), errors: await declarationsOf('errors') };
  for (const { name, format, platform, wasm } of FLAVOURS) {
    const folder = join(dist, name);
    const write = (path: string, contents: string | Uint8Array): void => {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), contents);
    };
    rmSync(folder, { recursive: true, force: true });
    await build({
      absWorkingDir: fromRoot(),
      entryPoints: ['ts/core.ts'],
      outfile: join(folder, CORE),
      bundle: true,
      target: 'es2022',
      logLevel: 'error',
      format,
      platform,
      ...(format === 'cjs' && AS_COMMONJS),
    });
    write(
      'package.json',
      `${JSON.stringify({ type: format === 'cjs' ? 'commonjs' : 'module', sideEffects: false })}\n`,
    );
    for (const [module, text] of Object.entries(declarations)) write(`${module}.d.ts`, text);
    const writeModule = async (path: string, code: string): Promise<void> =>
      write(path, format === 'cjs' ? (await transform(code, { format, platform })).code : code);
    for (const [path, contents] of wasmFiles(wasmFolder, wasm)) {
      if (typeof contents === 'string') await writeModule(path, contents);
      else write(path, contents);
    }
    for (const [path, { code, types }] of modules(wasm)) {
      await writeModule(path, code);
      if (types) write(path.replace(/\.js$/, '.d.ts'), types);
    }
  }
}
