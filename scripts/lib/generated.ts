/** The generator's output, kept under a hash of its code. What is missing is made by one process on each core. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import { build } from 'esbuild';
import type { Options } from '../../native/generator/built-engines.ts';
import type { Target } from '../../native/generator/engines.ts';
import type { Family } from '../../native/generator/family.ts';
import { generateCommon } from '../../native/generator/generate.ts';
import { merge, type Output } from '../../native/generator/output.ts';
import { fromRoot } from './paths.ts';
import { run } from './process.ts';

const CACHE = fromRoot('build', 'families');

/** A change to the generator's output, for a copy of the package that tests or benchmarks build. */
export interface Amendment {
  readonly name: string;
  apply(output: Output, target: Target, families: readonly Family[]): void;
}

export interface BuildOptions extends Options {
  readonly amendment?: Amendment;
}

/**
 * Gives the path of the generator as a bundle, in the folder that keeps its output. A bundle holds all that the output
 * depends on, and runs faster than the sources do under tsx or Vitest.
 */
async function bundle(): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: fromRoot(),
    entryPoints: ['scripts/generate.ts'],
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
  });
  const code = outputFiles[0].text;
  const version = createHash('sha256').update(code).digest('hex').slice(0, 20);
  mkdirSync(join(CACHE, version), { recursive: true });
  for (const old of readdirSync(CACHE)) if (old !== version) rmSync(join(CACHE, old), { recursive: true, force: true });
  const script = join(CACHE, version, 'generate.mjs');
  // Another process may be running it.
  writeFileSync(`${script}.${process.pid}`, code);
  renameSync(`${script}.${process.pid}`, script);
  return script;
}

let generator: Promise<string> | undefined;

/** Fills the cache for these families, and returns their files. */
export async function prepareFamilies(
  target: Target,
  families: readonly Family[],
  { amendment: _, ...options }: BuildOptions = {},
): Promise<string[]> {
  generator ??= bundle();
  const script = await generator;
  const pathOf = ({ module }: Family) => join(script, '..', [module, target, ...Object.keys(options)].join('.'));
  const missing = families.filter((family) => !existsSync(pathOf(family)));
  const cores = Math.min(availableParallelism(), missing.length);
  const shares = Array.from({ length: cores }, (_, core) =>
    missing.filter((_family, i) => i % cores === core).flatMap((family) => [family.module, pathOf(family)]),
  );
  await Promise.all(shares.map((share) => run(process.execPath, [script, target, JSON.stringify(options), ...share])));
  return families.map(pathOf);
}

export async function generated(
  target: Target,
  families: readonly Family[],
  options: BuildOptions = {},
): Promise<Output> {
  const paths = await prepareFamilies(target, families, options);
  const parts = paths.map((path): Output => deserialize(readFileSync(path)));
  const output = merge([generateCommon(target, families), ...parts]);
  options.amendment?.apply(output, target, families);
  return output;
}
