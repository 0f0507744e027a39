/** Reads known answers. test/vectors/README.md describes the files. */
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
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

/**
 * A standard's vectors, which live outside the repository. They are undefined only if no folder was named and the usual
 * one is not there. A folder that lacks the file is an error.
 */
export function conformanceVectors(name: string, checkout = root) {
  const named = process.env.CURVELANES_VECTORS;
  const folder = resolve(checkout, named || '../shared/vectors');
  if (!named && !existsSync(folder)) return undefined;
  const path = join(folder, `${name}.json`);
  if (!existsSync(path)) throw new Error(`${path} is missing; test/vectors/README.md says where it comes from`);
  return read(path);
}
