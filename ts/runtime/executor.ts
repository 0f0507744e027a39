/** Where the scheduler's requests run; and the executor for wasm on the calling thread, which runs them in short turns. */
import { FLAG, MOST_ITEMS } from '../../native/abi/frame.ts';
import type { FamilyModule } from './module.ts';
import type { Request, Result } from './records.ts';

declare global {
  /** Set by the build. An edge runtime ends a request's timers with it, so there no call may wait on another's. */
  var AT_THE_EDGE: boolean | undefined;
}

export interface Executor {
  /** How many requests it takes at once. */
  readonly slots: number;
  readonly isInline?: boolean;
  /** Runs `step`, which makes one request, when there is room for it, and never before this returns. */
  turn(step: () => Promise<void>): Promise<void>;
  /** How many rows the next request should have, of the `rows` with this key that wait or run. */
  size(costKey: string, rows: number): number;
  run(module: FamilyModule, request: Request, costKey: string): Promise<Result[]> | Result[];
}

/** A whole number of the widest vectors for each thread. */
export const shareOf = (rows: number, threads: number): number => 8 * Math.ceil(rows / threads / 8);

/** Lets timers, input and rendering run. A timer would wait 4 ms in a browser, and a second in a hidden tab. */
const nextTask = (): Promise<void> =>
  new Promise((resolve) => {
    if (globalThis.setImmediate) return void globalThis.setImmediate(resolve);
    if (!globalThis.MessageChannel) return void setTimeout(resolve);
    const { port1, port2 } = new globalThis.MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

/** No step starts once a turn is this old. */
const TURN_MILLISECONDS = 1;

type Runner = <T>(step: () => T | Promise<T>) => Promise<T>;

/** Gives `run` one step at a time, in order. */
function oneAtATime(run: Runner): Runner {
  if (globalThis.AT_THE_EDGE) return run;
  let last: Promise<unknown> = Promise.resolve();
  return (step) => {
    const result = last.then(() => run(step));
    const forget = (): void => {};
    last = result.then(forget, forget);
    return result;
  };
}

let turnStart = -Infinity;

/** Steps of all calls run one after another, so together they hold the event loop no longer than one would. */
const inTurn = /* @__PURE__ */ oneAtATime(async (step) => {
  // A clock that is coarse, or stands still as at the edge, must not keep a turn going.
  const age = performance.now() - turnStart;
  if (age >= TURN_MILLISECONDS || age <= 0) {
    await nextTask();
    turnStart = performance.now();
  }
  return step();
});

/** However many messages are being hashed, together they have one place among those steps. */
export const inHashingTurn = /* @__PURE__ */ oneAtATime(inTurn);

/** What a request aims at. Raw keys can cost twice what prepared ones did, but a sum of signatures varies little. */
const [USUAL_MILLISECONDS, SUM_MILLISECONDS] = [3.5, 6];

/** Valid signatures can be made cheap to verify, so time alone is no guide. A dear one costs about a field's bytes, cubed. */
const MOST_WORK = 800_000;

/** Contexts are the caller's, so their number has no bound. */
const MOST_SIZES = 256;
const sizes = /* @__PURE__ */ new Map<string, number>();

export const INLINE: Executor = {
  slots: 1,
  isInline: true,
  turn: inTurn,
  size: (costKey) => sizes.get(costKey) ?? 1,
  run(module, request, costKey) {
    const start = performance.now();
    const results = module.call(request);
    const elapsed = performance.now() - start + 0.01;
    const isSum = request.options.flags & FLAG.together;
    const aim = isSum ? SUM_MILLISECONDS : USUAL_MILLISECONDS;
    const most = isSum ? MOST_ITEMS : Math.max(4, MOST_WORK / module.source.shape.size ** 3);
    // A refused item may have cost nothing, so only the others show that more would fit.
    const accepted = results.filter((result) => typeof result !== 'number').length;
    const fitting = (count: number): number => (count * aim) / elapsed;
    const wanted =
      elapsed > aim
        ? fitting(results.length)
        : Math.max(this.size(costKey, 0), Math.min(2 * accepted, fitting(accepted)));
    const size = Math.floor(Math.min(most, wanted)) || 1;
    if (sizes.size >= MOST_SIZES && !sizes.has(costKey)) sizes.clear();
    sizes.set(costKey, size > 4 ? size - (size % 4) : size);
    return results;
  },
};
