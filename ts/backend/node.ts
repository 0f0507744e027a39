/** Node, Bun and Deno get the addon where one fits, and otherwise wasm. CURVELANES_BACKEND overrides that. */

import { REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES } from '../abi.ts';
import { CurveError, reasonOf } from '../errors.ts';
import type { Module, Port, Pull } from './port.ts';
import { openWasm } from './wasm.ts';

interface Addon {
  readonly kernels: readonly string[];
  readonly families: readonly string[];
  readonly cores: number;
  call(family: number, kernel: number, buffer: Uint8Array, pull: Pull): number;
  start(family: number, kernel: number, buffer: Uint8Array, streams: readonly Uint8Array[]): Promise<number>;
}

/** libuv's default. */
const POOL_THREADS = 4;

function environment(name: string): string | undefined {
  try {
    return process.env[name] || undefined;
  } catch {
    return undefined; // Deno, without permission to read it.
  }
}

/** Not by `require`: setting that up from an ES module takes longer than the first signature. */
function loadAddon(): Addon {
  // Node has import.meta.filename from 20.11. A Windows path in a URL starts with a slash before its drive.
  const file = import.meta.filename ?? decodeURIComponent(new URL(import.meta.url).pathname).replace(/^\/(?=\w:)/, '');
  // A bundle lies in someone else's folder, and whatever is beside that must not be run.
  const [, dist] = /^(.*)[\\/](?:node|commonjs)[\\/]curvelanes-core\.js$/s.exec(file) ?? [];
  if (dist === undefined) throw new Error('this copy of the library is bundled');
  const loaded = { exports: {} };
  process.dlopen(loaded, `${dist}/addon/${process.platform}-${process.arch}.node`);
  return loaded.exports as Addon;
}

let addon: Addon | undefined;

function openAddon(module: Module, pull: Pull, wanted: string): Port {
  addon ??= loadAddon();
  const { kernels, families, cores, call, start } = addon;
  const family = families.indexOf(module.name);
  if (family < 0) throw new Error(`it was built without ${module.name}`);
  const kernel = wanted === 'native' ? kernels.length - 1 : kernels.indexOf(wanted);
  if (kernel < 0) throw new Error(`its kernels on this CPU are ${kernels.join(', ')}`);
  const buffer = new Uint8Array(REQUEST_BYTES + RESPONSE_BYTES + WINDOW_BYTES);
  return {
    backend: { kind: 'native', kernel: kernels[kernel] },
    buffer,
    call: () => call(family, kernel, buffer, pull),
    threads: Math.max(1, Math.min(cores, Number.parseInt(environment('UV_THREADPOOL_SIZE') ?? '', 10) || POOL_THREADS)),
    start: (own, streams) => start(family, kernel, own, streams),
  };
}

export function openPort(module: Module, pull: Pull): Port {
  const forced = environment('CURVELANES_BACKEND');
  if (forced === 'wasm') return openWasm(module, pull);
  try {
    return openAddon(module, pull, forced ?? 'native');
  } catch (cause) {
    const reason = `the addon for ${process.platform}-${process.arch} cannot be used: ${reasonOf(cause)}`;
    if (!forced) return openWasm(module, pull, reason);
    const message = `CURVELANES_BACKEND is ${JSON.stringify(forced)}, but ${reason}; unset it, or set it to wasm`;
    throw new CurveError('BACKEND_UNAVAILABLE', message, { cause });
  }
}
