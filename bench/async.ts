/** Asynchronous batches: what a second core gives, and how long the event loop has to wait. */
import { availableParallelism } from 'node:os';
import type { Entry } from './figure.ts';
import { type Input, makeInputs, repeated } from './inputs.ts';
import { type Contestant, loadCurve } from './ours.ts';
import { median, ratio } from './statistics.ts';
import { BATCH, limits } from './targets.ts';

const CURVES = ['p256', 'ed25519', 'p521'];
const THREADS = 2;
/** About how long a batch takes on one thread. */
const BATCH_MILLISECONDS = 300;

async function millisecondsOf(verify: () => boolean[] | Promise<boolean[]>): Promise<number> {
  const start = performance.now();
  const verdicts = await verify();
  const end = performance.now();
  if (verdicts.includes(false)) throw new Error('a good signature was refused');
  return end - start;
}

/** Whole requests for each thread. Leaves both calls warm. */
async function longBatch(curve: Contestant): Promise<Input[]> {
  const inputs = makeInputs(curve);
  await millisecondsOf(() => curve.verifyEach(inputs));
  const each = await millisecondsOf(() => curve.verifyEach(inputs));
  const items = repeated(inputs, BATCH * THREADS * Math.ceil(BATCH_MILLISECONDS / THREADS / each));
  await millisecondsOf(() => curve.verifyEachAsync(items));
  return items;
}

/** The library reads the size of the pool when it opens a curve, and starts one request more than that. */
function loadOnTwoThreads(id: string, backend: string): Contestant {
  const before = process.env.UV_THREADPOOL_SIZE;
  process.env.UV_THREADPOOL_SIZE = String(THREADS);
  try {
    return loadCurve(id, backend);
  } finally {
    if (before === undefined) delete process.env.UV_THREADPOOL_SIZE;
    else process.env.UV_THREADPOOL_SIZE = before;
  }
}

async function speedUp(curve: Contestant, rounds: number) {
  const items = await longBatch(curve);
  const [now, later]: number[][] = [[], []];
  while (now.length < rounds) {
    now.push(await millisecondsOf(() => curve.verifyEach(items)));
    later.push(await millisecondsOf(() => curve.verifyEachAsync(items)));
  }
  const beside = [now, later].map((times) => `${((1e3 * median(times)) / items.length).toFixed(1)} µs`).join(' / ');
  return { value: ratio(now, later), unit: '×', least: limits.twoCoreSpeedUp, beside };
}

/** The longest wait for a 1 ms timer, from when the call returns with its inputs copied until it settles. */
async function longestWait(curve: Contestant, items: readonly Input[]): Promise<number> {
  const pending = curve.verifyEachAsync(items);
  let [last, longest] = [performance.now(), 0];
  const tick = (): void => {
    const now = performance.now();
    [last, longest] = [now, Math.max(longest, now - last)];
  };
  const timer = setInterval(tick, 1);
  await pending.finally(() => clearInterval(timer));
  tick();
  return longest;
}

async function stall(curve: Contestant, rounds: number) {
  const items = await longBatch(curve);
  const waits: number[] = [];
  while (waits.length < rounds) waits.push(await longestWait(curve, items));
  const beside = `the median batch of ${items.length} items; in the worst, ${Math.max(...waits).toFixed(1)} ms`;
  return { value: median(waits), unit: 'ms', limit: limits.stallMilliseconds, beside };
}

export const asyncFigures = (backends: readonly string[], rounds: number): Entry[] =>
  backends.flatMap((backend) =>
    CURVES.flatMap((id): Entry[] => {
      const twoCores: Entry = [
        `async speed-up on two cores: ${id}, ${backend}`,
        () => speedUp(loadOnTwoThreads(id, backend), rounds),
      ];
      return [
        ...(backend !== 'wasm' && availableParallelism() >= THREADS ? [twoCores] : []),
        [`async stall of the event loop: ${id}, ${backend}`, () => stall(loadCurve(id, backend), rounds)],
      ];
    }),
  );
