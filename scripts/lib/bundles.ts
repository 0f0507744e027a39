/** The bundles that hold the package's code, and how they import one another. */
import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Plugin } from 'esbuild';
import { PROTOCOLS } from '../../native/abi/protocols.ts';
import { tableText } from './entry-tables.ts';
import { bundleOf, CORE, GROUPS_BUNDLE, specifier } from './module-text.ts';
import { fromRoot, root } from './paths.ts';

const sourceAt = (...path: string[]): string => relative(root, join(...path)).replaceAll('\\', '/');

/** noble's are apart from curve/, whose pattern would also export them without their .js. */
const pathOfEntry = (source: string): string =>
  source.replace('ts/entries/', 'curve/').replace('curve/compat/noble/', 'noble/').replace(/ts$/, 'js');

/** The source of each fixed entry point, by its path in a flavour. */
export const FIXED_ENTRIES = new Map(
  readdirSync(fromRoot('ts', 'entries'), { recursive: true, encoding: 'utf8' })
    .filter((name) => /(?<!\.d)\.ts$/.test(name))
    .map((name) => sourceAt(root, 'ts', 'entries', name))
    .map((source) => [pathOfEntry(source), source]),
);

const callsIn = (bundle: string): string[] =>
  PROTOCOLS.filter((each) => each.entry !== 'member' && bundleOf(each) === bundle).map(
    ({ name }) => `ts/scheme/${name}/calls.ts`,
  );

/** The sources of each bundle, by its path in a flavour. A bundle exports all that its sources do. */
export const BUNDLES = new Map([
  [CORE, ['ts/core.ts', ...callsIn(CORE)]],
  [GROUPS_BUNDLE, callsIn(GROUPS_BUNDLE)],
  ['curvelanes-noble.js', ['ts/compat/noble/index.ts']],
  ...Array.from(FIXED_ENTRIES, ([path, source]): [string, string[]] => [path, [source]]),
]);

const HOMES = new Map(Array.from(BUNDLES).flatMap(([path, sources]) => sources.map((source) => [source, path])));

/**
 * Makes the bundle at `path` import another bundle's source, and not copy it. Above all there must be one core, since it
 * holds the classes of errors and of prepared keys. A table is copied, because Node is slow to load one more module.
 */
export const linking = (path: string): Plugin => ({
  name: 'linking',
  setup({ onLoad, onResolve }) {
    const outside = (other: string) => ({ path: specifier(path, other), external: true, sideEffects: false });
    onResolve({ filter: /^generated\// }, ({ path: name }) => ({ path: name, namespace: 'table' }));
    onResolve({ filter: /^\./, namespace: 'table' }, ({ path: other }) => outside(other));
    onResolve({ filter: /^\./ }, ({ path: name, resolveDir }) => {
      const home = HOMES.get(sourceAt(resolveDir, name)) ?? path;
      return home === path ? undefined : outside(home);
    });
    onLoad({ filter: /./, namespace: 'table' }, ({ path: name }) => ({ contents: tableText(name) }));
  },
});
