/** Node, Bun and Deno get the addon where one fits, and otherwise wasm. CURVELANES_BACKEND overrides that. */

import { REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES } from '../abi.ts';
import { CurveError, reasonOf } from '../errors.ts';
import { checksumOf, type Part, readChecksums } from './checksum.ts';
import { installed } from './installed.ts';
import type { Module, Port, Pull } from './port.ts';
import { fastestSummer } from './sums.ts';
import { onThreads, type ThreadedPort } from './threads.ts';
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

interface Loaded {
  readonly addon: Addon;
  /** Throws if that family's code is damaged. */
  check(family: string): void;
}

/** Not by `require`: setting that up from an ES module takes longer than the first signature. */
function loadAddon(): Loaded {
  const { dist, files } = installed();
  if (process.arch === 'arm' && Number(Reflect.get(process.config.variables, 'arm_version')) < 7)
    throw new Error('it needs ARMv7');
  const path = `${dist}/addon/${process.platform}-${process.arch}.node`;
  const { common, families } = readChecksums(files, path);
  const summer = fastestSummer();
  const check = (part?: Part): void => {
    if (part && checksumOf(files, summer, path, part.ranges) !== part.sum)
      throw new Error(`${path} is damaged or was changed: its checksum is wrong; install the package again`);
  };
  check(common);
  const module = { exports: {} };
  process.dlopen(module, path);
  return { addon: module.exports as Addon, check: (family) => check(families[family]) };
}

let loaded: Loaded | undefined;

function openAddon(module: Module, pull: Pull, wanted: string): Port {
  loaded ??= loadAddon();
  const { kernels, families, cores, call, start } = loaded.addon;
  const family = families.indexOf(module.name);
  if (family < 0) throw new Error(`it was built without ${module.name}`);
  const kernel = wanted === 'native' ? kernels.length - 1 : kernels.indexOf(wanted);
  if (kernel < 0) throw new Error(`its kernels on this CPU are ${kernels.join(', ')}`);
  loaded.check(module.name);
  const buffer = new Uint8Array(REQUEST_BYTES + RESPONSE_BYTES + WINDOW_BYTES);
  const port: ThreadedPort = {
    backend: { kind: 'native', kernel: kernels[kernel] },
    buffer,
    call: () => call(family, kernel, buffer, pull),
    threads: Math.max(1, Math.min(cores, Number.parseInt(environment('UV_THREADPOOL_SIZE') ?? '', 10) || POOL_THREADS)),
    start: (own, streams) => start(family, kernel, own, streams),
    onThreads: (total) => onThreads(port, total),
  };
  return port;
}

function fallBack(module: Module, pull: Pull, fallbackReason: string): Port {
  try {
    const port = openWasm(module, pull);
    return { ...port, backend: { ...port.backend, fallbackReason } };
  } catch (cause) {
    throw new CurveError('BACKEND_UNAVAILABLE', `${fallbackReason}; and ${reasonOf(cause)}`, { cause });
  }
}

export function openPort(module: Module, pull: Pull): Port {
  const forced = environment('CURVELANES_BACKEND');
  if (forced === 'wasm') return openWasm(module, pull);
  try {
    return openAddon(module, pull, forced ?? 'native');
  } catch (cause) {
    const reason = `the addon for ${process.platform}-${process.arch} cannot be used: ${reasonOf(cause)}`;
    if (!forced) return fallBack(module, pull, reason);
    const message = `CURVELANES_BACKEND is ${JSON.stringify(forced)}, but ${reason}; unset it, or set it to wasm`;
    throw new CurveError('BACKEND_UNAVAILABLE', message, { cause });
  }
}
