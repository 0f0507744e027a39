/** Builds the page as a flat folder of static files that refer to each other by relative paths only. */
import { copyFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { fromRoot, root } from '../../scripts/lib/paths.ts';
import { type Folders, generatedModules, wasmModules } from './modules.ts';

const source = (path: string): string => fromRoot('bench', 'page', path);

/** Replaces `folder`. */
export async function buildPage(folder: string, folders: Folders = {}): Promise<void> {
  for (const checkout of [root, folders.other ?? root])
    if (!existsSync(join(checkout, 'dist', 'browser')))
      throw new Error(`${checkout} is not built; run there: npm run build`);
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
      ...(folders.other && { against: source('worker/against.ts') }),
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
    plugins: [generatedModules(folders), wasmModules],
    logLevel: 'error',
  });
  copyFileSync(fromRoot('dist', 'pool-worker.js'), join(folder, 'pool-worker.js'));
}
