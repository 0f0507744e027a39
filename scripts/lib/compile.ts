/** Compiles the generator's output, keeping each object under a hash of everything that went into it. */
import { createHash, randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Feature, NativeTarget } from '../../native/generator/engines.ts';
import type { Output } from '../../native/generator/output.ts';
import { precompiledIntrinsics } from './intrinsics.ts';
import { fromRoot } from './paths.ts';
import { HOST_TARGET } from './platforms.ts';
import { inParallel, probe, run } from './process.ts';

export interface Compiler {
  readonly program: string;
  /** What it makes code for, if not this machine's CPU. */
  readonly target?: NativeTarget;
  readonly flags: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
  /** Added for units outside the inner loops. */
  readonly coldFlags?: readonly string[];
  /** In place of the usual flags for a feature. */
  readonly featureFlags?: Partial<Record<Feature, readonly string[]>>;
}

/** Signed limbs wrap around, as the generator's bounds assume. */
export const COMMON_FLAGS = [
  '-std=gnu11',
  '-O2',
  '-fwrapv',
  '-Wall',
  '-Wextra',
  '-fvisibility=hidden',
  '-ffunction-sections',
  '-fdata-sections',
];

/** A new compiler's new warning must not stop an install, but it stops CI. */
const strictness = (): string[] => (process.env.CI === 'true' ? ['-Werror'] : []);

const FEATURE_FLAGS: Record<NativeTarget, Partial<Record<Feature, readonly string[]>>> = {
  x64: {
    BMI2: ['-mbmi2'],
    // Otherwise Clang spills vectors to an unaligned stack, and some processes run far slower than others.
    AVX2: ['-mavx2', '-mstackrealign'],
    SHA: ['-msha', '-mssse3'],
    IFMA: ['-mavx512f', '-mavx512vl', '-mavx512dq', '-mavx512ifma'],
  },
  arm64: { SHA: ['-march=armv8-a+crypto'] },
  arm: { NEON: ['-mfpu=neon'] },
};

/** Writes the generated files into `folder`, and returns it. */
export function writeGenerated(folder: string, files: Output['files']): string {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of files) {
    const path = join(folder, name);
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
  }
  return folder;
}

/** Gives a source and every file that it names in quotes, which covers includes through macros too. */
function sourcesOf(path: string, folders: readonly string[], found = new Map<string, string>()): Map<string, string> {
  const text = readFileSync(path, 'utf8');
  found.set(path, text);
  for (const [, name] of text.matchAll(/"([\w/.-]+\.[ch])"/g)) {
    const included = [dirname(path), ...folders].map((folder) => join(folder, name)).find(existsSync);
    if (included && !found.has(included)) sourcesOf(included, folders, found);
  }
  return found;
}

export interface Source {
  readonly path: string;
  readonly features?: readonly Feature[];
  readonly cold?: boolean;
}

export const unitsIn = (folder: string, { units }: Output): Source[] =>
  units.map(({ file, ...unit }) => ({ path: join(folder, file), ...unit }));

/** Emits `compiled` with the number of sources that are done and their total, after each one that was not in the cache. */
export const compiling = new EventEmitter();

const versions = new Map<string, string | undefined>();

/** Returns the objects' paths, in order. `extraInputs` are files that flags, not sources, bring in. */
export function compile(
  compiler: Compiler,
  generated: string,
  sources: readonly Source[],
  extraInputs: readonly string[] = [],
): Promise<string[]> {
  const folders = [generated, fromRoot('native'), fromRoot('wasm')];
  const cache = fromRoot('build', 'objects');
  const version = versions.get(compiler.program) ?? probe(compiler.program, '--version');
  versions.set(compiler.program, version);
  mkdirSync(cache, { recursive: true });
  const intrinsics = precompiledIntrinsics(compiler.program, sources.length);
  let done = 0;
  const objects = inParallel(sources, async ({ path, features = [], cold }) => {
    const featureFlags = features.flatMap(
      (feature) => compiler.featureFlags?.[feature] ?? FEATURE_FLAGS[compiler.target ?? HOST_TARGET][feature] ?? [],
    );
    const flags = [...compiler.flags, ...featureFlags, ...((cold && compiler.coldFlags) || [])];
    const texts = [path, ...extraInputs].flatMap((input) => [...sourcesOf(input, folders).values()]);
    const hash = createHash('sha256')
      .update(JSON.stringify([compiler.program, version, flags, texts]))
      .digest('hex');
    const object = join(cache, `${basename(path)}.${hash.slice(0, 20)}.o`);
    if (!existsSync(object)) {
      const partial = `${object}.${randomUUID()}`;
      const includes = folders.map((folder) => `-I${folder}`);
      const extra = [...strictness(), ...includes, ...(await intrinsics.flagsFor(path, texts, flags))];
      await run(compiler.program, [...flags, ...extra, '-c', path, '-o', partial], compiler.env);
      renameSync(partial, object);
      compiling.emit('compiled', done + 1, sources.length);
    }
    done++;
    return object;
  });
  return objects.finally(intrinsics.remove);
}
