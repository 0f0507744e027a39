/** `curvelanes/register` on each side of the releases of Node that mended its synchronous hooks, beside other loaders. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, test } from 'vitest';
import { modulesOf } from '../../scripts/lib/npm-tools.ts';
import { root } from '../../scripts/lib/paths.ts';
import { nodeRelease } from '../platforms/foreign-nodes.ts';
import { hex } from '../support/bytes.ts';
import { table } from '../support/table.ts';
import { KERNEL_CALLS, REGISTER, runNode } from './run.ts';

const [noble, tracers] = [await modulesOf('noble'), await modulesOf('tracers')];
const project = realpathSync(mkdtempSync(join(tmpdir(), 'curvelanes-nodes-')));
mkdirSync(join(project, 'node_modules'));
symlinkSync(root, join(project, 'node_modules', 'curvelanes'));
afterAll(() => rmSync(project, { recursive: true }));

function write(name: string, text: string): string {
  writeFileSync(join(project, name), text);
  return join(project, name);
}

const inNoble = (version: string, file = 'secp256k1.js') => JSON.stringify(join(noble, `noble-${version}`, file));
const { secretKey, publicKey } = table.find(({ id }) => id === 'secp256k1').sample();

// A thread loads each module once, so each way of loading has a release of its own.
write('library.mjs', `export * from ${inNoble('2.4.0')};`);
const WAYS = {
  'required CommonJS': `require(${inNoble('1.9.1')})`,
  'imported CommonJS': `await import(${inNoble('1.2.0')})`,
  'an imported ES module': `await import(${inNoble('2.0.1')})`,
  'a required ES module': `require(${inNoble('2.5.1')})`,
  "a required ES module's import": "require('./library.mjs')",
};

const app = write(
  'app.cjs',
  `(async () => {
    const kernelCalls = require(${JSON.stringify(KERNEL_CALLS)});
    const keyBy = ({ secp256k1 }) => [
      Buffer.from(secp256k1.getPublicKey(Uint8Array.of(${secretKey}))).toString('hex'),
      kernelCalls().length > 0,
    ];
    console.log(JSON.stringify({
      cache: typeof require.cache,
      extensions: typeof require.extensions,
      isMain: require.main === module,
      keys: { ${Object.entries(WAYS).map(([name, load]) => `${JSON.stringify(name)}: keyBy(${load})`)} },
      report: require('curvelanes/register').report().map((copy) => copy.accelerated).sort(),
    }));
  })();`,
);

/** `changed` names the ways in which another loader rewrites noble first, so that it is left alone. */
const outcome = (changed: string[] = []) => ({
  cache: 'object',
  extensions: 'object',
  isMain: true,
  keys: Object.fromEntries(Object.keys(WAYS).map((name) => [name, [hex(publicKey), !changed.includes(name)]])),
  report: Object.keys(WAYS)
    .map((name) => !changed.includes(name))
    .sort(),
});

/** tsx rewrites these as CommonJS. */
const REQUIRED_MODULES = ['a required ES module', "a required ES module's import"];

/** These are the tools' module hooks alone. No tracer starts, so nothing is sent. */
const openTelemetry = pathToFileURL(join(tracers, '@opentelemetry', 'instrumentation', 'hook.mjs'));
const LOADERS = {
  tsx: import.meta.resolve('tsx'),
  'dd-trace': join(tracers, 'dd-trace', 'register.js'),
  OpenTelemetry: write('telemetry.mjs', `(await import('node:module')).register(${JSON.stringify(openTelemetry)});`),
};

const watcher = write(
  'watcher.cjs',
  `const Module = require('node:module');
  const { registerHooks } = Module;
  globalThis.isSynchronous = false;
  Module.registerHooks = (hooks) => ((globalThis.isSynchronous = true), registerHooks(hooks));`,
);

describe.concurrent.for([
  ['22.17.0', false],
  ['22.22.2', false],
  ['22.22.3', true],
  ['24.10.0', false],
  ['24.11.0', false],
  ['24.11.1', true],
  ['25.0.0', false],
  ['25.1.0', true],
])('Node %s', async ([version, isSynchronous]) => {
  const node = await nodeRelease(version);
  const run = (...args: string[]) => runNode(['--no-warnings', ...args], { node, cwd: project });

  test(`the synchronous hooks are ${isSynchronous ? 'used' : 'avoided'}`, async ({ expect }) => {
    const script = write(`which-${version}.cjs`, 'console.log(isSynchronous);');
    expect(await run('--require', watcher, ...REGISTER, script)).toBe(isSynchronous);
  });

  test.for(['--import', '--require'])('by %s, a program runs as before, accelerated', async (flag, { expect }) => {
    expect(await run(flag, 'curvelanes/register', app)).toEqual(outcome());
  });

  test.for(Object.entries(LOADERS))('so it does before and after %s', async ([name, loader], { expect }) => {
    const expected = outcome(name === 'tsx' ? REQUIRED_MODULES : []);
    expect.soft(await run(...REGISTER, '--import', loader, app)).toEqual(expected);
    expect(await run('--import', loader, ...REGISTER, app)).toEqual(expected);
  });
});
