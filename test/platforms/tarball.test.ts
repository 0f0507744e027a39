/** What the tarball holds. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { npmTool } from '../../scripts/lib/npm-tools.ts';
import { ADDON_NAME, fromRoot } from '../../scripts/lib/paths.ts';
import { PLATFORM_NAMES } from '../../scripts/lib/platforms.ts';
import { MOST_TARBALL_BYTES, TARBALL } from '../../scripts/lib/tarball.ts';
import { pinnedTool } from '../../scripts/lib/tools.ts';
import { ADAPTER_ENTRIES } from '../support/adapters.ts';
import { table } from '../support/table.ts';
import { installed, outputOf } from './programs.ts';

const addons = join(installed, 'dist', 'addon');

test('it is within its size', () => {
  expect(statSync(TARBALL).size).toBeLessThanOrEqual(MOST_TARBALL_BYTES);
});

test('installing it runs nothing and fetches nothing', () => {
  const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
  expect(Object.keys(manifest).filter((key) => /scripts|dependencies|gyp/i.test(key))).toEqual([]);
  expect(readdirSync(installed).sort()).toEqual([
    'CHANGELOG.md',
    'CONTRIBUTING.md',
    'LICENSE',
    'README.md',
    'SECURITY.md',
    'dist',
    'docs',
    'package.json',
  ]);
});

test('it has an addon for each platform', () => {
  expect(readdirSync(addons).sort()).toEqual(PLATFORM_NAMES.map((name) => `${name}.node`).sort());
});

test('its addon for this machine is the one in dist/, which the benchmarks run', () => {
  const [released, built] = [addons, fromRoot('dist', 'addon')].map((folder) => readFileSync(join(folder, ADDON_NAME)));
  expect(released.equals(built), 'run npm run build, for the same curves as the release').toBe(true);
});

test.each([
  ['darwin-x64', 'X86_64'],
  ['darwin-arm64', 'ARM64'],
])('%s, which cannot be run here, is a bundle with the entry point of an addon', (name, cpu) => {
  const options = ['--macho', '--private-headers', '--exports-trie'];
  const listing = outputOf([pinnedTool('em', 'llvm-objdump'), ...options, join(addons, `${name}.node`)]);
  expect(listing).toMatch(new RegExp(`${cpu} .* BUNDLE`));
  expect(listing).toContain('_napi_register_module_v1');
  expect(listing.includes('LC_CODE_SIGNATURE')).toBe(cpu === 'ARM64');
});

test('publint finds nothing', async () => {
  expect(outputOf([await npmTool('publint'), 'run', '--strict', '--level', 'warning', TARBALL])).toContain('All good');
});

test('attw finds nothing, in an entry of each kind', async () => {
  const entries = [
    ...new Map(table.map(({ row, entry }) => [row.status, entry])).values(),
    'curvelanes/all',
    'curvelanes/custom',
    ...[
      'group/ristretto255',
      'oprf',
      'pool',
      'stream',
      'register',
      'register/verify',
      'register/crypto',
      'bundlers',
    ].map((path) => `curvelanes/${path}`),
    ...ADAPTER_ENTRIES,
  ];
  const more = ['--include-entrypoints', ...entries.map((entry) => entry.replace('curvelanes', '.'))];
  // The worker is a script to host, which nothing imports.
  const less = ['--exclude-entrypoints', './pool/worker.js'];
  expect(outputOf([await npmTool('attw'), TARBALL, '--no-definitely-typed', ...more, ...less])).toContain(
    'No problems found',
  );
});
