/** Writes dist/: for each flavour, one core and the modules that entries.ts makes. */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, transform } from 'esbuild';
import { CORE, modules, type WasmFolder, wasmFiles } from './entries.ts';
import { fromRoot } from './paths.ts';

const FLAVOURS = [
  { name: 'browser', format: 'esm', platform: 'browser', wasm: 'import' },
  { name: 'workerd', format: 'esm', platform: 'browser', wasm: 'file' },
  { name: 'node', format: 'esm', platform: 'node', wasm: 'import' },
  { name: 'commonjs', format: 'cjs', platform: 'node', wasm: 'require' },
] as const;

const AS_COMMONJS = {
  entryPoints: ['ts/core-commonjs.ts'],
  define: { 'import.meta.filename': '__filename', 'import.meta.url': 'undefined' },
  alias: { 'node:module': './ts/backend/commonjs.ts' },
};

function writeAt(path: string, contents: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

async function declarationsOf(name: string): Promise<string> {
  const { default: typescript } = await import('typescript');
  return typescript.transpileDeclaration(readFileSync(fromRoot('ts', `${name}.ts`), 'utf8'), {}).outputText;
}

export async function buildPackage(wasmFolder: WasmFolder, dist = fromRoot('dist')): Promise<void> {
  const declarations = { types: await declarationsOf('types'), errors: await declarationsOf('errors') };
  for (const { name, format, platform, wasm } of FLAVOURS) {
    const folder = join(dist, name);
    const write = (path: string, text: string): void => writeAt(join(folder, path), text);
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
    for (const [path, { code, types }] of modules(wasm)) {
      write(path, format === 'cjs' ? (await transform(code, { format, platform })).code : code);
      if (types) write(path.replace(/\.js$/, '.d.ts'), types);
    }
  }
  for (const [path, contents] of wasmFiles(wasmFolder)) writeAt(join(dist, path), contents);
}
