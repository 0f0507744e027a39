/** Runs a bundle of this package in headless Chromium, from a server on the loopback address. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import puppeteer, { type Browser } from 'puppeteer-core';
import { root } from './paths.ts';

/** What a user's bundler would make of `contents`. */
export function bundle(contents: string): Uint8Array {
  const stdin = { contents, resolveDir: root, loader: 'ts' as const };
  return buildSync({ stdin, bundle: true, minify: true, format: 'esm', write: false }).outputFiles[0].contents;
}

/** What a browser downloads for these exports of the package: their bundle, gzipped. */
export const downloadBytes = (names: readonly string[]): number =>
  gzipSync(bundle(`export { ${names.join(', ')} } from 'curvelanes';`), { level: 9 }).length;

export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
}

export interface Site {
  readonly browser: Browser;
  /** An empty page. The bundle is at /bundle.js. */
  readonly url: string;
  close(): Promise<void>;
}

/** These give the page its finest timer, and shared memory. */
const ISOLATED = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

export async function openSite(script: Uint8Array): Promise<Site> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium is not on the PATH; install it, or set CHROMIUM to its path');
  const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  const args = [...quiet, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  const browser = await puppeteer.launch({ executablePath, args, protocolTimeout: 0 });
  const server = createServer((request, response) => {
    const isScript = request.url === '/bundle.js';
    response.writeHead(200, { ...ISOLATED, 'Content-Type': isScript ? 'text/javascript' : 'text/html' });
    response.end(isScript ? script : '<!doctype html><title>curvelanes</title>');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    browser,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      await browser.close();
      server.close();
    },
  };
}
