import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { fromRoot, root } from '../../scripts/lib/paths.ts';

export const REGISTER = ['--import', 'curvelanes/register'];
export const KERNEL_CALLS = fromRoot('test', 'noble', 'kernel-calls.cjs');

/** Parses what a Node prints. It must print nothing else. */
export async function runNode(args: string[], { node = process.execPath, cwd = root, env = {} } = {}) {
  const { stdout, stderr } = await promisify(execFile)(node, args, {
    cwd,
    timeout: 120_000,
    env: { ...process.env, ...env },
  });
  if (stderr) throw new Error(stderr);
  return JSON.parse(stdout);
}
