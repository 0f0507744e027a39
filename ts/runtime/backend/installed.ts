/**
 * The environment; and the package's own files, where it runs from them and has not been bundled. A backend may open
 * on a full stack, so nothing here uses a regular expression: V8 ends the process if it has no stack to compile one.
 */
import type * as fs from 'node:fs';
import * as modules from 'node:module';

export type Files = Pick<typeof fs, 'closeSync' | 'existsSync' | 'openSync' | 'readFileSync' | 'readSync'>;

export function environment(name: string): string | undefined {
  try {
    return process.env[name] || undefined;
  } catch (error) {
    if (error instanceof RangeError) throw error; // The stack is full.
    return undefined; // Deno, without permission to read it.
  }
}

/** The bundlers' plugins put this before the core, in a bundle that they write addons beside. */
declare const CURVELANES_BUNDLE_URL: string | URL | undefined;

/** A Windows path in a URL starts with a slash before its drive. */
const pathOf = ({ pathname }: URL): string => decodeURIComponent(pathname).slice(pathname[2] === ':' ? 1 : 0);

/** Empty in a bundle of the other module format, which has no name for itself. */
function ownPath(): string {
  try {
    if (typeof CURVELANES_BUNDLE_URL !== 'undefined')
      return pathOf(new URL('curvelanes/node/curvelanes-core.js', CURVELANES_BUNDLE_URL));
    // Node has import.meta.filename from 20.11.
    return import.meta.filename ?? pathOf(new URL(import.meta.url));
  } catch {
    return '';
  }
}

const CORES = ['/node/curvelanes-core.js', '/commonjs/curvelanes-core.js'];

export function installed(): { dist: string; files: Files } {
  const file = ownPath();
  // A bundle lies in someone else's folder, and whatever is beside that must not be run.
  const end = CORES.find((path) => file.replaceAll('\\', '/').endsWith(path));
  if (end === undefined)
    throw new Error('this copy of the library is bundled; curvelanes/bundlers can write addons beside it');
  const dist = file.slice(0, -end.length);
  // An import of node:fs would load Node's streams too. Node has getBuiltinModule from 20.16.
  return { dist, files: process.getBuiltinModule?.('node:fs') ?? modules.createRequire(file)('node:fs') };
}

function readInDist(path: string): Buffer {
  const { dist, files } = installed();
  return files.readFileSync(`${dist}/${path}`);
}

/** Gives the one string in the ES module at `path` under dist/. */
export function readText(path: string): string {
  const source = readInDist(path).toString();
  return JSON.parse(source.slice(source.indexOf('"'), source.lastIndexOf('"') + 1));
}

/**
 * For CommonJS. Jest and Node before 20.19 cannot `require` an ES module, so it is read as a file. A bundle has no such
 * file, but its bundler has followed the `require` in `bundled`.
 */
export function textAt(path: string, bundled: () => { text: string }): string {
  try {
    return readText(path);
  } catch {
    return bundled().text;
  }
}

/** Gives the module at `path` under dist/, which saves decoding its text. A bundle or a traced deploy has no such file. */
export function wasmAt(path: string): Uint8Array | undefined {
  try {
    return readInDist(path);
  } catch {
    return undefined;
  }
}
