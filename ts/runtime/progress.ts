/** How a caller stops an asynchronous call, and hears how far it is. Batches and streams both use this. */
import type { Executor } from './backend/instance.ts';

export interface Progress {
  readonly signal?: AbortSignal;
  readonly onProgress?: (...counts: number[]) => unknown;
  readonly pool?: Executor;
}

/** Gives the signal that has stopped the call, if one has: the caller's own, or that of a pool which is closed. */
export const stoppedBy = ({ signal, pool }: Progress): AbortSignal | undefined =>
  signal?.aborted ? signal : pool?.closed?.aborted ? pool.closed : undefined;

/** Calls that share a signal share one listener, since Node warns of more than ten and searches them all to add one. */
const audiences = /* @__PURE__ */ new WeakMap<AbortSignal, Audience>();

class Audience extends Set<() => void> {
  readonly tell = (): void => {
    for (const listener of this) listener();
  };
}

/** Calls `listener` when the call is stopped, until the function that this returns is called. */
export function whenStopped({ signal, pool }: Progress, listener: () => void): (() => void) | undefined {
  if (!signal && !pool) return;
  const signals = [signal, pool?.closed].filter((each) => each !== undefined);
  for (const each of signals) {
    const audience = audiences.get(each) ?? new Audience();
    if (audience.size === 0) each.addEventListener?.('abort', audience.tell);
    audiences.set(each, audience.add(listener));
  }
  return () => {
    for (const each of signals) {
      const audience = audiences.get(each);
      try {
        if (audience?.delete(listener) && audience.size === 0) each.removeEventListener?.('abort', audience.tell);
      } catch {
        // A caller's signal must not throw into the scheduler, where other calls wait.
      }
    }
  };
}

/**
 * Wraps `onProgress` so that whatever it throws or rejects with goes to `fail`. The wrapper gives a promise for the end
 * of every report so far, if any was asynchronous. The work need not wait for that, but the call's result must.
 */
export function reporter({ onProgress }: Progress, fail: (error: unknown) => void) {
  let pending: Promise<void> | undefined;
  return (...counts: number[]): Promise<void> | undefined => {
    try {
      const [earlier, returned] = [pending, onProgress?.(...counts) as PromiseLike<unknown> | undefined];
      if (returned?.then) pending = Promise.resolve(returned).then(() => earlier, fail);
    } catch (error) {
      fail(error);
    }
    return pending;
  };
}
