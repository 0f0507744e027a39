/** Each bundler's minified bundle for browsers, told only its entry and its format. A warning is a failure. */
import { mkdtempSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { expect } from 'vitest';
import { loadTool } from '../../scripts/lib/npm-tools.ts';

export const BUNDLERS: Record<string, (entry: string, format: 'esm' | 'iife') => Promise<string>> = {
  async esbuild(entry, format) {
    const { outputFiles, warnings } = await build({
      entryPoints: [entry],
      bundle: true,
      minify: true,
      format,
      write: false,
    });
    expect(warnings).toEqual([]);
    return outputFiles[0].text;
  },

  async Vite(input, format) {
    const warnings = [];
    const rolldownOptions = {
      input,
      output: { format },
      checks: { pluginTimings: false },
      onwarn: (warning) => warnings.push(warning),
    };
    const options = {
      root: dirname(input),
      configFile: false,
      logLevel: 'error',
      build: { write: false, rolldownOptions },
    };
    const { output } = await (await loadTool('vite')).build(options);
    expect(warnings).toEqual([]);
    return output[0].code;
  },

  async webpack(entry, format) {
    const path = mkdtempSync(join(dirname(entry), 'webpack-'));
    const module = format === 'esm';
    // Its advice on size is about the four curves together.
    const options = {
      mode: 'production',
      context: dirname(entry),
      entry,
      output: { path, module, filename: 'bundle.js' },
      performance: false,
    };
    const { compilation } = await promisify(await loadTool('webpack'))({
      ...options,
      experiments: { outputModule: module },
    });
    expect([...compilation.errors, ...compilation.warnings]).toEqual([]);
    return readFileSync(join(path, 'bundle.js'), 'utf8');
  },
};
