/** `curvelanes/pool` in each browser, from each bundler with no set-up, on pages that are not isolated. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { root } from '../../scripts/lib/paths.ts';
import { launch, serve } from '../support/browser.ts';
import { BUNDLERS } from '../support/bundlers.ts';
import { hex } from '../support/bytes.ts';
import { table } from '../support/table.ts';

const { sample, reference } = table.find(({ id }) => id === 'ed25519');
const { secretKey, publicKey, message, signature } = sample();
const [ITEMS, LONG] = [100, new Uint8Array(200_000).fill(7)];

const PAGE = `
  import { ed25519 } from 'curvelanes';
  import { createPool } from 'curvelanes/pool';
  import { signStream } from 'curvelanes/stream';
  const [secretKey, publicKey, message, signature] = ${JSON.stringify([secretKey, publicKey, message, signature].map((bytes) => [...bytes]))}
    .map((list) => Uint8Array.from(list));
  const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

  globalThis.run = async (url, isFirstKilled) => {
    const [used, { postMessage }] = [new Set(), Worker.prototype];
    Worker.prototype.postMessage = function (...given) {
      postMessage.apply(this, given);
      if (isFirstKilled && used.size === 0) this.terminate();
      used.add(this);
    };
    const policy = location.search.includes('trusted-types') && trustedTypes.createPolicy('pool', { createScriptURL: String });
    const pool = createPool({ workers: 2, url: policy ? policy.createScriptURL(url) : url });
    const items = Array.from({ length: ${ITEMS} }, (_, i) => ({ signature, publicKey, message: i % 7 ? message : publicKey }));
    const long = new Uint8Array(${LONG.length}).fill(7);
    const [verdicts, ...signatures] = await Promise.all([
      ed25519.verifyEachAsync(items, { pool }),
      ed25519.signAsync(long, secretKey, { pool }),
      signStream(ed25519, new Blob([long]), secretKey, { ph: true, pool }),
    ]);
    pool.close();
    const closed = await ed25519.signAsync(message, secretKey, { pool }).catch(({ code }) => code);
    const answers = { verdicts, signatures: signatures.map(hex), closed, crossOriginIsolated };
    return JSON.stringify({ answers, hasWorkers: used.size > 0, fallbackReason: pool.fallbackReason });
  };`;

const answers = {
  verdicts: Array.from({ length: ITEMS }, (_, i) => i % 7 > 0),
  signatures: [{}, { ph: true }].map((options) => hex(reference.sign(LONG, secretKey, options))),
  closed: 'BACKEND_UNAVAILABLE',
  crossOriginIsolated: false,
};
const ON_WORKERS = { answers, hasWorkers: true };
const onThePage = (reason: RegExp) => ({ answers, hasWorkers: false, fallbackReason: expect.stringMatching(reason) });
const NO_BLOBS = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'";

const project = mkdtempSync(join(tmpdir(), 'curvelanes-pool-'));
const scripts = new Map([
  ['/worker.js', readFileSync(createRequire(import.meta.url).resolve('curvelanes/pool/worker.js'), 'utf8')],
  ['/other.js', "postMessage('hello')"],
]);
let server = null;

beforeAll(async () => {
  mkdirSync(join(project, 'node_modules'));
  symlinkSync(root, join(project, 'node_modules', 'curvelanes'));
  writeFileSync(join(project, 'page.mjs'), PAGE);
  for (const [name, bundle] of Object.entries(BUNDLERS))
    scripts.set(`/${name}.js`, await bundle(join(project, 'page.mjs'), 'esm'));
  server = await serve((request, response) => {
    const { pathname, searchParams } = new URL(request.url, server.url);
    const policy = searchParams.get('policy') && { 'Content-Security-Policy': searchParams.get('policy') };
    const status = scripts.has(pathname) || pathname === '/' ? 200 : 404;
    response.writeHead(status, { 'Content-Type': scripts.has(pathname) ? 'text/javascript' : 'text/html', ...policy });
    response.end(scripts.get(pathname) ?? `<script type="module" src="/${searchParams.get('bundler')}.js"></script>`);
  });
});
afterAll(() => {
  server?.close();
  rmSync(project, { recursive: true });
});

describe.each(['Chromium', 'Firefox'])('%s', (name) => {
  let browser = null;
  beforeAll(async () => {
    browser = await launch(name);
  });
  afterAll(() => browser?.close());

  async function report({ bundler = 'esbuild', policy = '', url, isFirstKilled }) {
    const page = await browser.newPage();
    await page.goto(`${server.url}?${new URLSearchParams({ bundler, policy })}`);
    const json = await page.evaluate(`run(${JSON.stringify(url)}, ${isFirstKilled})`);
    await page.close();
    return JSON.parse(json);
  }

  test.each(Object.keys(BUNDLERS))('bundled by %s, calls run on workers', async (bundler) => {
    expect(await report({ bundler })).toEqual(ON_WORKERS);
  });

  test('under a policy that forbids blob: workers, calls run on the page, and the pool names the fix', async () => {
    expect(await report({ policy: NO_BLOBS })).toEqual(onThePage(/host curvelanes\/pool\/worker\.js/));
  });

  test('that fix is enough', async () => {
    expect(await report({ policy: NO_BLOBS, url: '/worker.js' })).toEqual(ON_WORKERS);
  });

  if (name === 'Chromium')
    test('under Trusted Types, a TrustedScriptURL starts the workers', async () => {
      expect(await report({ policy: "require-trusted-types-for 'script'", url: '/worker.js' })).toEqual(ON_WORKERS);
    });

  test.each([
    ['/missing.js', /could not start/],
    ['/other.js', /is not curvelanes/],
  ])('%s is no worker', async (url, reason) => {
    expect(await report({ url })).toEqual(onThePage(reason));
  });

  test('the calls of a worker that is killed run again', async () => {
    expect(await report({ isFirstKilled: true })).toEqual(ON_WORKERS);
  });
});
