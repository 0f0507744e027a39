/** Each layer uses only the ones below it, as docs/architecture.md lists them, and no files use each other in a circle. */
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { fromRoot } from '../../scripts/lib/paths.ts';

/** Lowest first. A file belongs to the longest name that its path starts with. */
const C_LAYERS = [
  ...['base', 'machine', 'field', 'engine', 'hash', 'call', 'group', 'scheme'].map((name) => [`native/${name}/`]),
  ['native/addon/', 'wasm/'],
];
const TS_LAYERS = [
  ['native/abi/'],
  ['native/generator/', 'ts/errors.ts', 'ts/types.ts'],
  ...['bytes.ts', 'runtime/', 'call/', 'group/', 'scheme/', 'curve/', 'core'].map((name) => [`ts/${name}`]),
  ...['hashing/types.ts', 'ristretto/types.ts', 'hashing/', 'ristretto/', 'oprf/'].map((name) => [`ts/scheme/${name}`]),
  ['ts/accelerate/', 'ts/key-files/', 'ts/compat/', 'ts/pool/', 'ts/stream/'],
  ['ts/entries/'],
  ['ts/explain/'],
  ['ts/entries/explain.ts'],
];

type Use = readonly [user: string, used: string];

/** A name with no folder is the generator's output. */
const includesIn = (path: string, text: string): Use[] =>
  Array.from(text.matchAll(/^\s*#\s*include "(.*\/.*)"/gm), ([, name]) => [
    path,
    posix.join(name.startsWith('.') ? posix.dirname(path) : 'native', name),
  ]);

const importsIn = (path: string, text: string): Use[] =>
  Array.from(text.matchAll(/\b(?:from |import[ (])'(\..*?)'/g), ([, name]) => [path, posix.join(path, '..', name)]);

const textOf = (path: string): string => readFileSync(fromRoot(path), 'utf8');

const filesIn = (folders: string[], ending: RegExp): string[] =>
  folders
    .flatMap((folder) =>
      readdirSync(fromRoot(folder), { recursive: true }).map((name) => `${folder}/${name}`.replaceAll('\\', '/')),
    )
    .filter((path) => ending.test(path));

const usesIn = (folders: string[], ending: RegExp, read: typeof importsIn): Use[] =>
  filesIn(folders, ending).flatMap((path) => read(path, textOf(path)));

function violations(layers: string[][], uses: Use[]): Use[] {
  const folderOf = (path: string) =>
    layers
      .flat()
      .filter((folder) => path.startsWith(folder))
      .sort((a, b) => b.length - a.length)[0];
  const heightOf = (folder: string) => layers.findIndex((layer) => layer.includes(folder));
  return uses.filter((use) => {
    const [user, used] = use.map(folderOf);
    return !user || !used || (user !== used && (heightOf(used) >= heightOf(user) || used === 'native/generator/'));
  });
}

test('C includes only its own folder and those below', () => {
  const uses = usesIn(['native', 'wasm'], /\.[ch]$/, includesIn);
  expect(uses.length).toBeGreaterThan(100);
  expect(violations(C_LAYERS, uses)).toEqual([]);
});

test('TypeScript imports only its own folder and those below, and the generator shares only the ABI with ts/', () => {
  const uses = usesIn(['ts', 'native'], /\.ts$/, importsIn);
  expect(uses.length).toBeGreaterThan(100);
  expect(violations(TS_LAYERS, uses)).toEqual([]);
});

const naming = (name: RegExp, paths: string[]): string[] => paths.filter((path) => name.test(textOf(path))).sort();

test('neither the scripts nor the core name SM2 or BIP 340, as the table of protocols does', () => {
  const [table, scripts] = ['native/abi/protocols.ts', filesIn(['scripts'], /\.\w+$/)];
  expect(scripts).toContain('scripts/lib/entries.ts');
  expect(naming(/sm2|schnorr|bip.?340/i, [table, 'ts/core.ts', ...scripts])).toEqual([table]);
});

test("SM2's signatures stand in the five files of the recipe for a protocol", () => {
  // The curve is called sm2 too, so this looks for the names of the scheme, its operations and its types.
  expect(naming(/sm2[a-z_]/i, filesIn(['ts', 'native', 'wasm', 'scripts', 'research'], /\.(ts|[ch])$/))).toEqual([
    'native/abi/operations/signatures.ts',
    'native/abi/protocols.ts',
    'native/scheme/sm2dsa.h',
    'ts/scheme/sm2dsa/calls.ts',
    'ts/scheme/sm2dsa/types.ts',
  ]);
});

/** Gives the files that reach themselves. An import of types counts, since a reader must follow it too. */
function inCircles(uses: Use[]): string[] {
  const usedBy = new Map<string, string[]>();
  for (const [user, used] of uses) usedBy.set(user, [...(usedBy.get(user) ?? []), used]);
  return [...usedBy.keys()].filter((start) => {
    const reached = new Set([start]);
    for (const user of reached) {
      for (const used of usedBy.get(user) ?? []) {
        if (used === start) return true;
        reached.add(used);
      }
    }
    return false;
  });
}

test('no files import or include each other in a circle', () => {
  expect(inCircles(usesIn(['ts', 'native', 'scripts', 'research', 'bench'], /\.ts$/, importsIn))).toEqual([]);
  expect(inCircles(usesIn(['native', 'wasm'], /\.[ch]$/, includesIn))).toEqual([]);
});

test('control: a circle is found, without the files that only lead into it', () => {
  const texts = {
    'a.ts': "import './b.ts';",
    'b.ts': "import type { C } from './c.ts';",
    'c.ts': "export * from './b.ts';",
  };
  expect(inCircles(Object.entries(texts).flatMap(([path, text]) => importsIn(path, text)))).toEqual(['b.ts', 'c.ts']);
});

test.each([
  ['native/field/a.h', '#include "engine/job.h"'],
  ['native/field/a.h', '#  include "../engine/job.h"'],
  ['native/engine/a.h', '#include "call/call.h"'],
  ['native/group/a.h', '#include "scheme/ecdsa.h"'],
  ['native/unlisted/a.h', '#include "base/compiler.h"'],
  ['wasm/a.c', '#include "addon/background.h"'],
  ['ts/core.ts', "export * from './compat/noble/index.ts';"],
  ['ts/runtime/a.ts', "await import('../key-files/pem.ts');"],
  ['ts/group/a.ts', "import { a } from '../scheme/keys.ts';"],
  ['ts/compat/a.ts', "import { a } from '../key-files/der.ts';"],
  ['ts/core.ts', "import '../scripts/lib/paths.ts';"],
  ['ts/core.ts', "import '../native/generator/curves.ts';"],
  ['native/generator/a.ts', "import { a } from '../../ts/bytes.ts';"],
  ['native/abi/a.ts', "import { a } from '../../ts/types.ts';"],
])('control: %s may not have %s', (path, text) => {
  const [layers, read] = path.endsWith('.ts') ? [TS_LAYERS, importsIn] : [C_LAYERS, includesIn];
  expect(violations(layers, read(path, text))).toHaveLength(1);
});
