/** Writes dist/: for each flavour, one core and the modules that entries.ts makes. */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, transform } from 'esbuild';
import { CORE, modules, type WasmFolder } from './entries.ts';
import { fromRoot } from './paths.ts';

const FLAVOURS = [
  { name: 'browser', format: 'esm', platform: 'browser', embedding: 'fromRanks' },
  { name: 'workerd', format: 'esm', platform: 'browser', embedding: 'file' },
  { name: 'node', format: 'esm', platform: 'node', embedding: 'fromHex' },
  { name: 'commonjs', format: 'cjs', platform: 'node', embedding: 'fromHex' },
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
  for (const { name, format, platform, embedding } of FLAVOURS) {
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
    for (const [path, { code, types, wasm }] of modules(wasmFolder, embedding)) {
      write(path, format === 'cjs' ? (await transform(code, { format, platform })).code : code);
      if (types) write(path.replace(/\.js$/, '.d.ts'), types);
      if (wasm) write(path.replace(/\.js$/, '.wasm'), wasm);
    }
  }
}
