/** Requests on libuv's threads. Only the addon refers to this, so no browser's bundle has it. */
import { REQUEST_BYTES, RESPONSE_BYTES } from '../../../native/abi/frame.ts';
import { readResponse, writeRequest } from '../records.ts';
import { type BackendInstance, checkOutcome, type Executor, failureOf, shareOf } from './instance.ts';

export interface ThreadedInstance extends BackendInstance {
  /** Runs a request from a buffer that has no window. `streams` must stay as they are until it is done. */
  start(buffer: Uint8Array, streams: Uint8Array[]): Promise<number>;
}

export function onThreads(cores: number, poolThreads: number): Executor {
  // One more than the cores, so that none waits for the next request to be written; but files and DNS keep a thread.
  const concurrency = Math.max(1, Math.min(cores + 1, poolThreads - 1));
  const spare: Uint8Array[] = [];
  return {
    concurrency,
    turn: (step) => Promise.resolve().then(step),
    size: (_costKey, rows) => shareOf(rows, Math.min(cores, concurrency)),
    // Requests that were under way when an engine failed run again on the calling thread, on whatever took over.
    async run(module, request) {
      const instance = module.instance as ThreadedInstance;
      if (!instance.executor) return module.call(request);
      let buffer = spare.pop();
      try {
        const streams: Uint8Array[] = [];
        buffer ??= new Uint8Array(REQUEST_BYTES + RESPONSE_BYTES);
        writeRequest(buffer, request, streams);
        checkOutcome(await instance.start(buffer, streams));
        const results = readResponse(buffer, request);
        spare.push(buffer);
        return results;
      } catch (cause) {
        buffer?.fill(0);
        if (instance.isStale?.()) return module.call(request);
        throw failureOf(instance, cause);
      }
    },
  };
}
