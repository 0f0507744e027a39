/** `npm run bench:page -- --targets --against`, with a made-up checkout as the other side. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { measureAgainst } from '../../bench/page/against.ts';
import { buildPage } from '../../bench/page/build.ts';
import { inBrowser } from '../../bench/page/headless.ts';
import { filesOf, staticFiles } from '../../bench/page/server.ts';
import { bundle, serve } from '../support/browser.ts';

/** Its wrong public keys of x25519 show that it is this checkout which runs. */
const OTHER = `
  import { x25519 as right } from 'curvelanes/x25519';
  export { ed25519 } from 'curvelanes/ed25519';
  export const x25519 = { ...right, getPublicKey: () => new Uint8Array(32) };`;

const effort = { rounds: 2, warmUpMilliseconds: 0, sampleMilliseconds: 0 };

let server = null;
beforeAll(async () => {
  const other = mkdtempSync(join(tmpdir(), 'curvelanes-other-'));
  mkdirSync(join(other, 'dist', 'browser'), { recursive: true });
  writeFileSync(join(other, 'package.json'), JSON.stringify({ name: 'curvelanes', exports: { './*': './all.js' } }));
  writeFileSync(join(other, 'all.js'), bundle(OTHER));
  await buildPage(join(other, 'page'), { other });
  server = await serve(staticFiles(filesOf(join(other, 'page'))));
  rmSync(other, { recursive: true });
});
afterAll(() => server?.close());

test.each(['Chromium', 'Firefox'])('%s times both checkouts in each mode, but only if they agree', (name) =>
  inBrowser(name, server.url, async (session) => {
    const measure = (curve, operation) => measureAgainst(session, [{ curve, operation }], effort, () => {});
    const times = [expect.any(Number), expect.any(Number)];
    expect(await measure('ed25519', 'verify')).toMatchObject(
      ['single', 'batch', 'repeated'].map((mode) => ({ mode, ours: times, theirs: times })),
    );
    await expect(measure('x25519', 'getPublicKey')).rejects.toThrow(
      "The checkouts' answers differ in the mode single.",
    );
  }),
);
