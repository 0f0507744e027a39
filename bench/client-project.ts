/** A project with noble's clients and this package installed, and the programs of bench/programs/ in it. */
import { cpSync, mkdirSync, mkdtempSync, readdirSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { modulesOf } from '../scripts/lib/npm-tools.ts';
import { fromRoot, root } from '../scripts/lib/paths.ts';

/** The caller removes it. */
export async function clientProject(): Promise<string> {
  const [project, clients] = [mkdtempSync(join(tmpdir(), 'curvelanes-clients-')), await modulesOf('clients')];
  cpSync(fromRoot('bench', 'programs'), project, { recursive: true });
  mkdirSync(join(project, 'node_modules'));
  for (const name of readdirSync(clients)) symlinkSync(join(clients, name), join(project, 'node_modules', name));
  symlinkSync(root, join(project, 'node_modules', 'curvelanes'));
  return project;
}
