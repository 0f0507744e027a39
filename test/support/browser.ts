/** Runs a bundle of this package in a headless browser, from a server on the loopback address. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, delimiter, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import puppeteer, { type Browser } from 'puppeteer-core';
import { root } from '../../scripts/lib/paths.ts';

/** What a user's bundler would make of `contents`. */
export function bundle(contents: string): Uint8Array {
  const stdin = { contents, resolveDir: root, loader: 'ts' as const };
  return buildSync({ stdin, bundle: true, minify: true, format: 'esm', write: false }).outputFiles[0].contents;
}

/** What a browser downloads for these entry points' exports of their own names: the bundle, gzipped. */
export function downloadBytes(entries: readonly string[]): number {
  const lines = entries.map((entry) => `export { ${basename(entry)} } from 'curvelanes/${entry}';`);
  return gzipSync(bundle(lines.join('')), { level: 9 }).length;
}

/** Each one's programs, and the variable that may give its path instead. */
const BROWSERS = {
  Chromium: { variable: 'CHROMIUM', programs: ['chromium', 'chromium-browser', 'google-chrome'] },
  Firefox: { variable: 'FIREFOX', programs: ['firefox-esr', 'firefox'] },
};

export type BrowserName = keyof typeof BROWSERS;

function findBrowser(name: BrowserName): string | undefined {
  const { variable, programs } = BROWSERS[name];
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = programs.flatMap((program) => folders.map((folder) => join(folder, program)));
  return process.env[variable] ?? paths.find((path) => existsSync(path));
}

export const findChromium = (): string | undefined => findBrowser('Chromium');

export function launch(name: BrowserName): Promise<Browser> {
  const executablePath = findBrowser(name);
  if (!executablePath)
    throw new Error(`${name} is not on the PATH; install it, or set ${BROWSERS[name].variable} to its path`);
  if (name === 'Firefox') return puppeteer.launch({ browser: 'firefox', executablePath, timeout: 0 });
  const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  const args = [...quiet, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  return puppeteer.launch({ executablePath, args, protocolTimeout: 0 });
}

export async function serve(listener: RequestListener, port = 0): Promise<{ url: string; close(): void }> {
  const server = createServer(listener);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, close: () => server.close() };
}

export interface Site {
  readonly browser: Browser;
  /** An empty page. The bundle is at /bundle.js. */
  readonly url: string;
  close(): Promise<void>;
}

/** These give the page its finest timer, and shared memory. */
export const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

export async function openSite(script: Uint8Array): Promise<Site> {
  const browser = await launch('Chromium');
  const server = await serve((request, response) => {
    const isScript = request.url === '/bundle.js';
    response.writeHead(200, { ...ISOLATED, 'Content-Type': isScript ? 'text/javascript' : 'text/html' });
    response.end(isScript ? script : '<!doctype html><title>curvelanes</title>');
  });
  return {
    browser,
    url: server.url,
    async close() {
      await browser.close();
      server.close();
    },
  };
}
