/** One core's share of the generator's work: a target, its options as JSON, and then each family's module name and file. */
import { renameSync, writeFileSync } from 'node:fs';
import { serialize } from 'node:v8';
import type { Target } from '../native/generator/engines.ts';
import { families, wasmModulesOf } from '../native/generator/families.ts';
import { generateFamily } from '../native/generator/generate.ts';

const [target, options, ...share] = process.argv.slice(2);

for (let i = 0; i < share.length; i += 2) {
  const [name, path] = share.slice(i);
  const [family] = families.flatMap(wasmModulesOf).filter(({ module }) => module === name);
  const output = generateFamily(target as Target, family, JSON.parse(options));
  writeFileSync(`${path}.${process.pid}`, serialize(output));
  renameSync(`${path}.${process.pid}`, path);
}
