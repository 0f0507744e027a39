/** Writes dist/: for each of three flavours, one core and the modules that entries.ts makes. */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, transform } from 'esbuild';
import { CORE, modules, type WasmFolder } from './entries.ts';
import { fromRoot } from './paths.ts';

const FLAVOURS = [
  { name: 'browser', format: 'esm', platform: 'browser' },
  { name: 'node', format: 'esm', platform: 'node' },
  { name: 'commonjs', format: 'cjs', platform: 'node' },
] as const;

async function declarationsOf(name: string): Promise<string> {
  const { default: typescript } = await import('typescript');
  return typescript.transpileDeclaration(readFileSync(fromRoot('ts', `${name}.ts`), 'utf8'), {}).outputText;
}

export async function buildPackage(wasmFolder: WasmFolder, dist = fromRoot('dist')): Promise<void> {
  const declarations = { types: await declarationsOf('types'), errors: await declarationsOf('errors') };
  for (const { name, format, platform } of FLAVOURS) {
    const folder = join(dist, name);
    const write = (path: string, text: string): void => {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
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
      define: format === 'cjs' ? { 'import.meta.filename': '__filename', 'import.meta.url': 'undefined' } : {},
    });
    write(
      'package.json',
      `${JSON.stringify({ type: format === 'cjs' ? 'commonjs' : 'module', sideEffects: false })}\n`,
    );
    for (const [module, text] of Object.entries(declarations)) write(`${module}.d.ts`, text);
    for (const [path, { code, types }] of modules(wasmFolder, platform === 'node' ? 'fromHex' : 'fromRanks')) {
      write(path, format === 'cjs' ? (await transform(code, { format, platform })).code : code);
      if (types) write(path.replace(/\.js$/, '.d.ts'), types);
    }
  }
}
