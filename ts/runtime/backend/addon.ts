/** Loads the addon, and opens one of its families with the engines that have not failed their trials. */
import { REQUEST_BYTES, RESPONSE_BYTES, WINDOW_BYTES } from '../../../native/abi/frame.ts';
import { addonPath } from './addon-file.ts';
import { environment } from './installed.ts';
import { type BackendInstance, type Executor, fillWindow, type ModuleSource, type Slots } from './instance.ts';
import { onThreads, type ThreadedInstance } from './threads.ts';

type Pull = (item: number, block: number) => number;

/** native/addon/addon.c says what these are. */
interface Addon {
  readonly kernels: readonly string[];
  readonly families: readonly string[];
  readonly engines: readonly string[];
  readonly cores: number;
  failures(family: number): number;
  call(family: number, kernel: number, buffer: Uint8Array, pull: Pull, failures: number): number;
  start(family: number, kernel: number, buffer: Uint8Array, streams: Uint8Array[], failures: number): Promise<number>;
  release(slot: number): void;
}

/** libuv's default. */
const POOL_THREADS = 4;

/** Not by `require`: setting that up from an ES module takes longer than the first signature. */
function loadAddon(isDemanded: boolean): { addon: Addon; executor: Executor; slots: Slots } {
  const module = { exports: {} };
  process.dlopen(module, addonPath(isDemanded));
  const addon = module.exports as Addon;
  const poolThreads = Number.parseInt(environment('UV_THREADPOOL_SIZE') ?? '', 10) || POOL_THREADS;
  const slots = { count: 0, free: [], idleBytes: 0, release: addon.release };
  return { addon, executor: onThreads(addon.cores, poolThreads), slots };
}

let loaded: ReturnType<typeof loadAddon> | undefined;

/** `forced` is the value of CURVELANES_BACKEND. Throws the reason why the addon cannot serve. */
export function openAddon(module: ModuleSource, forced: string | undefined): BackendInstance {
  loaded ??= loadAddon(forced !== undefined);
  const { executor, addon, slots } = loaded;
  const { kernels, families, engines, call, start } = addon;
  const family = families.indexOf(module.name);
  if (family < 0) throw new Error(`it was built without ${module.name}`);
  const namesKernel = forced !== undefined && forced !== 'native';
  const kernel = namesKernel ? kernels.indexOf(forced) : kernels.length - 1;
  if (kernel < 0) throw new Error(`its kernels on this CPU are ${kernels.join(', ')}`);

  const failures = addon.failures(family);
  const failed = engines.filter((_, place) => (failures >>> place) & 1);
  const fault = `the self-test for ${module.name} failed on ${failed.join(', ')}`;
  // The portable engine is the last in every list, so nothing in the addon can take over from it.
  if (failed.some((engine) => namesKernel || engine.startsWith('portable'))) throw new Error(fault);

  const buffer = new Uint8Array(REQUEST_BYTES + RESPONSE_BYTES + WINDOW_BYTES);
  const pull: Pull = (item, block) => fillWindow(instance, item, block);
  const instance: ThreadedInstance = {
    backend: {
      kind: 'native',
      kernel: kernels[kernel],
      ...(failures !== 0 && { fallbackReason: `${fault}, so the addon's other engines run instead` }),
    },
    buffer,
    streams: [],
    slots,
    call: () => call(family, kernel, buffer, pull, failures),
    isStale: () => addon.failures(family) !== failures,
    executor,
    start: (own, streams) => start(family, kernel, own, streams, failures),
  };
  return instance;
}
