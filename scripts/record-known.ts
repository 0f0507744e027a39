/**
 * Writes ts/accelerate/known/, for the packages that are named or else for all. To add a release, read what has changed
 * in the code that each splice skips, add it to the package's `releases`, run this, and then run `npm run test:suite -- noble`.
 */
import { writeFileSync } from 'node:fs';
import { aliasOf } from '../ts/accelerate/package.ts';
import { PACKAGES } from '../ts/accelerate/packages/index.ts';
import { lessonsOf } from './lib/known-code.ts';
import { modulesOf } from './lib/npm-tools.ts';
import { fromRoot } from './lib/paths.ts';

const names = process.argv.slice(2);
for (const described of PACKAGES.filter(({ name }) => names.length === 0 || names.includes(name))) {
  const lessons = lessonsOf(described, await modulesOf('noble'));
  const path = fromRoot('ts', 'accelerate', 'known', `${aliasOf(described)}.json`);
  writeFileSync(path, `${JSON.stringify(lessons, null, 2)}\n`);
}
