import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { root } from '../../scripts/lib/paths.ts';

/** Runs a script in a new Node, which must exit cleanly, and parses the JSON that it prints. `through` is a command that starts it. */
export function inNode(
  script: string,
  { cwd = root, env = {}, type = 'module', flags = [], timeout = 0, through = [] } = {},
) {
  const [program, ...args] = [...through, process.execPath, ...flags, `--input-type=${type}`, '--eval', script];
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    timeout,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}
