/** Unchanged programs through each bundler's plugin: in Chromium, from Vite's development server, and in Node. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { esbuild, rollup, vite, webpack } from 'curvelanes/bundlers';
import { build } from 'esbuild';
import { afterAll, describe, expect, test } from 'vitest';
import { clientProject } from '../../bench/client-project.ts';
import { loadTool, modulesOf } from '../../scripts/lib/npm-tools.ts';
import { launch, serve } from '../support/browser.ts';
import { addon } from '../support/machine.ts';
import { given } from '../support/suites.ts';
import { runNode } from './run.ts';

const [project, noble] = [await clientProject(), await modulesOf('noble')];
const plugins = { esbuild, rollup, vite, webpack };
const outputs = mkdtempSync(join(tmpdir(), 'curvelanes-bundles-'));
const browser = await launch('Chromium');
afterAll(async () => {
  await browser.close();
  for (const folder of [project, outputs]) rmSync(folder, { recursive: true });
});

function write(name: string, text: string): string {
  writeFileSync(join(project, name), text);
  return join(project, name);
}

/** Each writes the one file `outfile`. A warning is a failure. */
const BUNDLERS = {
  async esbuild(entry, outfile, plugin, platform) {
    const format = outfile.endsWith('.cjs') ? 'cjs' : 'esm';
    const { warnings } = await build({
      entryPoints: [entry],
      outfile,
      bundle: true,
      format,
      platform,
      plugins: [plugin],
      logLevel: 'silent',
    });
    if (warnings.length > 0) throw new Error(warnings[0].text);
  },

  async rollup(input, file, plugin, platform) {
    const [{ rollup }, { nodeResolve }, commonjs] = await Promise.all(
      ['rollup', '@rollup/plugin-node-resolve', '@rollup/plugin-commonjs'].map((id) => loadTool('rollup', id)),
    );
    const resolving = nodeResolve(platform === 'node' ? { exportConditions: ['node'] } : { browser: true });
    const onwarn = (warning) => expect(warning.plugin, warning.message).not.toBe('curvelanes');
    // elliptic reads its own package.json.
    const json = {
      name: 'json',
      transform: (text, id) => (/^[^\0]+\.json$/.test(id) ? `export default ${text}` : null),
    };
    const bundle = await rollup({ input, plugins: [resolving, json, commonjs(), plugin], onwarn });
    await bundle.write({ file, format: file.endsWith('.cjs') ? 'cjs' : 'es', inlineDynamicImports: true });
  },

  async vite(input, outfile, plugin, platform) {
    const output = {
      format: outfile.endsWith('.cjs') ? 'cjs' : 'es',
      entryFileNames: outfile.split('/').at(-1),
      codeSplitting: false,
    };
    const options = { outDir: dirname(outfile), ssr: platform === 'node', rolldownOptions: { input, output } };
    await (await loadTool('vite')).build({
      root: project,
      configFile: false,
      logLevel: 'error',
      plugins: [plugin],
      ssr: { noExternal: true },
      build: options,
    });
  },

  async webpack(entry, outfile, plugin, platform) {
    const module = outfile.endsWith('.mjs');
    const { compilation } = await promisify(await loadTool('webpack'))({
      ...{
        mode: 'production',
        context: project,
        entry,
        plugins: [plugin],
        performance: false,
        optimization: { minimize: false },
      },
      target: platform === 'node' ? 'node20' : 'web',
      output: { path: dirname(outfile), filename: outfile.split('/').at(-1), module, asyncChunks: false },
      experiments: { outputModule: module },
    });
    expect([...compilation.errors, ...compilation.warnings].map(({ message }) => message)).toEqual([]);
  },
};

async function bundled(bundler: string, entry: string, options?: object, platform = 'browser', name = 'bundle.mjs') {
  const outfile = join(mkdtempSync(join(outputs, 'bundle ')), name);
  await BUNDLERS[bundler](entry, outfile, plugins[bundler](options), platform);
  return outfile;
}

/** Three copies of noble, of which one is CommonJS. `calls` counts the calls into wasm. */
const PAGE = write(
  'page.mjs',
  `import bip32 from './bip32.mjs';
  import nostr from './nostr-tools.mjs';
  import old from './old.cjs';
  globalThis.outcome = Object.values({ ...bip32, ...nostr, ...old }).map((job) => {
    const before = globalThis.calls;
    return [job(3), globalThis.calls > before];
  });`,
);
const OLD = `
  const { ed25519 } = require(${JSON.stringify(join(noble, 'noble-1.4.2', 'ed25519.js'))});
  module.exports = { sign: (i) => ed25519.sign(Uint8Array.of(i), new Uint8Array(32)).join() };`;
write('old.cjs', OLD);
const COUNTING = `
  globalThis.calls = 0;
  const { Instance } = WebAssembly;
  WebAssembly.Instance = function (...given) {
    const { exports } = new Instance(...given);
    return { exports: { ...exports, call: () => (globalThis.calls++, exports.call()) } };
  };`;
const alone = await runNode(
  ['--input-type=module', '--eval', "await import('./page.mjs'); console.log(JSON.stringify(outcome))"],
  { cwd: project },
);
const onKernels = alone.map(([answer]) => [answer, true]);

async function inChromium(url: string, script: string) {
  const page = await browser.newPage();
  await page.goto(url);
  const outcome = await page.evaluate(`${COUNTING}; import('${script}').then(() => outcome)`);
  await page.close();
  return outcome;
}

async function served(path: string) {
  const server = await serve((request, response) => {
    response.writeHead(200, { 'Content-Type': request.url === '/bundle.js' ? 'text/javascript' : 'text/html' });
    response.end(request.url === '/bundle.js' ? readFileSync(path) : '<!doctype html>');
  });
  return inChromium(server.url, '/bundle.js').finally(server.close);
}

const SERVER = write(
  'server.mjs',
  `import { secp256k1 } from 'curvelanes/secp256k1';
  import bip32 from './bip32.mjs';
  const [answer, { kind }] = [bip32.publicDerivation(3), secp256k1.backend()];
  const addons = process.report.getReport().sharedObjects.filter((path) => path.endsWith('.node'));
  console.log(JSON.stringify({ answer, kind, addons }));`,
);
const PLATFORM = `${process.platform}-${process.arch}`;
const familiesIn = (path: string) =>
  Array.from(readFileSync(path, 'utf8').matchAll(/\bname: ?.(\w+).,\s*shape:/g), ([, name]) => name).sort();

/** A program on each of the other packages. */
const OTHER_FILES = ['tweetnacl.cjs', 'curve25519-js.cjs', 'elliptic.cjs', 'noble-ed25519.mjs', 'noble-secp256k1.mjs'];
write('counting.cjs', COUNTING);
const OTHERS = write(
  'others.mjs',
  `import './counting.cjs';
  ${OTHER_FILES.map((file, i) => `import jobs${i} from './${file}';`).join('')}
  const jobs = [${OTHER_FILES.map((_, i) => `jobs${i}`)}].flatMap(Object.values);
  console.log(JSON.stringify(jobs.map((job) => {
    const before = globalThis.calls;
    return [job(3), globalThis.calls > before];
  })));`,
);
const othersOnKernels = (await runNode([OTHERS])).map(([answer]) => [answer, true]);

describe.each(Object.keys(BUNDLERS))('%s', (bundler) => {
  test('programs on the other packages give the same answers from the kernels', async () => {
    expect(await runNode([await bundled(bundler, OTHERS, {}, 'node', 'bundle.cjs')])).toEqual(othersOnKernels);
  });

  test('in Chromium, programs give the same answers from the kernels, and carry only their curves', async () => {
    const path = await bundled(bundler, PAGE);
    expect(await served(path)).toEqual(onKernels);
    expect(familiesIn(path)).toEqual(['secp256k1', 'x25519']);
  });

  given(addon, 'There is no addon').describe('for Node', () => {
    test.each(['bundle.mjs', 'bundle.cjs'])('%s loads the addon that is written beside it', async (name) => {
      const path = await bundled(bundler, SERVER, { addon: [PLATFORM] }, 'node', name);
      const addons = [join(dirname(path), 'curvelanes', 'addon', `${PLATFORM}.node`)];
      expect(await runNode([path], { cwd: outputs })).toEqual({ answer: alone[1][0], kind: 'native', addons });
    });
  });
});

test("Vite's development server accelerates the dependencies that it bundles beforehand", async () => {
  write('dev.mjs', readFileSync(PAGE, 'utf8').replace(/.*old\.cjs.*|, \.\.\.old/g, ''));
  write('index.html', '<!doctype html>');
  const server = await (await loadTool('vite')).createServer({
    ...{ root: project, configFile: false, logLevel: 'error', plugins: [plugins.vite()] },
    optimizeDeps: { entries: ['dev.mjs'] },
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  await server.listen();
  const outcome = await inChromium(server.resolvedUrls.local[0], '/dev.mjs').finally(() => server.close());
  expect(outcome).toEqual(onKernels.slice(0, -1));
});

test("'verify' takes no call with a secret, and false takes none", async () => {
  const ran = async (accelerate) =>
    (await served(await bundled('esbuild', PAGE, { accelerate }))).map(([, isOurs]) => isOurs);
  expect((await ran('verify')).slice(2)).toEqual([true, false]);
  expect(await ran(false)).toEqual([false, false, false, false]);
});

test('of the NIST curves, a bundle carries only those that it uses', async () => {
  const entry = write('one.mjs', `export { p256 } from ${JSON.stringify(join(noble, 'noble-2.5.1', 'nist.js'))};`);
  expect(familiesIn(await bundled('esbuild', entry))).toEqual(['p256']);
});

test('without the option, a bundle for Node loads no addon', async () => {
  expect(await runNode([await bundled('esbuild', SERVER, {}, 'node')])).toMatchObject({ kind: 'wasm', addons: [] });
});

test('unknown code is a warning', async () => {
  const entry = write('unknown.mjs', `export * from ${JSON.stringify(join(noble, 'noble-1.1.0', 'esm', 'p256.js'))};`);
  await expect(bundled('esbuild', entry)).rejects.toThrow(/1\.1\.0.*does not know/);
});

test.each([null, { accelerate: 'all' }, { addon: 'linux-x64' }, { addon: ['../x'] }, { other: 1 }])(
  '%j is refused',
  (options) => {
    for (const library of [plugins, createRequire(import.meta.url)('curvelanes/bundlers')])
      expect(() => library.vite(options)).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT' }));
  },
);
