/** Installs the release's tarball in a new project, away from this one's node_modules. */
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { run } from '../../scripts/lib/process.ts';
import { TARBALL } from '../../scripts/lib/tarball.ts';
import { installTools } from './tools.ts';

export default async function setup({ provide }) {
  if (!existsSync(TARBALL)) throw new Error('There is no tarball; run: npm run release');
  await installTools();
  const scratch = mkdtempSync(join(tmpdir(), 'curvelanes-platforms-'));
  const project = join(scratch, 'my projéct');
  cpSync(fromRoot('test', 'platforms', 'exercise.cjs'), join(project, 'exercise.cjs'));
  writeFileSync(join(project, 'package.json'), '{ "name": "user", "private": true }');
  await run('npm', ['install', '--prefix', project, '--no-audit', '--no-fund', TARBALL]);
  provide('project', project);
  return () => rmSync(scratch, { recursive: true });
}
