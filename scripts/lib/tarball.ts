/** The release's tarball: where it is, and how a folder with dist/ in it becomes one. */
import { cpSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { fromConda } from './conda.ts';
import { fromRoot } from './paths.ts';
import { run } from './process.ts';

// The repository's scripts would build on a user's machine, and its other imports name sources that are not shipped.
const { scripts, devDependencies, imports, ...manifest } = JSON.parse(readFileSync(fromRoot('package.json'), 'utf8'));

export const TARBALL: string = fromRoot('build', 'release', `${manifest.name}-${manifest.version}.tgz`);
export const MOST_TARBALL_BYTES = 17_000_000;

export async function pack(folder: string): Promise<void> {
  const shipped = { '#texts': imports['#texts'] };
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify({ ...manifest, imports: shipped }, null, 2)}\n`);
  for (const name of ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', 'SECURITY.md', 'LICENSE', 'docs'])
    cpSync(fromRoot(name), join(folder, name), { recursive: true });
  await run('npm', ['pack', '--silent', '--pack-destination', dirname(TARBALL), folder]);
  // The same tar, in the same format, by a compressor that searches harder.
  const tar = TARBALL.replace(/tgz$/, 'tar');
  writeFileSync(tar, gunzipSync(readFileSync(TARBALL)));
  await run(join(await fromConda('deflate', ['libdeflate=1.26']), 'bin', 'libdeflate-gzip'), ['-12', tar]);
  renameSync(`${tar}.gz`, TARBALL);
}
