/** The runtimes that only these tests need. Each is installed into .toolchain on first use. */
import { join } from 'node:path';
import { fromConda } from '../../scripts/lib/conda.ts';
import { modulesOf } from '../../scripts/lib/npm-tools.ts';

const FROM_CONDA = { node: 'nodejs=26.10.0', bun: 'bun=1.3.11', deno: 'deno=2.8.0' };

export const runtime = async (name: keyof typeof FROM_CONDA): Promise<string> =>
  join(await fromConda(name, [FROM_CONDA[name]]), 'bin', name);

/** Vitest runs this before the tests, so that no two of them install one tool at once. */
export async function setup(): Promise<void> {
  for (const name of ['attw', 'jest', 'publint', 'vite', 'webpack', 'workerd']) await modulesOf(name);
  for (const name of Object.keys(FROM_CONDA)) await runtime(name);
}
