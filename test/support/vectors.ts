/** Reads known answers. test/vectors/README.md describes the files. */
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { curves } from '../../native/generator/curves.ts';
import { fromRoot, root } from '../../scripts/lib/paths.ts';
import { fromHex } from './bytes.ts';
import { referenceMultiples } from './multiples.ts';

const read = (path: string) => JSON.parse(readFileSync(path, 'utf8')).vectors;

const multiples = read(fromRoot('test', 'vectors', 'scalarmult.json'));

export const STORED_CURVES: readonly string[] = multiples.map(({ curve }) => curve);

/** PARI/GP's; or the references', for a row that was added since. */
export const multiplesOn = (id: string) =>
  multiples.find(({ curve }) => curve === id) ?? referenceMultiples(curves.find((row) => row.id === id));

const frozen = read(fromRoot('test', 'vectors', 'schemes.json'));

export const hasFrozenVector = ({ id }): boolean => frozen.some(({ curve }) => curve === id);

/** A curve's frozen vector, with each field as bytes. */
export function frozenOn(id: string): Record<string, Uint8Array> {
  const { curve: _, ...fields } = frozen.find(({ curve }) => curve === id);
  return Object.fromEntries(Object.entries<string>(fields).map(([name, text]) => [name, fromHex(text)]));
}

/** A field element of scalarmult.json. */
export const elementOf = (text: string | string[]) => (Array.isArray(text) ? text.map(BigInt) : BigInt(text));

export const affineOf = ([x, y]) => ({ x: elementOf(x), y: elementOf(y) });

/** A standard's vectors, which live outside the repository; undefined if they are absent and may be. */
export function conformanceVectors(name: string) {
  const path = resolve(root, process.env.CURVELANES_VECTORS || '../shared/vectors', `${name}.json`);
  if (existsSync(path)) return read(path);
  if (process.env.CI === 'true') throw new Error(`${path} is missing; set CURVELANES_VECTORS to its folder`);
  return undefined;
}
