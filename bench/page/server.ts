/** Answers requests with the files of a flat folder. They are read once, so no request ever names a path on disk. */
import { readdirSync, readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { extname, join } from 'node:path';

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** By path in a URL, under `base`. */
export const filesOf = (folder: string, base = '/'): Map<string, Uint8Array> =>
  new Map(readdirSync(folder).map((name) => [base + name, readFileSync(join(folder, name))]));

export const staticFiles =
  (files: ReadonlyMap<string, Uint8Array>, headers: Readonly<Record<string, string>> = {}): RequestListener =>
  (request, response) => {
    const path = (request.url ?? '').split('?')[0].replace(/\/$/, '/index.html');
    const contents = files.get(path);
    const type = contents ? MEDIA_TYPES[extname(path)] : 'text/plain';
    response.writeHead(contents ? 200 : 404, { ...headers, 'Content-Type': type, 'Cache-Control': 'no-cache' });
    response.end(contents ?? 'Not found');
  };
