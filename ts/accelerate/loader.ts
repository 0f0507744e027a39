/** The hooks for a Node that runs them on a thread of their own. */
import type { InitializeHook, LoadHook } from 'node:module';
import type { MessagePort } from 'node:worker_threads';
import { loaded, REGISTRATION, type Setting } from './loading.ts';
import type { Mode } from './transform.ts';

let setting: Setting;

/** Every hook but those given returns nothing, so that noble does the work. */
const declining = (given: object): object =>
  new Proxy(given, { get: (_, name) => Reflect.get(given, name) ?? (() => undefined) });

export const initialize: InitializeHook<{ mode: Mode; port: MessagePort }> = ({ mode, port }) => {
  setting = { mode, note: (copy) => port.postMessage(copy) };
  // Another loader may import noble on this thread. There every hook declines.
  const hooks = declining({ groups: declining({ hasher: (_: unknown, createHasher: unknown) => createHasher }) });
  Reflect.defineProperty(globalThis, Symbol.for(REGISTRATION), { value: { hooksAt: () => hooks, complain() {} } });
};

export const load: LoadHook = async (url, context, next) => loaded(url, await next(url, context), setting);
