/** npm run bench:docs -- [files]: keeps the figures of those runs, and writes the pages again. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { pages } from './pages.ts';
import { keep } from './results.ts';

for (const path of process.argv.slice(2)) keep(path);
for (const [path, text] of pages()) {
  mkdirSync(dirname(fromRoot(path)), { recursive: true });
  writeFileSync(fromRoot(path), text);
}
