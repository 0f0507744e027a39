/** Installs the pinned tools into .toolchain with micromamba, or says what to install. */
import { fromConda } from './lib/conda.ts';
import { PINNED } from './lib/tools.ts';

try {
  for (const [name, packages] of Object.entries(PINNED)) await fromConda(name, packages);
  console.log('The pinned tools are installed.');
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  console.error(
    'These tools rebuild the wasm and run the wider checks. Using and testing the library needs none of them.',
  );
  process.exitCode = 1;
}
