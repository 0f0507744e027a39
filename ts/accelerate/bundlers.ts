/** `curvelanes/bundlers`. Each type here is the little that a plugin uses of its bundler's interface. */
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { PluginBuild } from 'esbuild';
import { CHANGED, CORE, changed, HERE, type Plan, planOf, writeAddons } from './bundling.ts';
import type { Bundlers } from './types.ts';

const NAME = 'curvelanes';

const forEsbuild = (plan: Plan) => ({
  name: NAME,
  setup(build: unknown): void {
    const { initialOptions: options, onLoad, onEnd } = build as PluginBuild;
    const bundleUrl = options.format === 'esm' ? 'import.meta.url' : "require('node:url').pathToFileURL(__filename)";
    onLoad({ filter: CHANGED, namespace: 'file' }, ({ path }) => {
      const warnings: { text: string }[] = [];
      const contents = changed(plan, path, readFileSync(path, 'utf8'), bundleUrl, (text) => warnings.push({ text }));
      return { contents, warnings };
    });
    if (plan.addon.length === 0 || options.write === false) return;
    options.metafile = true;
    onEnd(({ metafile }) => {
      for (const [path, { inputs }] of Object.entries(metafile?.outputs ?? {}))
        if (Object.keys(inputs).some((input) => CORE.test(input)))
          writeAddons(plan, dirname(resolve(options.absWorkingDir ?? '', path)));
    });
  },
});

type Chunks = Record<string, { fileName: string; moduleIds?: string[] }>;

const forRollup = (plan: Plan) => ({
  name: NAME,
  transform: {
    order: 'pre',
    handler(this: { warn(message: string): void }, source: string, id: string) {
      // Vite's development server adds a version.
      const filename = id.replace(/\?v=\w+$/, '');
      if (id.startsWith('\0') || !CHANGED.test(filename)) return null;
      const code = changed(plan, filename, source, 'import.meta.url', (message) => this.warn(message));
      return code === undefined ? null : { code, map: null };
    },
  },
  writeBundle({ dir, file = '' }: { dir?: string; file?: string }, chunks: Chunks): void {
    for (const { fileName, moduleIds = [] } of Object.values(chunks))
      if (moduleIds.some((id) => CORE.test(id))) writeAddons(plan, dirname(dir ? join(dir, fileName) : file));
  },
});

export const esbuild: Bundlers['esbuild'] = (options) => forEsbuild(planOf(options));

export const rollup: Bundlers['rollup'] = (options) => forRollup(planOf(options));

export const vite: Bundlers['vite'] = (options) => {
  const plan = planOf(options);
  // The development server bundles dependencies beforehand, with plugins of its own, and caches that by their names.
  const [early, name] = [{ ...plan, addon: [] }, `${NAME}:${plan.mode}`];
  return {
    ...forRollup(plan),
    name,
    enforce: 'pre',
    config(this: { meta?: { rolldownVersion?: string } } | undefined) {
      return {
        optimizeDeps: this?.meta?.rolldownVersion
          ? { rolldownOptions: { plugins: [forRollup(early)] } }
          : { esbuildOptions: { plugins: [forEsbuild(early)] } },
      };
    },
  };
};

interface Compiler {
  readonly options: { module: { rules: object[] } };
  readonly outputPath: string;
  readonly hooks: { afterEmit: { tap(name: string, action: () => void): void } };
}

export const webpack: Bundlers['webpack'] = (options) => {
  const plan = planOf(options);
  return {
    apply(given) {
      const compiler = given as Compiler;
      const use = { loader: join(HERE, 'webpack-loader.cjs'), options: plan };
      compiler.options.module.rules.push({ test: CHANGED, enforce: 'pre', use });
      compiler.hooks.afterEmit.tap(NAME, () => writeAddons(plan, compiler.outputPath));
    },
  };
};
