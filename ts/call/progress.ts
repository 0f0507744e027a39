/** The options that every asynchronous call has. */
import { wrongType } from '../errors.ts';
import type { Executor } from '../runtime/backend/instance.ts';
import type { Progress } from '../runtime/progress.ts';
import { readOptions } from './arguments.ts';

/** Finds the executor of each pool that `createPool` made. */
export const pools = /* @__PURE__ */ new WeakMap<object, Executor>();

function readPool(pool: unknown): Executor {
  const executor = pools.get(pool as object);
  if (!executor)
    throw wrongType('options.pool', 'a pool', pool, 'make one with createPool, from the same copy of this library');
  if (executor.closed?.aborted) throw executor.closed.reason;
  return executor;
}

/** Calls without options share this, since thousands of them may wait. */
const UNWATCHED: Progress = {};

/** Gives those options, and then the call's own. A call on one item has no progress to report. */
export function readProgress(options: unknown, hasProgress: boolean): [progress: Progress, others: unknown] {
  if (options === undefined) return [UNWATCHED, undefined];
  const { signal, pool, ...rest } = readOptions(options);
  const { onProgress, ...others } = rest;
  if (signal !== undefined && typeof (signal as AbortSignal | null)?.aborted !== 'boolean')
    throw wrongType('options.signal', 'an AbortSignal', signal);
  if (onProgress !== undefined && typeof onProgress !== 'function')
    throw wrongType('options.onProgress', 'a function', onProgress);
  return [
    { signal, onProgress, pool: pool === undefined ? pool : readPool(pool) } as Progress,
    hasProgress ? others : rest,
  ];
}
