/** Installs the pinned tools into .toolchain with micromamba, or says what to install. */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fromRoot } from './lib/paths.ts';
import { probe } from './lib/process.ts';
import { PINNED } from './lib/tools.ts';

const installer = ['micromamba', 'mamba', 'conda'].find((program) => probe(program, '--version'));

for (const [name, packages] of Object.entries(PINNED)) {
  const folder = fromRoot('.toolchain', name);
  const receipt = fromRoot('.toolchain', `${name}.installed`);
  // Conda writes absolute paths into what it installs, so a moved checkout needs a new copy.
  const wanted = `${folder}\n${packages.join(' ')}\n`;
  if (existsSync(folder) && existsSync(receipt) && readFileSync(receipt, 'utf8') === wanted) continue;
  if (!installer) {
    console.error(
      `Install micromamba, mamba or conda, and run this again. It will fetch from conda-forge: ${packages.join(' ')}`,
    );
    console.error(
      'These tools rebuild the wasm and run the wider checks. Using and testing the library needs none of them.',
    );
    process.exit(1);
  }
  console.log(`Installing ${packages.join(' ')} into .toolchain/${name}`);
  rmSync(folder, { recursive: true, force: true });
  const args = [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    folder,
    '--override-channels',
    '--channel',
    'conda-forge',
    ...packages,
  ];
  if (spawnSync(installer, args, { stdio: 'inherit' }).status !== 0) process.exit(1);
  writeFileSync(receipt, wanted);
}
console.log('The pinned tools are installed.');
