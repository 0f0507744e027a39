/** Bundle size, start-up time and memory. Each figure that needs a cold process gets one. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { fromRoot } from '../scripts/lib/paths.ts';
import { bundle, downloadBytes, findChromium, openSite } from '../test/support/browser.ts';
import { type Entry, quotientOfBests, type Reading } from './figure.ts';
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

/** Prints the milliseconds from the import of ed25519 to its first signature. */
const startOf = (specifier: string): string => `
  const start = performance.now();
  const { ed25519 } = await import('${specifier}');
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

const STARTS = 7;
const ONE_CURVE = 'curvelanes/ed25519';

/** The first import's time, divided by the second's. */
function startInNode(backend: string, ...specifiers: [string, string]): Reading {
  const turns = Array.from({ length: STARTS }, () => specifiers.map((each) => inFreshNode(backend, startOf(each))));
  return quotientOfBests(
    specifiers.map((_, i) => turns.map((turn) => turn[i])),
    'ms',
  );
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
  return { value: Math.min(...times), unit: 'ms' };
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
      }),
    ],
    ...(findChromium() ? [['start: import to first signature, Chromium', startInChromium] satisfies Entry] : []),
    ...backends.flatMap((backend): Entry[] => [
      [
        `start: import to first signature, speed against noble, ${backend}`,
        () => ({ ...startInNode(backend, '@noble/curves/ed25519.js', ONE_CURVE), least: limits.startSpeedUp }),
      ],
      [
        `start: import to first signature, the root's time against one curve's, ${backend}`,
        () => ({ ...startInNode(backend, 'curvelanes', ONE_CURVE), limit: limits.rootStartCost }),
      ],
      [
        `growth of resident memory over a million calls, ${backend}`,
        () => ({ value: inFreshNode(backend, GROWTH) / 1e6, unit: 'MB', limit: limits.growthBytes / 1e6 }),
      ],
    ]),
  ];
}
