/** Each layer uses only the ones below it, as docs/architecture.md lists them. */
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { fromRoot } from '../../scripts/lib/paths.ts';

/** Lowest first. A file belongs to the last folder that holds it. */
const C_LAYERS = [
  ...['base', 'machine', 'field', 'group', 'hash', 'call', 'scheme', 'abi'].map((name) => [`native/${name}`]),
  ['native/addon', 'wasm'],
];
const TS_LAYERS = [['ts'], ['ts/key-files', 'ts/compat']];

type Use = readonly [user: string, used: string];

/** A name with no folder is the generator's output. */
const includesIn = (path: string, text: string): Use[] =>
  Array.from(text.matchAll(/^\s*#\s*include "(.*\/.*)"/gm), ([, name]) => [
    path,
    posix.join(name.startsWith('.') ? posix.dirname(path) : 'native', name),
  ]);

const importsIn = (path: string, text: string): Use[] =>
  Array.from(text.matchAll(/\b(?:from |import[ (])'(\..*?)'/g), ([, name]) => [path, posix.join(path, '..', name)]);

const usesIn = (folders: string[], ending: RegExp, read: typeof importsIn): Use[] =>
  folders
    .flatMap((folder) =>
      readdirSync(fromRoot(folder), { recursive: true }).map((name) => `${folder}/${name}`.replaceAll('\\', '/')),
    )
    .filter((path) => ending.test(path))
    .flatMap((path) => read(path, readFileSync(fromRoot(path), 'utf8')));

function violations(layers: string[][], uses: Use[]): Use[] {
  const folderOf = (path: string) => layers.flat().findLast((folder) => path.startsWith(`${folder}/`));
  const heightOf = (folder: string) => layers.findIndex((layer) => layer.includes(folder));
  return uses.filter((use) => {
    const [user, used] = use.map(folderOf);
    return !user || !used || (user !== used && heightOf(used) >= heightOf(user));
  });
}

test('C includes only its own folder and those below', () => {
  const uses = usesIn(['native', 'wasm'], /\.[ch]$/, includesIn);
  expect(uses.length).toBeGreaterThan(100);
  expect(violations(C_LAYERS, uses)).toEqual([]);
});

test('the core imports neither the adapters nor the key files, and nothing outside ts/', () => {
  const uses = usesIn(['ts'], /\.ts$/, importsIn);
  expect(uses.length).toBeGreaterThan(100);
  expect(violations(TS_LAYERS, uses)).toEqual([]);
});

test.each([
  ['native/field/a.h', '#include "group/table.h"'],
  ['native/field/a.h', '#  include "../group/table.h"'],
  ['native/group/a.h', '#include "call/call.h"'],
  ['native/scheme/a.h', '#include "abi/guard.h"'],
  ['native/unlisted/a.h', '#include "base/compiler.h"'],
  ['wasm/a.c', '#include "addon/background.h"'],
  ['ts/a.ts', "export * from './compat/index.ts';"],
  ['ts/backend/a.ts', "await import('../key-files/pem.ts');"],
  ['ts/compat/a.ts', "import { a } from '../key-files/der.ts';"],
  ['ts/a.ts', "import '../scripts/lib/paths.ts';"],
])('control: %s may not have %s', (path, text) => {
  const [layers, read] = path.endsWith('.ts') ? [TS_LAYERS, importsIn] : [C_LAYERS, includesIn];
  expect(violations(layers, read(path, text))).toHaveLength(1);
});
