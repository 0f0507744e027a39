/** Node, Bun and Deno get the addon where one fits, and otherwise wasm. CURVELANES_BACKEND overrides that. */

import { REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES } from '../../../native/abi/frame.ts';
import { CurveError, reasonOf } from '../../errors.ts';
import type { Executor } from '../executor.ts';
import { checksumOf, type Part, readChecksums } from './checksum.ts';
import { fastestSummer } from './fletcher.ts';
import { installed } from './installed.ts';
import type { BackendInstance, ModuleSource, Pull } from './instance.ts';
import { onThreads, type ThreadedInstance } from './threads.ts';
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
  } catch (error) {
    if (error instanceof RangeError) throw error; // The stack is full.
    return undefined; // Deno, without permission to read it.
  }
}

interface Loaded {
  readonly addon: Addon;
  readonly executor: Executor;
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
  const addon = module.exports as Addon;
  const executor = onThreads(addon.cores, Number.parseInt(environment('UV_THREADPOOL_SIZE') ?? '', 10) || POOL_THREADS);
  return { addon, executor, check: (family) => check(families[family]) };
}

let loaded: Loaded | undefined;

function openAddon(module: ModuleSource, pull: Pull, wanted: string): BackendInstance {
  loaded ??= loadAddon();
  const { executor, addon } = loaded;
  const { kernels, families, call, start } = addon;
  const family = families.indexOf(module.name);
  if (family < 0) throw new Error(`it was built without ${module.name}`);
  const kernel = wanted === 'native' ? kernels.length - 1 : kernels.indexOf(wanted);
  if (kernel < 0) throw new Error(`its kernels on this CPU are ${kernels.join(', ')}`);
  loaded.check(module.name);
  const buffer = new Uint8Array(REQUEST_BYTES + RESPONSE_BYTES + WINDOW_BYTES);
  const instance: ThreadedInstance = {
    backend: { kind: 'native', kernel: kernels[kernel] },
    buffer,
    call: () => call(family, kernel, buffer, pull),
    executor,
    start: (own, streams) => start(family, kernel, own, streams),
  };
  return instance;
}

function fallBack(module: ModuleSource, pull: Pull, fallbackReason: string): BackendInstance {
  try {
    const instance = openWasm(module, pull);
    return { ...instance, backend: { ...instance.backend, fallbackReason } };
  } catch (cause) {
    throw new CurveError('BACKEND_UNAVAILABLE', `${fallbackReason}; and ${reasonOf(cause)}`, { cause });
  }
}

/** More than opening the addon takes, in arguments of 8 bytes. */
const STACK_PROBE = 16 * 1024;

/** A full stack can make any step fail, in the guise of a damaged or missing addon. That must not decide the backend. */
function hasStackRoom(): boolean {
  try {
    return Reflect.apply(Boolean, undefined, new Array(STACK_PROBE).fill(true));
  } catch {
    return false;
  }
}

export function openBackend(module: ModuleSource, pull: Pull): BackendInstance {
  const forced = environment('CURVELANES_BACKEND');
  if (forced === 'wasm') return openWasm(module, pull);
  try {
    return openAddon(module, pull, forced ?? 'native');
  } catch (cause) {
    if (!hasStackRoom())
      throw new CurveError(
        'BACKEND_UNAVAILABLE',
        'the stack is too full to open a backend; call from a shallower place',
        { cause },
      );
    const reason = `the addon for ${process.platform}-${process.arch} cannot be used: ${reasonOf(cause)}`;
    if (!forced) return fallBack(module, pull, reason);
    const message = `CURVELANES_BACKEND is ${JSON.stringify(forced)}, but ${reason}; unset it, or set it to wasm`;
    throw new CurveError('BACKEND_UNAVAILABLE', message, { cause });
  }
}
