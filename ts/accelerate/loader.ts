/** The hooks for a Node that runs them on a thread of their own. */
import type { InitializeHook, LoadHook } from 'node:module';
import type { MessagePort } from 'node:worker_threads';
import { loaded, REGISTRATION, type Setting } from './loading.ts';
import type { Mode } from './transform.ts';

let setting: Setting;

export const initialize: InitializeHook<{ mode: Mode; port: MessagePort }> = ({ mode, port }) => {
  setting = { mode, note: (copy) => port.postMessage(copy) };
  // Another loader may import noble on this thread. There every hook declines.
  const declining = new Proxy({}, { get: () => () => undefined });
  Reflect.defineProperty(globalThis, Symbol.for(REGISTRATION), { value: { hooksAt: () => declining } });
};

export const load: LoadHook = async (url, context, next) => loaded(url, await next(url, context), setting);
