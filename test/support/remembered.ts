/** Keeps the reference's slow answers in build/, so that each is computed once and not once for each kernel. */
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from '../../scripts/lib/paths.ts';

const digestOf = (parts: (string | Buffer)[]) =>
  parts
    .reduce((hash, part) => hash.update(part), createHash('sha256'))
    .digest('hex')
    .slice(0, 16);

const SUPPORT = fromRoot('test', 'support');

const sources = readdirSync(SUPPORT, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.ts'))
  .sort()
  .map((name) => readFileSync(join(SUPPORT, name)));

/** Any change to the code that computes the answers starts a new folder. */
const folder = fromRoot('build', 'reference', digestOf(sources));

function load(path: string): Map<string, string> {
  mkdirSync(folder, { recursive: true });
  // Another process may be halfway through the last line.
  const lines = existsSync(path) ? readFileSync(path, 'latin1').split('\n').slice(0, -1) : [];
  return new Map(lines.map((line) => line.split('=') as [string, string]));
}

const show = (numbers: bigint[]) => numbers.map((number) => number.toString(16)).join();

/** `scope` must name all that `compute` depends on besides its arguments. No result may be negative. */
export function remembered(scope: string, compute: (...given: bigint[]) => bigint[]) {
  const path = join(folder, digestOf([scope]));
  let known: Map<string, string> | undefined;
  return (...given: bigint[]): bigint[] => {
    known ??= load(path);
    const key = show(given);
    if (!known.has(key)) {
      known.set(key, show(compute(...given)));
      appendFileSync(path, `${key}=${known.get(key)}\n`);
    }
    return (known.get(key).match(/\w+/g) ?? []).map((digits) => BigInt(`0x${digits}`));
  };
}
