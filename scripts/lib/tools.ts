/** The pinned tools, and where to find a C compiler. A change of version here is a security change: see docs/security.md. */
import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from './paths.ts';
import { probe } from './process.ts';

/** conda-forge packages, by their folder under .toolchain. The first gives Clang for the addon too. */
export const PINNED = {
  em: ['emscripten=4.0.9', 'clang=21.1.8', 'lld=21.1.8', 'binaryen=117'],
  checks: ['clang-format=21.1.8', 'wabt=1.0.40', 'simde=0.8.2'],
  workflows: ['actionlint=1.7.12'],
} as const;

/** By its real path, so that checkouts that link to one toolchain can share compiled objects too. */
export const TOOLCHAIN: string = existsSync(fromRoot('.toolchain'))
  ? realpathSync(fromRoot('.toolchain'))
  : fromRoot('.toolchain');

export const toolPath = (folder: keyof typeof PINNED, program: string): string =>
  join(TOOLCHAIN, folder, 'bin', program);

export function pinnedTool(folder: keyof typeof PINNED, program: string): string {
  const path = toolPath(folder, program);
  if (!existsSync(path)) throw new Error(`${program} is not installed; run: npm run toolchain`);
  return path;
}

/**
 * Gives the folder `name` of .toolchain. If it is not there, `fetch` is given an empty folder, and returns one inside it to
 * keep. Another process may be doing the same.
 */
export async function fetchedOnce(name: string, fetch: (folder: string) => Promise<string>): Promise<string> {
  const folder = join(TOOLCHAIN, name);
  if (existsSync(folder)) return folder;
  mkdirSync(TOOLCHAIN, { recursive: true });
  const partial = mkdtempSync(`${folder}.`);
  try {
    const fetched = await fetch(partial);
    if (!existsSync(folder)) renameSync(fetched, folder);
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
  return folder;
}

/** Gives CC if it is set, and otherwise the pinned Clang, any Clang, or the system's compiler. */
export function findCompiler(): string | undefined {
  const candidates = process.env.CC ? [process.env.CC] : [toolPath('em', 'clang'), 'clang', 'cc', 'gcc'];
  return candidates.find((candidate) => probe(candidate, '--version') !== undefined);
}
