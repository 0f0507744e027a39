/** The built package, as seen from outside. */
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { afterAll, describe, expect, test } from 'vitest';
import { bundles } from '../../bench/targets.ts';
import { bundle, downloadBytes } from '../../scripts/lib/browser.ts';
import { ADDON_NAME, fromRoot } from '../../scripts/lib/paths.ts';
import { hex } from '../support/bytes.ts';
import { inNode } from '../support/child.ts';
import { addon, canBuildAddon } from '../support/machine.ts';
import { table } from '../support/table.ts';

const unforced = { CURVELANES_BACKEND: '' };
const { id, sample } = table.find((each) => each.id === 'x25519');

test('there is an addon wherever one can be built', () => {
  expect(addon !== undefined).toBe(canBuildAddon());
});

test('there are no runtime dependencies', () => {
  expect(
    Object.keys(JSON.parse(readFileSync(fromRoot('package.json'), 'utf8'))).filter((key) => /dependencies/i.test(key)),
  ).toEqual(['devDependencies']);
});

describe.each([
  ['module', 'await import'],
  ['commonjs', 'require'],
])('as %s', (type, load) => {
  test('each entry exports its names and no others', () => {
    const standard = table.filter(({ row }) => row.status === 'standard').map((each) => each.id);
    const expected = {
      curvelanes: ['CurveError', 'schnorr', ...standard].sort(),
      ...Object.fromEntries(table.map((each) => [each.entry, [each.id]])),
      'curvelanes/secp256k1': ['schnorr', 'secp256k1'],
      'curvelanes/all': ['curves', 'getCurve'],
      'curvelanes/custom': ['weierstrass'],
    };
    const script = `
      const names = {};
      for (const entry of ${JSON.stringify(Object.keys(expected))}) names[entry] = Object.keys(${load}(entry)).sort();
      console.log(JSON.stringify(names));`;
    expect(inNode(script, { type })).toEqual(expected);
  });

  test('the internals cannot be imported', () => {
    const script = `(async () => {
      const reached = [];
      for (const path of ['curvelanes-core', 'family/x25519', '../curvelanes-core', 'dist/node/index.js']) {
        try { ${load}('curvelanes/' + path); reached.push(path); } catch {}
      }
      console.log(JSON.stringify(reached));
    })()`;
    expect(inNode(script, { type })).toEqual([]);
  });

  test('importing opens no backend and adds no global', () => {
    const script = `
      const before = Reflect.ownKeys(globalThis).length;
      const opened = [];
      process.dlopen = () => opened.push('addon');
      WebAssembly.Module = function () { opened.push('wasm'); };
      for (const entry of ['curvelanes', 'curvelanes/all', 'curvelanes/custom']) ${load}(entry);
      console.log(JSON.stringify([opened, Reflect.ownKeys(globalThis).length - before]));`;
    expect(inNode(script, { type, env: unforced })).toEqual([[], 0]);
  });
});

describe('backends', () => {
  const folder = mkdtempSync(join(tmpdir(), 'curvelanes '));
  afterAll(() => rmSync(folder, { recursive: true }));
  for (const name of ['package.json', 'dist/node']) cpSync(fromRoot(name), join(folder, name), { recursive: true });
  mkdirSync(join(folder, 'dist', 'addon'));

  const attempt = (options) =>
    inNode(
      `import { ${id} as curve } from 'curvelanes';
      try {
        const publicKey = Buffer.from(curve.getPublicKey(Buffer.from('${hex(sample().secretKey)}', 'hex'))).toString('hex');
        console.log(JSON.stringify({ publicKey, ...curve.backend() }));
      } catch ({ code }) {
        let verdict;
        try { verdict = curve.verify(new Uint8Array(64), new Uint8Array(0), new Uint8Array(32)); } catch (error) { verdict = error.code; }
        console.log(JSON.stringify({ code, verdict }));
      }`,
      options,
    );
  const unavailable = { code: 'BACKEND_UNAVAILABLE', verdict: 'BACKEND_UNAVAILABLE' };

  test.runIf(addon)('the best kernel is the default', () => {
    expect(attempt({ env: unforced })).toEqual({
      publicKey: hex(sample().publicKey),
      kind: 'native',
      kernel: addon.kernels.at(-1),
    });
  });

  test.each(['missing', 'damaged'])(
    'with the addon %s, wasm runs and says why, unless the addon was demanded',
    (state) => {
      if (state === 'damaged') writeFileSync(join(folder, 'dist', 'addon', ADDON_NAME), 'not a library');
      const fallbackReason = expect.stringContaining(ADDON_NAME);
      expect(attempt({ cwd: folder, env: unforced })).toEqual({
        publicKey: hex(sample().publicKey),
        kind: 'wasm',
        kernel: 'wasm',
        fallbackReason,
      });
      expect(attempt({ cwd: folder, env: { CURVELANES_BACKEND: 'native' } })).toEqual(unavailable);
    },
  );

  test.each(['esm', 'cjs'])('a bundle for Node, as %s, runs on wasm and looks for no addon', (format) => {
    const outfile = join(folder, 'dist', 'app', `bundle.${format === 'esm' ? 'mjs' : 'cjs'}`);
    const stdin = { contents: `export { ${id} } from 'curvelanes';`, resolveDir: fromRoot() };
    buildSync({ stdin, bundle: true, platform: 'node', format, outfile, logLevel: 'error' });
    const script = `
      let looked = false;
      process.dlopen = () => (looked = true);
      const { ${id} } = await import(${JSON.stringify(pathToFileURL(outfile))});
      console.log(JSON.stringify([${id}.backend().kind, looked]));`;
    expect(inNode(script, { env: unforced })).toEqual(['wasm', false]);
  });

  test.each([process.arch === 'x64' ? 'neon' : 'avx2', 'nonsense'])(
    'forcing %s, which cannot run, throws',
    (CURVELANES_BACKEND) => {
      expect(attempt({ env: { CURVELANES_BACKEND } })).toEqual(unavailable);
    },
  );

  test('an engine with no wasm is told so', () => {
    expect(
      attempt({
        env: { CURVELANES_BACKEND: 'wasm' },
        flags: ['--import', 'data:text/javascript,delete globalThis.WebAssembly'],
      }),
    ).toEqual(unavailable);
  });
});

test.each(bundles)('a browser bundle of $names is at most $bytes bytes, minified and gzipped', ({ names, bytes }) => {
  expect(downloadBytes(names)).toBeLessThanOrEqual(bytes);
});

test('a bundle that uses no curve has no wasm', () => {
  expect(bundle("export { CurveError } from 'curvelanes';").length).toBeLessThan(10_000);
});
