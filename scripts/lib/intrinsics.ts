/** Parsing <immintrin.h> is most of the time of a unit that includes it. Precompiled, it gives the same object. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from './process.ts';

const INCLUDE = '#include <immintrin.h>';

/** A smaller build has too few such units to repay the header. */
const FEWEST_UNITS = 40;

export interface Intrinsics {
  /** More flags for the unit at `path`, whose sources are `texts`. */
  flagsFor(path: string, texts: readonly string[], flags: readonly string[]): Promise<string[]>;
  remove(): void;
}

/** Kept for one run only, since Clang refuses a precompiled header once its own headers have been installed again. */
export function precompiledIntrinsics(program: string, units: number): Intrinsics {
  const folders: string[] = [];
  const made = new Map<string, Promise<string[]>>();

  async function precompile(flags: readonly string[]): Promise<string[]> {
    const folder = mkdtempSync(join(tmpdir(), 'curvelanes-'));
    const header = join(folder, 'intrinsics.h');
    folders.push(folder);
    writeFileSync(header, `${INCLUDE}\n`);
    // Clang and GCC both look for this name beside the header.
    await run(program, [...flags, '-x', 'c-header', '-c', header, '-o', `${header}.gch`]);
    return ['-include', header];
  }

  return {
    async flagsFor(path, texts, flags) {
      const includesIt =
        path.endsWith('.c') && flags.includes('-mavx2') && texts.some((text) => text.includes(INCLUDE));
      // A precompiled header must be the first that a flag includes.
      if (!includesIt || units < FEWEST_UNITS || flags.includes('-include')) return [];
      const key = flags.join(' ');
      if (!made.has(key)) made.set(key, precompile(flags));
      return made.get(key) ?? [];
    },
    remove() {
      for (const folder of folders) rmSync(folder, { recursive: true, force: true });
    },
  };
}
