/** npm run bench:docs -- [files]: keeps the figures of those runs, and writes the pages again. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { pages } from './pages.ts';
import { keep } from './results.ts';

for (const path of process.argv.slice(2)) keep(path);
const made = pages();
// An appendix goes when its record does.
if (made.size > 0) rmSync(fromRoot('docs', 'figures'), { recursive: true, force: true });
for (const [path, text] of made) {
  mkdirSync(dirname(fromRoot(path)), { recursive: true });
  writeFileSync(fromRoot(path), text);
}
