/** The benchmark page, built and served under sub-paths, and ways to read it. The server sends no special headers. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildPage } from '../../bench/page/build.ts';
import { buildRust, hasRust } from '../../bench/page/rust.ts';
import { filesOf, staticFiles } from '../../bench/page/server.ts';
import { serve } from '../../scripts/lib/browser.ts';

/** With the Rust peers where their tools are installed; never with them; with a lying WebCrypto; with no worker. */
export const [FULL, PLAIN, LYING, BROKEN] = ['some/sub%20path/', 'plain/', 'lying/', 'broken/'];

const LIES = `
  SubtleCrypto.prototype.verify = async () => true;
  SubtleCrypto.prototype.deriveBits = async () => new ArrayBuffer(32);
  SubtleCrypto.prototype.sign = async () => new Uint8Array(64).fill(1).buffer;`;

export async function servePages() {
  const folder = mkdtempSync(join(tmpdir(), 'curvelanes-page-'));
  await buildPage(folder);
  const files = new Map([PLAIN, LYING, BROKEN].flatMap((base) => [...filesOf(folder, `/${base}`)]));
  if (hasRust()) await buildPage(folder, await buildRust());
  for (const [path, contents] of filesOf(folder, `/${FULL}`)) files.set(path, contents);
  rmSync(folder, { recursive: true });

  files.set(`/${LYING}worker.js`, Buffer.concat([Buffer.from(LIES), files.get(`/${LYING}worker.js`)]));
  files.delete(`/${BROKEN}worker.js`);
  const paths: string[] = [];
  const answer = staticFiles(files);
  const server = await serve((request, response) => {
    paths.push(request.url);
    answer(request, response);
  });
  return { ...server, paths };
}

export const textOf = (page, selector: string) => page.$eval(selector, (node) => node.textContent);

export const textsOf = (page, selector: string) => page.$$eval(selector, (nodes) => nodes.map((n) => n.textContent));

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

export async function run(page) {
  await page.click('#run');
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
