/** The benchmark page, built and served under sub-paths, and ways to read it. The server sends no special headers. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { buildPage } from '../../bench/page/build.ts';
import { PATIENCE_MILLISECONDS } from '../../bench/page/patience.ts';
import { buildRust } from '../../bench/page/rust.ts';
import { filesOf, staticFiles } from '../../bench/page/server.ts';
import { launch, serve } from '../support/browser.ts';

/** With the Rust peers where their tools are installed; never with them; with a lying WebCrypto; with none. */
export const [FULL, PLAIN, LYING, INSECURE] = ['some/sub%20path/', 'plain/', 'lying/', 'insecure/'];

/** This copy has two cores, and its wait for a download ends only when a test calls `endPatience`. */
export const PATIENT = 'patient/';

const HELD_TIMERS = `{
  Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 });
  const { setTimeout: set, clearTimeout: clear } = globalThis;
  const held = new Set();
  globalThis.setTimeout = (action, delay) => (delay === ${PATIENCE_MILLISECONDS} ? held.add(action) && action : set(action, delay));
  globalThis.clearTimeout = (timer) => held.delete(timer) || clear(timer);
  globalThis.patience = new BroadcastChannel('patience');
  patience.onmessage = () => held.forEach((action) => held.delete(action) && action());
}`;

export const endPatience = (page) => page.evaluate(() => new BroadcastChannel('patience').postMessage(''));

const LIES = `
  SubtleCrypto.prototype.verify = async () => true;
  SubtleCrypto.prototype.deriveBits = async () => new ArrayBuffer(32);
  SubtleCrypto.prototype.sign = async () => new Uint8Array(64).fill(1).buffer;`;

/** What a browser withholds from a page on plain HTTP. It trusts the loopback address, so here a script removes them. */
const WITHHELD = `
  delete Crypto.prototype.subtle;
  delete Crypto.prototype.randomUUID;
  delete globalThis.SubtleCrypto;
  delete globalThis.CryptoKey;`;

async function servePages(withRust: boolean) {
  const folder = mkdtempSync(join(tmpdir(), 'curvelanes-page-'));
  await buildPage(folder);
  const files = new Map([PLAIN, LYING, INSECURE, PATIENT].flatMap((base) => [...filesOf(folder, `/${base}`)]));
  if (withRust) await buildPage(folder, { rust: await buildRust() });
  for (const [path, contents] of filesOf(folder, `/${FULL}`)) files.set(path, contents);
  rmSync(folder, { recursive: true });

  const prefix = (path: string, code: string) => files.set(path, Buffer.concat([Buffer.from(code), files.get(path)]));
  prefix(`/${LYING}worker.js`, LIES);
  for (const script of ['app.js', 'worker.js']) {
    prefix(`/${INSECURE}${script}`, WITHHELD);
    prefix(`/${PATIENT}${script}`, HELD_TIMERS);
  }
  /** The server records `paths`, refuses those that match `down`, and leaves those that match `stalled` `unanswered`. */
  const state = { paths: [], down: null, stalled: null, unanswered: [] };
  const answer = staticFiles(files);
  const server = await serve((request, response) => {
    state.paths.push(request.url);
    if (state.down?.test(request.url)) response.writeHead(503).end();
    else if (state.stalled?.test(request.url)) state.unanswered.push(response);
    else answer(request, response);
  });
  return Object.assign(state, server);
}

/** Defines tests for each browser. Their `visit` has a `page` once they run, and the errors that it throws fail them. */
export function inEachBrowser(withRust: boolean, define: (visit, name: string) => void): void {
  let site = null;
  beforeAll(async () => {
    site = await servePages(withRust);
  }, 600_000);
  afterAll(() => site?.close());

  describe.each(['Chromium', 'Firefox'])('%s', (name) => {
    let browser = null;
    const visit = {
      site: null,
      page: null,
      requests: [],
      errors: [],
      async open(path: string, down: RegExp = null) {
        site.down = down;
        visit.requests.length = 0;
        site.paths.length = 0;
        await visit.page.goto(site.url + path);
      },
      async press(...keys: string[]) {
        for (const key of keys) await visit.page.keyboard.press(key);
      },
    };
    beforeAll(async () => {
      browser = await launch(name);
      Object.assign(visit, { site, page: await browser.newPage() });
      await visit.page.setViewport({ width: 1200, height: 900 });
      visit.page.on('request', (request) => visit.requests.push(request.url()));
      visit.page.on('pageerror', (error) => visit.errors.push(error));
    });
    afterAll(() => browser?.close());
    afterEach(() => expect(visit.errors.splice(0)).toEqual([]));
    define(visit, name);
  });
}

export const textOf = (page, selector: string) => page.$eval(selector, (node) => node.textContent);

export const textsOf = (page, selector: string) => page.$$eval(selector, (nodes) => nodes.map((n) => n.textContent));

export const visibleTextOf = (page, selector: string) =>
  page.waitForSelector(selector, { visible: true }).then((node) => node.evaluate((it) => it.textContent.trim()));

export const waitForText = (page, selector: string, start: string) =>
  page.waitForFunction(
    (selector, start) => document.querySelector(selector)?.textContent.startsWith(start),
    { polling: 100, timeout: 0 },
    selector,
    start,
  );

export const tableOf = (page) =>
  page.$$eval('tbody tr', (rows) =>
    rows.map((row) => {
      const [curve, operation, library, mode, ...figures] = Array.from(row.cells, (cell) => cell.textContent);
      return { curve, operation, library, mode, figures, status: row.dataset.status };
    }),
  );

/** Leaves the page and comes Back to it. The browser must load it anew, and not resume the copy that it may keep. */
export async function leaveAndComeBack({ page, site }) {
  await page.evaluate(() => {
    addEventListener('unload', () => {});
    navigator.locks.request('a page that holds a lock is not kept', () => new Promise(() => {}));
    Object.assign(window, { wasKept: true });
  });
  await page.goto(`${site.url}${FULL}`);
  await page.goBack();
  expect(await page.evaluate(() => 'wasKept' in window)).toBe(false);
}

export async function run(page, button = '#run') {
  await page.click(button);
  await page.waitForSelector('#progress[hidden]', { timeout: 0 });
  return textOf(page, '#status');
}

/** What the button would save. Only the browser's own saving is left out. */
export const download = (page, selector: string) =>
  page.$eval(selector, async (button) => {
    const saved = {};
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      saved.blob = blob;
      return create(blob);
    };
    HTMLAnchorElement.prototype.click = function () {
      saved.name = this.download;
    };
    button.click();
    URL.createObjectURL = create;
    return { name: saved.name, text: await saved.blob.text() };
  });

/** The colour that covers most of the first chart, once that is drawn. */
export async function barColour(page) {
  const colour = await page.waitForFunction(() => {
    const canvas = document.querySelector('canvas');
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const counts = new Map();
    for (const pixel of new Uint32Array(data.buffer)) if (pixel) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
  });
  return colour.jsonValue();
}
