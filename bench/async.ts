/** Asynchronous calls: what a second core gives, what a lone call costs, and how long the event loop has to wait. */
import { availableParallelism } from 'node:os';
import { type Entry, quotientOfBests, type Reading } from './figure.ts';
import { type Input, makeInputs, repeated } from './inputs.ts';
import { type Contestant, loadCurve } from './ours.ts';
import { median } from './statistics.ts';
import { BATCH, limits } from './targets.ts';

const CURVES = ['p256', 'ed25519', 'p521'];
const THREADS = 2;
/** About how long a batch takes on one thread. */
const BATCH_MILLISECONDS = 100;

type Verify = () => boolean[] | Promise<boolean[]>;

async function millisecondsOf(verify: Verify): Promise<number> {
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

/** Times two ways to verify the same items, in turns. The value is the first's time over the second's. */
export async function compare(rounds: number, count: number, ...ways: [Verify, Verify]) {
  const times: number[][] = [[], []];
  for (let round = 0; round < rounds; round++)
    for (const [i, way] of ways.entries()) times[i].push((1e3 * (await millisecondsOf(way))) / count);
  return quotientOfBests(times);
}

/** On the addon, what its threads gain; in wasm, what the turns cost. */
async function againstOneCall(curve: Contestant, rounds: number): Promise<Reading> {
  const items = await longBatch(curve);
  const [now, later] = [() => curve.verifyEach(items), () => curve.verifyEachAsync(items)];
  return curve.backend().kind === 'wasm'
    ? compare(rounds, items.length, later, now)
    : { ...(await compare(rounds, items.length, now, later)), least: limits.twoCoreSpeedUp };
}

/** The longest wait for a 1 ms timer, from when calls return with their inputs copied until they settle. */
async function longestWait(pending: Promise<unknown>): Promise<number> {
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

export async function stall(rounds: number, start: () => Promise<unknown>): Promise<Reading> {
  const waits: number[] = [];
  while (waits.length < rounds) waits.push(await longestWait(start()));
  const beside = `the median run; in the worst, ${Math.max(...waits).toFixed(1)} ms`;
  return { value: median(waits), unit: 'ms', limit: limits.stallMilliseconds, beside };
}

async function stallOfBatch(curve: Contestant, rounds: number): Promise<Reading> {
  const items = await longBatch(curve);
  return stall(rounds, () => curve.verifyEachAsync(items));
}

/** Enough calls for many turns, so that the waits between turns are counted. */
const LONE_CALLS = 500;

/** Gives two loops over the same calls under one prepared key: one awaits each call, and the other is synchronous. */
async function loneLoops(curve: Contestant): Promise<[awaited: () => Promise<boolean[]>, plain: Verify]> {
  const [{ signature, message, publicKey }] = makeInputs(curve);
  const key = curve.preparePublicKey(publicKey, { precompute: true });
  const awaited = async (): Promise<boolean[]> => {
    const verdicts: boolean[] = [];
    while (verdicts.length < LONE_CALLS) verdicts.push(await curve.verifyAsync(signature, message, key));
    return verdicts;
  };
  const plain = (): boolean[] => Array.from({ length: LONE_CALLS }, () => curve.verify(signature, message, key));
  await compare(2, LONE_CALLS, awaited, plain);
  return [awaited, plain];
}

async function loneCall(curve: Contestant, rounds: number): Promise<Reading> {
  return { ...(await compare(rounds, LONE_CALLS, ...(await loneLoops(curve)))), limit: limits.loneCallCost };
}

async function stallOfLoop(curve: Contestant, rounds: number): Promise<Reading> {
  const [awaited] = await loneLoops(curve);
  // The loop starts only once the timer is set, since its first calls run at once.
  return stall(rounds, () => Promise.resolve().then(awaited));
}

export const asyncFigures = (backends: readonly string[], rounds: number): Entry[] =>
  backends.flatMap((backend) =>
    CURVES.flatMap((id): Entry[] => {
      const name = backend === 'wasm' ? 'time against verifyEach' : `speed-up on ${availableParallelism()} cores`;
      return [
        [`async ${name}: ${id}, ${backend}`, () => againstOneCall(loadCurve(id, backend), rounds)],
        [`async stall of the event loop: ${id}, ${backend}`, () => stallOfBatch(loadCurve(id, backend), rounds)],
        [`async lone call against verify: ${id}, ${backend}`, () => loneCall(loadCurve(id, backend), rounds)],
        [`async stall by a loop of lone calls: ${id}, ${backend}`, () => stallOfLoop(loadCurve(id, backend), rounds)],
      ];
    }),
  );
