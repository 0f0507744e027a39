/** Runs a batch without holding up the event loop: on the addon's threads, or else in short slices. */
import { LANES, type Runner } from './backend/port.ts';
import { type Kernel, PLAIN } from './kernel.ts';
import type { Chunk, Known, Result, Row, Variant } from './records.ts';
import { Snapshot } from './snapshot.ts';

export interface Work<Name extends string, T> {
  readonly name: Name;
  readonly rows: readonly Row[];
  readonly variant?: Variant;
  finish(result: Result, row: Row): T;
  readonly known?: Known;
}

export interface Progress {
  readonly signal?: AbortSignal;
  readonly onProgress?: (done: number, total: number) => void;
}

/** What a slice aims at. The next may take twice as long before its size adapts. */
const SLICE_MILLISECONDS = 3;

/** Lets timers, input and rendering run. A timer would wait 4 ms in a browser, and a second in a hidden tab. */
const nextTurn = (): Promise<void> =>
  new Promise((resolve) => {
    const { setImmediate } = globalThis as { setImmediate?(callback: () => void): void };
    if (setImmediate) return setImmediate(resolve);
    if (typeof MessageChannel === 'undefined') return setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

const inSlices = (kernel: Kernel<string>): Runner => ({
  size: 1,
  async run(request) {
    await nextTurn();
    const start = performance.now();
    const results = kernel.call(request);
    const fitting = (results.length * SLICE_MILLISECONDS) / (performance.now() - start + 0.01);
    this.size = Math.max(
      1,
      Math.min(2 * this.size, fitting > LANES ? fitting - (fitting % LANES) : Math.floor(fitting)),
    );
    return results;
  },
});

/** The rows are copied before this returns. */
export async function runLater<Name extends string, T>(
  kernel: Kernel<Name>,
  work: Work<Name, T>,
  { signal, onProgress }: Progress,
): Promise<T[]> {
  const { name, variant = PLAIN, finish } = work;
  const total = work.rows.length;
  const layout = kernel.layout(name);
  const results = new Array<T>(total);
  const queue: (Chunk & { copy: Snapshot })[] = [];
  const longCopies = new Map<Uint8Array, Uint8Array>();
  const failures: unknown[] = [];
  let done = 0;
  let next = 0;

  async function serve(runner: Runner): Promise<void> {
    try {
      while (next < queue.length && failures.length === 0 && !signal?.aborted) {
        const { indexes: waiting, table, copy } = queue[next];
        const indexes = waiting.splice(0, runner.size);
        if (waiting.length === 0) next++;
        const rows = copy.take(indexes.length);
        const answers = await runner.run({ layout, rows, variant, table });
        for (const [i, index] of indexes.entries()) results[index] = finish(answers[i], rows[i]);
        done += indexes.length;
        if (failures.length === 0 && !signal?.aborted) onProgress?.(done, total);
      }
    } catch (error) {
      failures.push(error);
    }
  }

  try {
    const chunks = kernel.chunks(layout, work.rows, { known: work.known, inBackground: true }, (result, index) => {
      results[index] = finish(result, []);
      done++;
    });
    for (const { indexes, table } of chunks) {
      const rows = indexes.map((index) => work.rows[index]);
      queue.push({ indexes, table, copy: new Snapshot(layout, rows, longCopies) });
    }
    const runners = total > done ? (kernel.port.onThreads?.(total - done) ?? [inSlices(kernel)]) : [];
    // Each ends only when its thread is done with the copies.
    await Promise.all(runners.map(serve));
    if (signal?.aborted) throw signal.reason;
    if (failures.length > 0) throw failures[0];
    if (queue.length === 0 && total > 0) onProgress?.(total, total);
    return results;
  } catch (error) {
    for (const result of results) if (result instanceof Uint8Array) result.fill(0);
    throw error;
  } finally {
    for (const { copy } of queue) copy.wipe();
    for (const copy of longCopies.values()) copy.fill(0);
  }
}
