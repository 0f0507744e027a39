/** Writes dist/accelerate/, which has `curvelanes/register` and `curvelanes/bundlers`. They run in Node alone. */
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { entryOf, FIELDS, GROUPS } from '../../ts/accelerate/fields.ts';
import { PACKAGES } from '../../ts/accelerate/packages/index.ts';
import { declarationsOf } from './declarations.ts';
import { fromRoot } from './paths.ts';

const [ESM, COMMONJS] = ['js', 'cjs'];

const HOOKS = [...new Set(PACKAGES.map(({ hooks }) => hooks)), 'group-hooks'];

const BUNDLES: readonly { name: string; source?: string; endings: string[]; mode?: string }[] = [
  { name: 'register', endings: [COMMONJS], mode: 'all' },
  { name: 'register-verify', source: 'register', endings: [COMMONJS], mode: 'verify' },
  { name: 'register-crypto', source: 'node-crypto/register', endings: [COMMONJS] },
  { name: 'bundlers', endings: [ESM, COMMONJS] },
  ...HOOKS.map((name) => ({ name, endings: [ESM, COMMONJS] })),
  { name: 'loader', endings: [ESM] },
  { name: 'webpack-loader', endings: [COMMONJS] },
];

const OWN_URL = {
  define: { 'import.meta.url': 'OWN_URL' },
  banner: { js: "'use strict';\nconst OWN_URL = require('node:url').pathToFileURL(__filename).href;" },
};

/** Tools that copy a program's files, such as @vercel/nft, learn from this what `register` loads later. It never runs. */
const LOADED_LATER = `() => [${[
  ...HOOKS.map((name) => `./${name}.cjs`),
  ...new Set([...FIELDS.values()].flat().map((id) => `../commonjs/curve/${entryOf(id)}.js`)),
  ...['legacy/p192', 'p224'].map((entry) => `../commonjs/curve/${entry}.js`),
  ...GROUPS.map((id) => `../commonjs/curve/group/${id}.js`),
]
  .map((path) => `require('${path}'), `)
  .join('')}import('./loader.js')];`;

const declaring = (type: string, names: string[]): string =>
  names.map((name) => `export declare const ${name}: ${type}['${name}'];\n`).join('');

export async function buildAccelerate(dist: string): Promise<void> {
  const folder = join(dist, 'accelerate');
  rmSync(folder, { recursive: true, force: true });
  for (const { name, source = name, endings, mode } of BUNDLES) {
    for (const ending of endings) {
      const more = ending === COMMONJS ? OWN_URL : { define: {} };
      await build({
        absWorkingDir: fromRoot(),
        entryPoints: [`ts/accelerate/${source}.ts`],
        outfile: join(folder, `${name}.${ending}`),
        bundle: true,
        platform: 'node',
        target: 'es2022',
        format: ending === COMMONJS ? 'cjs' : 'esm',
        ...more,
        ...(name.startsWith('register') && { footer: { js: LOADED_LATER } }),
        define: { ...more.define, ...(mode && { MODE: `'${mode}'` }) },
      });
    }
  }
  // Every program pays for this at its start, and Node's own modules load faster by require.
  for (const name of ['register', 'register-verify']) {
    const report = `const require = createRequire(import.meta.url);\nexport const { report } = require('./${name}.cjs');\n`;
    writeFileSync(join(folder, `${name}.js`), `import { createRequire } from 'node:module';\n${report}`);
  }
  writeFileSync(join(folder, 'register-crypto.js'), "import './register-crypto.cjs';\n");
  const types = await declarationsOf('ts/accelerate/types.ts');
  const own = `${types.replaceAll('export interface', 'interface')}export {};\n`;
  for (const ending of ['d.ts', 'd.cts']) {
    writeFileSync(join(folder, `register-crypto.${ending}`), 'export {};\n');
    for (const name of ['register', 'register-verify'])
      writeFileSync(join(folder, `${name}.${ending}`), own + declaring('Registered', ['report']));
    writeFileSync(
      join(folder, `bundlers.${ending}`),
      own + declaring('Bundlers', ['esbuild', 'rollup', 'vite', 'webpack']),
    );
  }
  // By the package's name, so that a bundler chooses the flavour as it does for the program's own imports.
  for (const ids of FIELDS.values()) {
    const imports = ids.map((id) => `import { ${id} } from 'curvelanes/${entryOf(id)}';\n`).join('');
    writeFileSync(join(folder, `${ids[0]}.js`), `${imports}export const curves = [${ids.join(', ')}];\n`);
  }
  for (const id of [...FIELDS.values()].flat())
    writeFileSync(join(folder, `curve-${id}.js`), `export { ${id} } from 'curvelanes/${entryOf(id)}';\n`);
  for (const id of GROUPS)
    writeFileSync(join(folder, `group-${id}.js`), `export { ${id} } from 'curvelanes/group/${id}';\n`);
}
