/** Runs Biome, clang-format and actionlint over everything, tests included. With --write, the first two fix what they can. */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot, root } from './lib/paths.ts';
import { pinnedTool } from './lib/tools.ts';

const write = process.argv.includes('--write');

const cFiles = ['native', 'wasm', 'research', 'test', 'bench'].flatMap((folder) =>
  readdirSync(fromRoot(folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.[ch]$/.test(name))
    .map((name) => join(folder, name)),
);
const workflows = readdirSync(fromRoot('.github', 'workflows')).map((name) => join('.github', 'workflows', name));

const commands: [string, string[]][] = [
  [fromRoot('node_modules', '.bin', 'biome'), ['check', '--error-on-warnings', ...(write ? ['--write'] : [])]],
  [pinnedTool('checks', 'clang-format'), [...(write ? ['-i'] : ['--dry-run', '--Werror']), ...cFiles]],
  [pinnedTool('workflows', 'actionlint'), workflows],
];

for (const [program, args] of commands) {
  if (spawnSync(program, args, { cwd: root, stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
