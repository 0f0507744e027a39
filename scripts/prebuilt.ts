/** Rebuilds wasm/prebuilt from the sources. With --check, only compares. */
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { families } from '../native/generator/families.ts';
import { fromRoot } from './lib/paths.ts';
import { buildWasmEach } from './lib/wasm.ts';

const { values } = parseArgs({ options: { check: { type: 'boolean' } } });

for (const built of await buildWasmEach(families)) {
  const name = `wasm/prebuilt/${basename(built)}`;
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
