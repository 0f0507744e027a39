/** The generator's output, kept under a hash of its sources. What is missing is made by one process on each core. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { type Family, familyOf } from '../../native/generator/curves.ts';
import type { Target } from '../../native/generator/engines.ts';
import { generateCommon, generateFamily } from '../../native/generator/generate.ts';
import { merge, type Options, type Output } from '../../native/generator/output.ts';
import { fromRoot } from './paths.ts';
import { run } from './process.ts';

const CACHE = fromRoot('build', 'families');

function sourcesHash(): string {
  const hash = createHash('sha256');
  for (const folder of [fromRoot('native', 'generator'), fromRoot('ts')]) {
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
    const wanted = folder.endsWith('ts') ? /(abi|descriptor)\.ts$/ : /\.(ts|json)$/;
    for (const name of names.filter((each) => wanted.test(each))) hash.update(readFileSync(join(folder, name)));
  }
  return hash.digest('hex').slice(0, 20);
}

let version: string | undefined;

function pathOf(target: Target, name: string, options: Options): string {
  version ??= sourcesHash();
  return join(CACHE, version, [name, target, ...Object.keys(options)].join('.'));
}

export function generateInto(target: Target, options: Options, names: readonly string[]): void {
  for (const name of names) {
    const path = pathOf(target, name, options);
    writeFileSync(`${path}.${process.pid}`, serialize(generateFamily(target, familyOf(name), options)));
    renameSync(`${path}.${process.pid}`, path);
  }
}

/** Fills the cache for these families. */
export async function prepareFamilies(
  target: Target,
  families: readonly Family[],
  options: Options = {},
): Promise<void> {
  const missing = families.map(({ name }) => name).filter((name) => !existsSync(pathOf(target, name, options)));
  if (missing.length === 0) return;
  mkdirSync(join(CACHE, version as string), { recursive: true });
  for (const old of readdirSync(CACHE)) if (old !== version) rmSync(join(CACHE, old), { recursive: true, force: true });
  const cores = Math.min(availableParallelism(), missing.length);
  const shares = Array.from({ length: cores }, (_, core) => missing.filter((_name, i) => i % cores === core));
  const helper = [
    createRequire(import.meta.url).resolve('tsx/cli'),
    fromRoot('scripts', 'generate.ts'),
    target,
    JSON.stringify(options),
  ];
  const others = shares.slice(1).map((share) => run(process.execPath, [...helper, ...share]));
  generateInto(target, options, shares[0]);
  await Promise.all(others);
}

export async function generated(target: Target, families: readonly Family[], options: Options = {}): Promise<Output> {
  await prepareFamilies(target, families, options);
  const outputs = families.map(({ name }): Output => deserialize(readFileSync(pathOf(target, name, options))));
  return merge([generateCommon(target, families), ...outputs]);
}
