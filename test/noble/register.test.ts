/** `curvelanes/register` on each Node: unchanged programs, layouts of node_modules, and what it leaves alone. */
import { appendFileSync, cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ristretto255_hasher } from '@noble/curves/ed25519.js';
import { secp256k1_hasher } from '@noble/curves/secp256k1.js';
import { afterAll, describe, expect, test } from 'vitest';
import { clientProject } from '../../bench/client-project.ts';
import { modulesOf, npmTool } from '../../scripts/lib/npm-tools.ts';
import { root } from '../../scripts/lib/paths.ts';
import { run } from '../../scripts/lib/process.ts';
import { runtime } from '../platforms/tools.ts';
import { hex } from '../support/bytes.ts';
import { table } from '../support/table.ts';
import { KERNEL_CALLS, REGISTER, runNode } from './run.ts';

const [project, noble] = [await clientProject(), await modulesOf('noble')];
afterAll(() => rmSync(project, { recursive: true }));

function write(name: string, text: string): string {
  writeFileSync(join(project, name), text);
  return join(project, name);
}

const runner = write(
  'run.mjs',
  `import kernelCalls from ${JSON.stringify(KERNEL_CALLS)};
  const { default: jobs } = await import(process.argv[2]);
  const [answers, idle] = [[], []];
  for (const [name, job] of Object.entries(jobs)) {
    kernelCalls();
    for (let i = 0; i < 8; i++) answers.push(await job(i));
    if (kernelCalls().length === 0) idle.push(name);
  }
  console.log(JSON.stringify({ answers, idle }));`,
);

const { secretKey, publicKey } = table.find(({ id }) => id === 'secp256k1').sample();

/** Makes a public key with the noble in `folder`. */
const usingNoble = (folder: string, load: string, first = '') => `(async () => {
  ${first}
  const kernelCalls = require(${JSON.stringify(KERNEL_CALLS)});
  const { secp256k1 } = await ${load}(${JSON.stringify(join(folder, 'secp256k1.js'))});
  const key = Buffer.from(secp256k1.getPublicKey(Uint8Array.of(${secretKey}))).toString('hex');
  const outcome = { key, ran: kernelCalls().length > 0, report: require('curvelanes/register').report() };
  const { parentPort } = require('node:worker_threads');
  if (parentPort) parentPort.postMessage(outcome);
  else console.log(JSON.stringify(outcome));
})()`;

const release = (version: string) => join(noble, `noble-${version}`);
const accelerated = (path: string, version: string) => ({
  key: hex(publicKey),
  ran: true,
  report: [{ name: '@noble/curves', path, version, accelerated: true }],
});
const leftAlone = (path: string, version: string, reason: RegExp) => ({
  key: hex(publicKey),
  ran: false,
  report: [{ name: '@noble/curves', path, version, accelerated: false, reason: expect.stringMatching(reason) }],
});

function copyOfNoble(name: string): string {
  const path = join(project, name);
  cpSync(release('1.2.0'), path, { recursive: true });
  return path;
}

describe.each([
  [`Node ${process.versions.node}`, process.execPath],
  ['the newest Node', await runtime('node')],
])('%s', (name, node) => {
  const inProject = (args: string[], env = {}) => runNode(args, { node, cwd: project, env });
  const withNoble = (
    folder: string,
    load: string,
    { flags = ['--no-warnings', ...REGISTER], env = {}, first = '' } = {},
  ) => inProject([...flags, write('noble.cjs', usingNoble(folder, load, first))], env);

  test.concurrent.for([
    ...['viem.mjs', 'ethers.cjs', 'solana.cjs', 'bip32.mjs', 'btc-signer.mjs', 'nostr-tools.mjs', 'eciesjs.cjs'],
    ...[
      'tweetnacl.cjs',
      'curve25519-js.cjs',
      'elliptic.cjs',
      'ethers5.cjs',
      'noble-ed25519.mjs',
      'noble-secp256k1.mjs',
    ],
  ])('%s prints the same, and each of its jobs runs the kernels', async (file, { expect }) => {
    const { answers } = await inProject(['--no-deprecation', runner, `./${file}`]);
    expect(answers.filter(Boolean).length).toBeGreaterThanOrEqual(8);
    expect(await inProject(['--no-deprecation', ...REGISTER, runner, `./${file}`])).toEqual({ answers, idle: [] });
  });

  describe.each(['--import', '--require'])('by %s', (flag) => {
    const flags = [flag, 'curvelanes/register'];

    test.each([
      ['1.9.1', '', 'require'],
      ['1.9.1', '', 'import'],
      ['1.9.1', 'esm', 'import'],
      ['2.5.1', '', 'import'],
    ])('noble %s/%s is accelerated under %s', async (version, folder, load) => {
      expect(await withNoble(join(release(version), folder), load, { flags })).toEqual(
        accelerated(release(version), version),
      );
    });

    test.each([
      ['1.9.1', 'require'],
      ['2.5.1', 'import'],
    ])('so is %s in a worker thread', async (version, load) => {
      const worker = write('worker.cjs', usingNoble(release(version), load));
      const main = `new (require('node:worker_threads').Worker)(${JSON.stringify(worker)}).on('message', (outcome) => console.log(JSON.stringify(outcome)));`;
      expect(await inProject([...flags, write('main.cjs', main)])).toEqual(accelerated(release(version), version));
    });
  });

  test('an ES module under require is accelerated where Node allows, and the report says if it is not', async () => {
    const hasHooks = await inProject(['--print', "'registerHooks' in require('node:module')"]);
    const expected = (hasHooks ? accelerated : leftAlone)(release('2.5.1'), '2.5.1', /use import/);
    expect(await withNoble(release('2.5.1'), 'require')).toEqual(expected);
  });

  test('another loader may use noble', async () => {
    const from = (file: string) => JSON.stringify(join(release('2.5.1'), file));
    const message = Uint8Array.of(1, 2, 3);
    const element = ristretto255_hasher.hashToCurve(message).toHex();
    const loader = write(
      'loader.mjs',
      `import { equal } from 'node:assert/strict';
      import { secp256k1_hasher } from ${from('secp256k1.js')};
      import { ristretto255, ristretto255_hasher } from ${from('ed25519.js')};
      const message = Uint8Array.of(${message});
      equal(secp256k1_hasher.hashToCurve(message).toHex(), '${secp256k1_hasher.hashToCurve(message).toHex()}');
      equal(ristretto255_hasher.hashToCurve(message).toHex(), '${element}');
      equal(ristretto255.Point.fromHex('${element}').toHex(), '${element}');`,
    );
    const first = `require('node:module').register(${JSON.stringify(`file://${loader}`)});`;
    const options = { first, flags: ['--no-warnings', ...REGISTER] };
    expect(await withNoble(release('2.5.1'), 'import', options)).toEqual(accelerated(release('2.5.1'), '2.5.1'));
  });

  test('with no permission for threads or addons, CommonJS is still accelerated', async () => {
    const permission = await inProject([
      '--print',
      'JSON.stringify([...process.allowedNodeEnvironmentFlags].find((flag) => /-permission$/.test(flag)))',
    ]);
    const flags = ['--no-warnings', permission, '--allow-fs-read=*', ...REGISTER];
    expect(await withNoble(release('1.9.1'), 'require', { flags })).toEqual(accelerated(release('1.9.1'), '1.9.1'));
  });

  test('the second entry never widens the first', async () => {
    const flags = ['--import', 'curvelanes/register/verify', ...REGISTER];
    expect(await withNoble(release('1.9.1'), 'require', { flags })).toMatchObject({ key: hex(publicKey), ran: false });
  });

  test('unknown code is left alone', async () => {
    const path = release('1.1.0');
    expect(await withNoble(join(path, 'esm'), 'import')).toEqual(leftAlone(path, '1.1.0', /does not know/));
  });

  test('so is a patched copy', async () => {
    const path = copyOfNoble(`patched for ${name}`);
    appendFileSync(join(path, 'abstract', 'modular.js'), '\nObject.freeze(exports);');
    expect(await withNoble(path, 'require')).toEqual(leftAlone(path, '1.2.0', /does not know/));
  });

  /** Signs with a copy of 1.2.0 in which `from` has become `to`, as a later release might have it. */
  async function signingAfter(from: string, to: string, env = {}, way = 'import') {
    const path = copyOfNoble(`${to} by ${way} for ${name}`.replace(/\W/g, ' '));
    const folder = way === 'import' ? join(path, 'esm') : path;
    const file = join(folder, 'abstract', 'weierstrass.js');
    expect(readFileSync(file, 'utf8')).toContain(from);
    writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
    const manifest = join(path, 'package.json');
    writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('"1.2.0"', '"7.0.0"'));
    const script = `(async () => {
      const warnings = [];
      process.on('warning', ({ name, message }) => warnings.push([name, message]));
      const kernelCalls = require(${JSON.stringify(KERNEL_CALLS)});
      try {
        const { secp256k1 } = await ${way}(${JSON.stringify(join(folder, 'secp256k1.js'))});
        const signature = secp256k1.sign(new Uint8Array(32).fill(1), 5n).toCompactHex();
        await new Promise(setImmediate);
        const [entry] = require('curvelanes/register').report();
        console.log(JSON.stringify({ signature, ran: kernelCalls().join(), warnings, entry }));
      } catch ({ code, message }) {
        console.log(JSON.stringify({ code, message }));
      }
    })()`;
    const args = ['--no-warnings', write('later.cjs', script)];
    return { path, alone: await inProject(args), ...(await inProject([...REGISTER, ...args], env)) };
  }

  const STRICT = { CURVELANES_REGISTER: 'strict' };
  const NEW_NONCE = ['const seedArgs = [', 'const seedArgs = [Uint8Array.of(1), '] as const;

  test('a release that changes only other code keeps its gain, in silence', async () => {
    const { alone, signature, ran, warnings } = await signingAfter('const c1 = l;', 'const c1 = l + _0n;', STRICT);
    expect([signature, ran, warnings]).toEqual([alone.signature, expect.stringMatching(/ecdsaSign/), []]);
  });

  test.each(['import', 'require'])(
    'if signing has changed, noble signs on our multiplication, with one warning, under %s',
    async (way) => {
      const { path, alone, signature, ran, warnings, entry } = await signingAfter(...NEW_NONCE, {}, way);
      expect(signature).toBe(alone.signature);
      expect(ran).toMatch(/Multiply/);
      expect(ran).not.toMatch(/Sign/);
      expect(entry).toMatchObject({ accelerated: true, reason: expect.stringContaining('some of its code') });
      const message = `@noble/curves 7.0.0 at ${path} is only partly accelerated: ${entry.reason}`;
      expect(warnings).toEqual([['CurvelanesWarning', message]]);
    },
  );

  test.each(['import', 'require'])('in the strict mode, %s of such a copy throws', async (way) => {
    const { path, code, message } = await signingAfter(...NEW_NONCE, STRICT, way);
    expect([code, message]).toEqual(['BACKEND_UNAVAILABLE', expect.stringContaining(`7.0.0 at ${path}`)]);
  });

  test("a CommonJS TypeScript file's ethers is accelerated under tsx", async () => {
    const script = `import { SigningKey } from 'ethers';
      import { report } from 'curvelanes/register';
      const key: string = new SigningKey(Uint8Array.of(${secretKey})).compressedPublicKey;
      console.log(JSON.stringify([key, report()]));`;
    const [tsx, file] = [['--import', import.meta.resolve('tsx')], write('typed.ts', script)];
    for (const flags of [
      [...tsx, ...REGISTER],
      [...REGISTER, ...tsx],
    ])
      expect(await inProject([...flags, file])).toMatchObject([`0x${hex(publicKey)}`, [{ accelerated: true }]]);
  });

  test('other line endings are no patch, and a path is never code', async () => {
    const path = copyOfNoble(`"');$&\${${name}}\`\n*`);
    const file = join(path, 'abstract', 'weierstrass.js');
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('\n', '\r\n'));
    expect(await withNoble(path, 'require')).toEqual(accelerated(path, '1.2.0'));
  });

  test('with no backend, the program runs as before', async () => {
    const [path, env] = [release('2.5.1'), { CURVELANES_BACKEND: 'nonsense' }];
    expect(await withNoble(path, 'import', { env })).toEqual(leftAlone(path, '2.5.1', /nonsense/));
  });

  test('no curve is loaded until one is called', async () => {
    const script = `
      require(${JSON.stringify(join(release('1.9.1'), 'secp256k1.js'))});
      console.log(JSON.stringify(Object.keys(require.cache).filter((path) => path.includes('curvelanes-core'))));`;
    expect(await inProject([...REGISTER, write('idle.cjs', script)])).toEqual([]);
  });

  test('the report says why some calls are left to noble', async () => {
    const script = `
      const { secp256k1 } = require(${JSON.stringify(join(release('1.9.1'), 'secp256k1.js'))});
      secp256k1.sign(new Uint8Array(32), 1n, { extraEntropy: new Uint8Array(5) });
      console.log(JSON.stringify(require('curvelanes/register').report()));`;
    const [entry] = await inProject([...REGISTER, write('unusual.cjs', script)]);
    expect(entry).toMatchObject({ accelerated: true, reason: expect.stringContaining('entropy') });
  });
});

test("pnpm's links are followed", async () => {
  const folder = join(project, 'by pnpm');
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  const options = ['--dir', folder, '--store-dir', join(project, 'store'), '--ignore-scripts'];
  await run(await npmTool('pnpm'), ['add', ...options, '@scure/bip32@2.4.0']);
  symlinkSync(root, join(folder, 'node_modules', 'curvelanes'));
  cpSync(join(project, 'bip32.mjs'), join(folder, 'bip32.mjs'));
  const { answers } = await runNode([runner, './bip32.mjs']);
  expect(await runNode([...REGISTER, runner, join(folder, 'bip32.mjs')], { cwd: folder })).toEqual({
    answers,
    idle: [],
  });
});

test.each([
  ['bun', []],
  ['deno', ['run', '--allow-all', '--node-modules-dir=manual']],
])('under %s, a program runs as before', async (name, flags) => {
  const preload = ['--preload', join(root, 'dist', 'accelerate', 'register.js')];
  const script = write(
    `${name}.mjs`,
    `import { report } from ${JSON.stringify(preload[1])};
    import { secp256k1 } from ${JSON.stringify(join(release('2.5.1'), 'secp256k1.js'))};
    console.log(JSON.stringify([secp256k1.getPublicKey(Uint8Array.of(${secretKey})).join(), report()]));`,
  );
  const options = { node: await runtime(name), env: { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' } };
  expect(await runNode([...flags, ...preload, script], options)).toEqual([publicKey.join(), []]);
});
