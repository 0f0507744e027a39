/** The programs that only these tests need. Each is installed into .toolchain on first use. */
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { fromConda } from '../../scripts/lib/conda.ts';
import { run } from '../../scripts/lib/process.ts';
import { fetchedOnce } from '../../scripts/lib/tools.ts';

const FROM_NPM = [
  '@arethetypeswrong/cli@0.18.5',
  'jest@30.5.2',
  'jest-environment-jsdom@30.5.2',
  'publint@0.3.25',
  'vite@8.4.2',
  'webpack@5.113.0',
  'workerd@1.20261117.1',
];

const FROM_CONDA = { node: 'nodejs=26.10.0', bun: 'bun=1.3.11', deno: 'deno=2.8.0' };

/** The node_modules that has them. */
export async function npmTools(): Promise<string> {
  const name = `platforms-${createHash('sha256').update(FROM_NPM.join()).digest('hex').slice(0, 8)}`;
  const folder = await fetchedOnce(name, async (empty) => {
    await run('npm', ['install', '--prefix', empty, '--ignore-scripts', '--no-audit', '--no-fund', ...FROM_NPM]);
    return empty;
  });
  return join(folder, 'node_modules');
}

export const npmTool = async (name: string): Promise<string> => join(await npmTools(), '.bin', name);

export const runtime = async (name: keyof typeof FROM_CONDA): Promise<string> =>
  join(await fromConda(name, [FROM_CONDA[name]]), 'bin', name);

export async function installTools(): Promise<void> {
  await npmTools();
  for (const name of Object.keys(FROM_CONDA)) await runtime(name);
}
