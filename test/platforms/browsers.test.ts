/** Each bundler's output, in each browser. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launch, serve } from '../support/browser.ts';
import { BUNDLERS } from '../support/bundlers.ts';
import { table } from '../support/table.ts';
import { answers, program, refused, WASM, write } from './programs.ts';

const BUILDS = Object.keys(BUNDLERS).flatMap((bundler) => [
  { bundler, format: 'esm', source: 'page.mjs' },
  { bundler, format: 'iife', source: 'page.mjs' },
  { bundler, format: 'iife', source: 'page.cjs' },
]);

const pathOf = ({ bundler, format, source }) => `/${bundler}/${format}/${source}.js`;
const scripts = new Map<string, string>();
let server = null;

beforeAll(async () => {
  for (const build of BUILDS) {
    const entry = program(build.source, 'outcome.then((json) => postMessage(json));');
    scripts.set(pathOf(build), await BUNDLERS[build.bundler](entry, build.format));
  }
  server = await serve((request, response) => {
    const { pathname, searchParams } = new URL(request.url, server.url);
    const policy = searchParams.has('policy') && { 'Content-Security-Policy': searchParams.get('policy') };
    response.writeHead(200, { 'Content-Type': scripts.has(pathname) ? 'text/javascript' : 'text/html', ...policy });
    response.end(scripts.get(pathname) ?? '<!doctype html><title>curvelanes</title>');
  });
});
afterAll(() => server?.close());

/** Each starts a script, and gives where its messages and errors arrive. */
const PLACES = {
  page: (src, type) =>
    `(document.head.append(Object.assign(document.createElement('script'), { src: '${src}', type: '${type === 'module' ? type : ''}' })), window)`,
  worker: (src, type) => `new Worker('${src}', { type: '${type}' })`,
};

describe.each(['Chromium', 'Firefox'])('%s', (name) => {
  let browser = null;
  beforeAll(async () => {
    browser = await launch(name);
  });
  afterAll(() => browser?.close());

  async function report(build, place: string, query = {}) {
    const page = await browser.newPage();
    await page.goto(`${server.url}?${new URLSearchParams(query)}`);
    const json = await page.evaluate(`new Promise((resolve, reject) => {
      const target = ${PLACES[place](pathOf(build), build.format === 'esm' ? 'module' : 'classic')};
      target.onmessage = ({ data }) => resolve(data);
      target.addEventListener('error', ({ message }) => reject(new Error(message)), true);
    })`);
    await page.close();
    return JSON.parse(json);
  }

  describe.each(BUILDS)('$source by $bundler as $format', (build) => {
    test.each(Object.keys(PLACES))('runs in a %s', async (place) => {
      expect(await report(build, place)).toEqual(answers(WASM));
    });
  });

  test('a Content-Security-Policy that forbids wasm gets an error that names the fix', async () => {
    expect(await report(BUILDS[0], 'page', { policy: "script-src 'self'" })).toEqual(
      refused(/'wasm-unsafe-eval' under a Content-Security-Policy/),
    );
  });

  test('that fix is enough', async () => {
    expect(await report(BUILDS[0], 'page', { policy: "script-src 'self' 'wasm-unsafe-eval'" })).toEqual(answers(WASM));
  });
});

describe.each(Object.keys(BUNDLERS))('%s bundles only the curve that is imported', (bundler) => {
  test.each([
    ['ed25519', 'curvelanes/ed25519'],
    ['ed25519', 'curvelanes'],
    ['p256', 'curvelanes/p256'],
    ['p256', 'curvelanes'],
  ])('%s from %s', async (id, entry) => {
    const code = await BUNDLERS[bundler](
      write('one.mjs', `import { ${id} } from '${entry}'; globalThis.kept = ${id};`),
      'esm',
    );
    const named = (pattern: RegExp) => Array.from(code.matchAll(pattern), ([, name]) => name);
    expect(named(/\bid:.(\w+).,status:/g)).toEqual([id]);
    expect(named(/\bname:.(\w+).,shape:/g)).toEqual([table.find((each) => each.id === id).family.name]);
  });
});
