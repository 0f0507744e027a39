/** Bundle size, start-up time and memory. Each figure that needs a cold process gets one. */
import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { root } from '../scripts/lib/paths.ts';
import { median } from './measure.ts';
import { limits } from './targets.ts';

export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  readonly limit: number;
}

function inFreshNode(backend: string, script: string): number {
  const env = { ...process.env, CURVELANES_BACKEND: backend };
  return Number(
    execFileSync(process.execPath, ['--input-type=module', '--eval', script], { cwd: root, env, encoding: 'utf8' }),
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
  const { kernel } = await import('./dist/node/family/x25519.js');
  ed25519.signEach(Array(1000).fill({ message: new Uint8Array(1 << 17), secretKey: new Uint8Array(32) }));
  console.log(kernel.port.buffer.buffer.byteLength);`;

const GROWTH = `
  const { x25519 } = await import('curvelanes/x25519');
  const key = x25519.utils.randomSecretKey();
  const residentAfter = (calls) => {
    for (let i = 0; i < calls; i++) x25519.getPublicKey(key);
    return process.memoryUsage.rss();
  };
  const warm = residentAfter(200_000);
  console.log(residentAfter(1_000_000) - warm);`;

export function bundle(contents: string): Uint8Array {
  return buildSync({ stdin: { contents, resolveDir: root }, bundle: true, minify: true, format: 'esm', write: false })
    .outputFiles[0].contents;
}

/** Each entry measures one figure when called, so that a filter can skip the slow ones. */
export function footprints(backends: readonly string[]): [name: string, measure: () => Omit<Figure, 'name'>][] {
  type Entry = ReturnType<typeof footprints>[number];
  const bundleSize = (): number =>
    gzipSync(bundle("export { x25519, ed25519 } from 'curvelanes';"), { level: 9 }).length;
  return [
    [
      'bundle of x25519 and ed25519, minified and gzipped',
      () => ({ value: bundleSize() / 1e3, unit: 'kB', limit: limits.bundleBytes / 1e3 }),
    ],
    [
      'wasm memory',
      () => ({
        value: inFreshNode('wasm', WASM_MEMORY) / 2 ** 20,
        unit: 'MiB',
        limit: limits.wasmMemoryBytes / 2 ** 20,
      }),
    ],
    ...backends.flatMap((backend): Entry[] => [
      [
        `start: import to first signature, ${backend}`,
        () => ({
          value: median(Array.from({ length: 15 }, () => inFreshNode(backend, START))),
          unit: 'ms',
          limit: limits.startMilliseconds,
        }),
      ],
      [
        `growth of resident memory over a million calls, ${backend}`,
        () => ({ value: inFreshNode(backend, GROWTH) / 1e6, unit: 'MB', limit: limits.growthBytes / 1e6 }),
      ],
    ]),
  ];
}
