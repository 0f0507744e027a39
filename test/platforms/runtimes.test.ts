/** The installed package on this machine's CPU, outside a browser. */
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { modulesOf, npmTool } from '../../scripts/lib/npm-tools.ts';
import { BUNDLERS } from '../support/bundlers.ts';
import {
  answers,
  elsewhere,
  fallenBack,
  IN_ADDON,
  NATIVE,
  outputOf,
  program,
  refused,
  reportOf,
  WASM,
  write,
} from './programs.ts';
import { runtime } from './tools.ts';

const node = process.execPath;
const OFFLINE = { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };

describe.each([
  [`Node ${process.versions.node}`, async () => [node]],
  ['the newest Node', async () => [await runtime('node')]],
  ['Bun', async () => [await runtime('bun')]],
  ['Deno', async () => [await runtime('deno'), 'run', '--allow-all']],
])('%s', (_, command) => {
  const report = async (path: string, env = {}) => reportOf([...(await command()), path], { ...OFFLINE, ...env });

  test.each(['main.mjs', 'main.cjs'])('runs %s on the addon', async (name) => {
    expect(await report(program(name))).toEqual(answers(NATIVE));
  });

  test('runs wasm when asked', async () => {
    expect(await report(program('main.mjs'), { CURVELANES_BACKEND: 'wasm' })).toEqual(answers(WASM));
  });

  test('runs the addon in a worker thread', async () => {
    const worker = program(
      'thread.cjs',
      "outcome.then((json) => require('node:worker_threads').parentPort.postMessage(json));",
    );
    const main = `
      import { Worker } from 'node:worker_threads';
      const worker = new Worker(${JSON.stringify(worker)});
      worker.on('message', (json) => { console.log(json); worker.terminate(); });`;
    expect(await report(write('threads.mjs', main))).toEqual(answers(NATIVE));
  });
});

test('Deno with no permissions runs wasm, and says why', async () => {
  const command = [await runtime('deno'), 'run', program('main.mjs')];
  expect(reportOf(command, OFFLINE)).toEqual(answers(fallenBack(/--allow-/)));
});

test('Node with addons switched off runs wasm, and says why', () => {
  expect(reportOf([node, '--no-addons', program('main.mjs')])).toEqual(answers(fallenBack(/addons is disabled/)));
});

describe.each(['jsdom', 'node'])('Jest in its %s environment', (environment) => {
  test.each([NATIVE, WASM])('runs on $kind', async (backend) => {
    const ending = `
      test('answers', async () => process.stdout.write(await outcome));
      test('settles under fake timers', async () => {
        jest.useFakeTimers();
        const keys = Array(600).fill(new Uint8Array(32).fill(1));
        expect(await x25519.getPublicKeyEachAsync(keys)).toHaveLength(600);
        expect(await x25519.getPublicKeyEachAsync([])).toEqual([]);
        jest.useRealTimers();
      });
      test("takes another realm's bytes", () => {
        const foreign = require('node:crypto').randomBytes(32);
        expect(foreign instanceof Uint8Array).toBe(${environment === 'node'});
        expect(x25519.getPublicKey(foreign)).toEqual(x25519.getPublicKey(Uint8Array.from(foreign)));
      });`;
    const env = `--env=${join(await modulesOf('jest'), `jest-environment-${environment}`, 'build', 'index.js')}`;
    const command = [
      await npmTool('jest'),
      env,
      '--no-cache',
      '--no-watchman',
      basename(program('user.test.js', ending)),
    ];
    expect(reportOf(command, backend === WASM ? { CURVELANES_BACKEND: 'wasm' } : {})).toEqual(answers(backend));
  });
});

test.each([
  ['main.mjs', 'esm', 'bundle.mjs'],
  ['main.mjs', 'cjs', 'bundle.cjs'],
  ['main.cjs', 'esm', 'bundle.mjs'],
  ['main.cjs', 'cjs', 'bundle.cjs'],
])('%s, bundled for Node as %s and moved away, runs on wasm', (name, format, bundle) => {
  const folder = elsewhere();
  const outfile = join(folder, bundle);
  const { warnings } = buildSync({ entryPoints: [program(name)], bundle: true, platform: 'node', format, outfile });
  expect(warnings).toEqual([]);
  expect(reportOf([node, outfile], {}, folder)).toEqual(answers(fallenBack(/bundled/)));
});

describe('an engine', () => {
  const withoutAddon = (...command: string[]) => reportOf([...command, '--no-addons', program('main.cjs')]);

  test('with no wasm is told so', () => {
    expect(withoutAddon(node, '--jitless')).toEqual(
      refused(/addons is disabled.*wasm did not start \(WebAssembly is not defined\)/),
    );
  });

  test('on a CPU with no SIMD for wasm is told so', () => {
    expect(withoutAddon('qemu-x86_64', '-cpu', 'qemu64', node)).toEqual(refused(/SIMD.*needs SIMD/i));
  });
});

test("JavaScriptCore runs every curve's wasm", async () => {
  const path = join(elsewhere(), 'bundle.js');
  writeFileSync(path, await BUNDLERS.esbuild(program('jsc.mjs', 'outcome.then(print);', IN_ADDON), 'iife'));
  expect(reportOf(['jsc', path])).toEqual(answers(WASM, IN_ADDON, 'no randomness'));
});

describe('workerd', () => {
  /** Bundled as Wrangler does it: by these conditions, with each .wasm file as a module of its own. */
  async function report(conditions: string[]) {
    const outdir = elsewhere();
    // Workers give no randomness or timers outside a handler.
    const handler = `export default { async test() { console.log(await (await import('./worked.mjs')).default); } };`;
    program('worked.mjs', 'export default outcome;');
    const entryPoints = { worker: write('worker.mjs', handler) };
    const options = { bundle: true, format: 'esm', loader: { '.wasm': 'copy' }, metafile: true };
    const { metafile } = buildSync({ entryPoints, outdir, conditions, ...options });
    const wasm = Object.keys(metafile.outputs)
      .map((path) => basename(path))
      .filter((name) => name.endsWith('.wasm'));
    const modules = [
      '(name = "worker.js", esModule = embed "worker.js")',
      ...wasm.map((name) => `(name = "${name}", wasm = embed "${name}")`),
    ];
    const config = `
      using Workerd = import "/workerd/workerd.capnp";
      const config :Workerd.Config = (
        services = [(name = "main", worker = (modules = [${modules}], compatibilityDate = "2025-01-01"))]
      );`;
    writeFileSync(join(outdir, 'config.capnp'), config);
    return { wasm, outcome: JSON.parse(outputOf([await npmTool('workerd'), 'test', 'config.capnp'], {}, outdir)) };
  }

  test('runs the files that its export condition brings in, and no others', async () => {
    const { wasm, outcome } = await report(['workerd', 'worker', 'browser']);
    expect(outcome).toEqual(answers(WASM));
    expect(wasm.map((name) => name.split('-')[0]).sort()).toEqual(['p256', 'secp256k1', 'x25519']);
  });

  test('cannot do without that condition', async () => {
    expect((await report(['worker', 'browser'])).outcome).toEqual(refused(/disallowed.*export condition workerd/));
  });
});
