/** Bundle size, start-up time and memory. Each figure that needs a cold process gets one. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { bundle, downloadBytes, findChromium, openSite } from '../scripts/lib/browser.ts';
import { fromRoot } from '../scripts/lib/paths.ts';
import type { Entry, Reading } from './figure.ts';
import { median } from './statistics.ts';
import { bundles, limits } from './targets.ts';

/** From a file, as a user's program is. */
export function inFreshNode(backend: string, script: string): number {
  const path = fromRoot('build', 'footprint.mjs');
  mkdirSync(fromRoot('build'), { recursive: true });
  writeFileSync(path, script);
  return Number(
    execFileSync(process.execPath, [path], { env: { ...process.env, CURVELANES_BACKEND: backend }, encoding: 'utf8' }),
  );
}

const START = `
  const start = performance.now();
  const { ed25519 } = await import('curvelanes/ed25519');
  ed25519.sign(new Uint8Array(32), new Uint8Array(32));
  const end = performance.now();
  console.log(end - start);`;

const WASM_MEMORY = `
  const { ed25519 } = await import('curvelanes/ed25519');
  const { familyModule } = await import('../dist/node/family/x25519.js');
  ed25519.signEach(Array(1000).fill({ message: new Uint8Array(1 << 17), secretKey: new Uint8Array(32) }));
  console.log(familyModule.instance.buffer.buffer.byteLength);`;

const GROWTH = `
  const { x25519 } = await import('curvelanes/x25519');
  const key = x25519.utils.randomSecretKey();
  const residentAfter = (calls) => {
    for (let i = 0; i < calls; i++) x25519.getPublicKey(key);
    return process.memoryUsage.rss();
  };
  const warm = residentAfter(200_000);
  console.log(residentAfter(1_000_000) - warm);`;

const PEER_START = `
  const start = performance.now();
  const { default: sodium } = await import('libsodium-wrappers');
  await sodium.ready;
  sodium.crypto_sign_detached(new Uint8Array(32), new Uint8Array(64));
  const end = performance.now();
  console.log(end - start);`;

const STARTS = 15;

function startInNode(backend: string): Reading {
  const turns = Array.from({ length: STARTS }, () => [inFreshNode(backend, START), inFreshNode(backend, PEER_START)]);
  const [value, peer] = [0, 1].map((i) => median(turns.map((turn) => turn[i])));
  return { value, unit: 'ms', limit: limits.startMilliseconds, beside: `libsodium.js: ${peer.toFixed(1)} ms` };
}

/** The bundle is downloaded first, so the time is parsing, compiling and signing. Each context has its own caches. */
async function startInChromium(): Promise<Reading> {
  const site = await openSite(bundle("export { ed25519 } from 'curvelanes/ed25519';"));
  const times: number[] = [];
  try {
    while (times.length < STARTS) {
      const context = await site.browser.createBrowserContext();
      const page = await context.newPage();
      await page.goto(site.url);
      const time = await page.evaluate(`(async () => {
        const url = URL.createObjectURL(await (await fetch('/bundle.js')).blob());
        await new Promise((resolve) => setTimeout(resolve, 500));
        const start = performance.now();
        const { ed25519 } = await import(url);
        ed25519.sign(new Uint8Array(32), new Uint8Array(32));
        return performance.now() - start;
      })()`);
      times.push(time as number);
      await context.close();
    }
  } finally {
    await site.close();
  }
  return { value: median(times), unit: 'ms', limit: limits.startMilliseconds };
}

export function footprints(backends: readonly string[]): Entry[] {
  return [
    ...bundles.map(
      ({ names, bytes }): Entry => [
        `bundle of ${names.join(' and ')}, minified and gzipped`,
        () => ({ value: downloadBytes(names) / 1e3, unit: 'kB', limit: bytes / 1e3 }),
      ],
    ),
    [
      'wasm memory',
      () => ({
        value: inFreshNode('wasm', WASM_MEMORY) / 2 ** 20,
        unit: 'MiB',
        limit: limits.wasmMemoryBytes / 2 ** 20,
      }),
    ],
    ...(findChromium() ? [['start: import to first signature, Chromium', startInChromium] satisfies Entry] : []),
    ...backends.flatMap((backend): Entry[] => [
      [`start: import to first signature, ${backend}`, () => startInNode(backend)],
      [
        `growth of resident memory over a million calls, ${backend}`,
        () => ({ value: inFreshNode(backend, GROWTH) / 1e6, unit: 'MB', limit: limits.growthBytes / 1e6 }),
      ],
    ]),
  ];
}
