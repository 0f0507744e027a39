/**
 * Writes dist/: for each of three flavours, one core, one module for each family and one thin entry for each curve.
 * The entries and their types are made from the curve table.
 */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { build, transform } from 'esbuild';
import { type CurveRow, curves, families, familyOf } from '../../native/generator/curves.ts';
import { hex } from '../../native/generator/integers.ts';
import { fromRoot } from './paths.ts';

/** ts/backend/node.ts knows this name: under any other, it has been bundled. */
const CORE = 'curvelanes-core.js';

const FLAVOURS = [
  { name: 'browser', format: 'esm', platform: 'browser' },
  { name: 'node', format: 'esm', platform: 'node' },
  { name: 'commonjs', format: 'cjs', platform: 'node' },
] as const;

const PUBLIC_TYPES = [
  ...readFileSync(fromRoot('ts', 'types.ts'), 'utf8').matchAll(/^export (?:interface|type) (\w+)/gm),
].map(([, name]) => name);

export const entryOf = (row: CurveRow): string => (row.status === 'standard' ? row.id : `${row.status}/${row.id}`);

const importPath = (from: string, to: string): string => `./${posix.relative(posix.dirname(from), to)}`;

const bigints = (values: Record<string, bigint>): string =>
  `{ ${Object.entries(values)
    .map(([name, value]) => `${name}: ${hex(value)}n`)
    .join(', ')} }`;

/** Each module's text, and its declarations, by path. */
function modules(wasmFolder: string): Map<string, { code: string; types?: string }> {
  const all = new Map<string, { code: string; types?: string }>();
  for (const { name, size } of families) {
    const wasm = readFileSync(join(wasmFolder, `${name}.wasm`)).toString('hex');
    const module = `{ name: '${name}', size: ${size}, wasm: () => '${wasm}' }`;
    all.set(`family/${name}.js`, {
      code: `import { Kernel } from '../${CORE}';\nexport const kernel = /* @__PURE__ */ new Kernel(${module});\n`,
    });
  }
  for (const row of curves) {
    const path = `curve/${entryOf(row)}.js`;
    const { id, status, form, p, r, h } = row;
    const [params, base, type] =
      row.form === 'edwards'
        ? [{ p, r, h, a: row.a, d: row.d }, { x: row.generator.x, y: row.generator.y }, 'EdwardsCurve']
        : [{ p, r, h, A: row.A }, { u: row.generator.u }, 'MontgomeryCurve'];
    const description = `{ id: '${id}', status: '${status}', params: ${bigints(params)} }`;
    const code = [
      `import { ${form} } from '${importPath(path, CORE)}';`,
      `import { kernel } from '${importPath(path, `family/${familyOf(id).name}.js`)}';`,
      `export const ${id} = /* @__PURE__ */ ${form}(${description}, ${bigints(base)}, kernel);\n`,
    ];
    const types = `import type { ${type} } from '${importPath(path, 'types.js')}';\nexport declare const ${id}: ${type};\n`;
    all.set(path, { code: code.join('\n'), types });
  }
  const standard = curves
    .filter((row) => row.status === 'standard')
    .map(({ id }) => `export { ${id} } from './curve/${id}.js';\n`)
    .join('');
  all.set('index.js', {
    code: `export { CurveError } from './${CORE}';\n${standard}`,
    types: `export { CurveError, type CurveErrorCode } from './errors.js';\nexport type { ${PUBLIC_TYPES.join(', ')} } from './types.js';\n${standard}`,
  });
  return all;
}

async function declarationsOf(name: string): Promise<string> {
  const { default: typescript } = await import('typescript');
  return typescript.transpileDeclaration(readFileSync(fromRoot('ts', `${name}.ts`), 'utf8'), {}).outputText;
}

export async function buildPackage(wasmFolder: string): Promise<void> {
  const generated = modules(wasmFolder);
  const declarations = { types: await declarationsOf('types'), errors: await declarationsOf('errors') };
  for (const { name, format, platform } of FLAVOURS) {
    const folder = fromRoot('dist', name);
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
    for (const [path, { code, types }] of generated) {
      write(path, format === 'cjs' ? (await transform(code, { format, platform })).code : code);
      if (types) write(path.replace(/\.js$/, '.d.ts'), types);
    }
  }
}
