/** Runs requests on ARM under qemu, with plugin.c watching. */
import { join } from 'node:path';
import { releaseCompiler } from '../../scripts/lib/addon.ts';
import type { Backend } from '../native/backends.ts';
import { checksFolder, compileTests, drive, type Subject } from '../native/driver.ts';
import { execute } from '../native/execute.ts';
import type { Request } from '../native/request.ts';
import { ARM, type ArmTarget, armDriver } from './machines.ts';

export interface Watched {
  readonly trace: string;
  readonly instructions: number;
  /** The address and the length of each sampled block, in turn. */
  readonly sampled: readonly number[];
}

export async function tracerOf(name: string, target: ArmTarget, subject: Subject, options = '') {
  const plugin = join(checksFolder(), `plugin-${name}-${target}.so`);
  const objects = await compileTests(releaseCompiler('gcc'), subject.generated, ['emulated/plugin.c']);
  await execute(['gcc', '-shared', ...objects, '-o', plugin]);
  const driver = await armDriver(name, target, ['emulated/marked.c'], subject);
  const command = [ARM[target].qemu, '-plugin', plugin + options, driver];
  const trace = async (backend: Backend, requests: Request[]) =>
    (await drive<Watched>(command, backend, requests)).answers;
  return { driver, trace };
}
