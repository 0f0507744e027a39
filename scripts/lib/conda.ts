/** Installs pinned packages from conda-forge into a folder of .toolchain. */
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { probe, run } from './process.ts';
import { TOOLCHAIN } from './tools.ts';

/** Returns the folder. It does nothing if the packages are there. */
export async function fromConda(name: string, packages: readonly string[]): Promise<string> {
  const folder = join(TOOLCHAIN, name);
  const receipt = `${folder}.installed`;
  // Conda writes absolute paths into what it installs, so a moved checkout needs a new copy.
  const wanted = `${folder}\n${packages.join(' ')}\n`;
  if (existsSync(folder) && existsSync(receipt) && readFileSync(receipt, 'utf8') === wanted) return folder;
  const installer = ['micromamba', 'mamba', 'conda'].find((program) => probe(program, '--version'));
  if (!installer)
    throw new Error(
      `Install micromamba, mamba or conda, and run this again. It will fetch from conda-forge: ${packages.join(' ')}`,
    );
  console.log(`Installing ${packages.join(' ')} into .toolchain/${name}`);
  rmSync(folder, { recursive: true, force: true });
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  await run(installer, ['create', '--yes', '--quiet', '--prefix', folder, ...channel, ...packages]);
  writeFileSync(receipt, wanted);
  return folder;
}
