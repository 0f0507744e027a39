/** Installs the release's tarball in a new project, away from this one's node_modules. */
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { run } from '../../scripts/lib/process.ts';
import { TARBALL } from '../../scripts/lib/tarball.ts';

export default async function setup({ provide }) {
  if (!existsSync(TARBALL)) throw new Error('There is no tarball; run: npm run release');
  const scratch = mkdtempSync(join(tmpdir(), 'curvelanes-platforms-'));
  const project = join(scratch, 'my projéct');
  cpSync(fromRoot('test', 'platforms', 'exercise.cjs'), join(project, 'exercise.cjs'));
  writeFileSync(join(project, 'package.json'), '{ "name": "user", "private": true }');
  // On Windows npm is a batch file, which needs a shell. The script behind it needs none.
  const npm = join(dirname(process.execPath), 'node_modules', 'npm', 'bin', 'npm-cli.js');
  const [program, ...script] = process.platform === 'win32' ? [process.execPath, npm] : ['npm'];
  await run(program, [...script, 'install', '--prefix', project, '--no-audit', '--no-fund', TARBALL]);
  provide('project', project);
  return () => rmSync(scratch, { recursive: true });
}
