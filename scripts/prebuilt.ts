/** Rebuilds wasm/prebuilt from the sources. With --check, only compares. */
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { families } from '../native/generator/curves.ts';
import { fromRoot } from './lib/paths.ts';
import { buildWasmEach } from './lib/wasm.ts';

const { values } = parseArgs({ options: { check: { type: 'boolean' } } });

const modules = await buildWasmEach(families);

for (const [index, family] of families.entries()) {
  const built = modules[index];
  const name = `wasm/prebuilt/${family.name}.wasm`;
  const same = existsSync(fromRoot(name)) && readFileSync(built).equals(readFileSync(fromRoot(name)));
  if (same) {
    console.log(`${name} is what the sources build`);
  } else if (values.check) {
    console.error(`${name} is not what the sources build; run: npm run prebuilt`);
    process.exitCode = 1;
  } else {
    copyFileSync(built, fromRoot(name));
    console.log(`${name} is refreshed`);
  }
}
