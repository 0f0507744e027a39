/** Parsing <immintrin.h> is most of the time of a unit that includes it. Precompiled, it gives the same object. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from './process.ts';

const INCLUDE = '#include <immintrin.h>';

/** A smaller build has too few such units to repay the header. */
const FEWEST_UNITS = 40;

/** The headers last for one run only, since Clang refuses one once its own headers have been installed again. */
export function precompiledIntrinsics(program: string, units: number) {
  const folder = units >= FEWEST_UNITS && mkdtempSync(join(tmpdir(), 'curvelanes-'));
  const made = new Map<string, Promise<string[]>>();

  async function precompile(header: string, flags: readonly string[]): Promise<string[]> {
    writeFileSync(header, `${INCLUDE}\n`);
    // Clang and GCC both look for this name beside the header.
    await run(program, [...flags, '-x', 'c-header', '-c', header, '-o', `${header}.gch`]);
    return ['-include', header];
  }

  /** Gives more flags for the unit at `path`, whose sources are `texts`. */
  async function flagsFor(path: string, texts: readonly string[], flags: readonly string[]): Promise<string[]> {
    const includesIt = path.endsWith('.c') && flags.includes('-mavx2') && texts.some((text) => text.includes(INCLUDE));
    // A precompiled header must be the first that a flag includes.
    if (!folder || !includesIt || flags.includes('-include')) return [];
    const key = flags.join(' ');
    if (!made.has(key)) made.set(key, precompile(join(folder, `intrinsics-${made.size}.h`), flags));
    return made.get(key) ?? [];
  }

  return { flagsFor, remove: () => folder && rmSync(folder, { recursive: true, force: true }) };
}
