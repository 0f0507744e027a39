/** Builds the page as a flat folder of static files that refer to each other by relative paths only. */
import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { fromRoot, root } from '../../scripts/lib/paths.ts';
import { generatedModules, wasmModules } from './modules.ts';

const source = (path: string): string => fromRoot('bench', 'page', path);

/** Replaces `folder`. `rustFolder` is what `buildRust` gives; without it, the page says that those peers were not built. */
export async function buildPage(folder: string, rustFolder?: string): Promise<void> {
  if (!existsSync(fromRoot('dist', 'browser'))) throw new Error('The package is not built; run: npm run build');
  rmSync(folder, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: {
      index: source('site/index.html'),
      icon: source('site/icon.svg'),
      style: source('site/styles/index.css'),
      app: source('site/app.ts'),
      chart: source('site/chart.ts'),
      worker: source('worker/main.ts'),
    },
    outdir: folder,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    loader: { '.html': 'copy', '.svg': 'copy' },
    // benchmark.js looks for its globals on `window` or `global`, and a worker has neither.
    define: { global: 'globalThis' },
    // libsodium.js requires this only under Node.
    external: ['crypto'],
    plugins: [generatedModules(rustFolder), wasmModules],
    logLevel: 'error',
  });
  copyFileSync(fromRoot('dist', 'pool-worker.js'), join(folder, 'pool-worker.js'));
}
