/** Reads known answers. test/vectors/README.md describes the files. */
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fromRoot, root } from '../../scripts/lib/paths.ts';

const read = (path: string) => JSON.parse(readFileSync(path, 'utf8')).vectors;

const multiples = read(fromRoot('test', 'vectors', 'scalarmult.json'));

export const multiplesOn = (id: string) => multiples.find(({ curve }) => curve === id);

/** A standard's vectors, which live outside the repository; undefined if they are absent and may be. */
export function conformanceVectors(name: string) {
  const path = resolve(root, process.env.CURVELANES_VECTORS || '../shared/vectors', `${name}.json`);
  if (existsSync(path)) return read(path);
  if (process.env.CI === 'true') throw new Error(`${path} is missing; set CURVELANES_VECTORS to its folder`);
  return undefined;
}
