/** Times the sweep. Each call should be as fast as its fastest peer, or else take no longer than any small call may. */
import { privateAdd } from 'tiny-secp256k1';
import { rotating } from '../calls.ts';
import { type Entry, type FigureSettings, quotient, type Reading, rounded, timeText } from '../figure.ts';
import { measure } from '../measure.ts';
import { defaultBackends } from '../ours.ts';
import { limits } from '../targets.ts';
import { reasonFor } from './reasons.ts';
import { nameOf, prepared, type Row, sweepRows } from './rows.ts';
import { drawn, NATIVE_PEERS, remembered } from './subject.ts';

/** Most rows are far from the target, and a glance settles them. Any other is timed again at the usual pace. */
const GLANCE = { rounds: 2, turn: 0, warmUp: 2 };
const CLOSE = 1.15;

/** How many calls that answer with a promise are awaited in a slice. */
const AWAITED = 6;

const [key, tweak] = [32, 32].map(drawn);
const smallCall = (): unknown => privateAdd(key, tweak);

/** Each one's best microseconds for a call. */
async function timesOf(runs: readonly (() => unknown)[], isAsync: boolean, rounds?: number): Promise<number[]> {
  const contenders = runs.map((run) => ({ name: '', items: 1, run }));
  if (!isAsync) return rounds ? measure(contenders, rounds) : measure(contenders, GLANCE.rounds, undefined, GLANCE);
  const bests = runs.map(() => Infinity);
  for (let round = 0; round < (rounds ?? GLANCE.rounds); round++) {
    for (const [i, run] of runs.entries()) {
      const start = performance.now();
      for (let call = 0; call < AWAITED; call++) await run();
      bests[i] = Math.min(bests[i], (1e3 * (performance.now() - start)) / AWAITED);
    }
  }
  return bests;
}

const peersFor = (row: Row, backend: string): string[] =>
  Object.keys(row.peers).filter((peer) => backend !== 'wasm' || !NATIVE_PEERS.includes(peer));

export function sweepFigures({ backends = defaultBackends(), rounds, wanted }: FigureSettings): Entry[] {
  let [smallest] = measure([{ name: '', items: 1, run: smallCall }], rounds);

  /** All the backends are timed in one contest, so each peer runs once. */
  async function readingsOf(row: Row, chosen: readonly string[]): Promise<Reading[]> {
    const names = [...chosen, ...new Set(chosen.flatMap((backend) => peersFor(row, backend)))];
    const runs = (await prepared(row, names)).map((calls) => rotating((i) => calls[i](), calls.length));
    const isAsync = row.call.includes('Async');
    const times = await timesOf(runs, isAsync);
    const timeOf = (name: string): number => times[names.indexOf(name)];

    function readingOf(backend: string): Reading & { least: number } {
      const [peer] = peersFor(row, backend).sort((a, b) => timeOf(a) - timeOf(b));
      const { value, unit, beside } = quotient(timeOf(peer), timeOf(backend));
      const allowed = limits.smallCallCost * smallest;
      if (timeOf(peer) >= allowed) return { value, unit, least: 1, beside: `${beside}; ${peer}` };
      const least = rounded(timeOf(peer) / allowed);
      return { value, unit, least, beside: `${beside}; ${peer}; ${timeText(allowed)} µs is allowed` };
    }

    if (chosen.map(readingOf).some(({ value, least }) => value < CLOSE * least)) {
      const slowest = Math.max(...chosen.map(timeOf));
      const close = [...names.keys()].filter((i) => times[i] < 2 * slowest);
      const isSmall = Math.min(...times) < limits.smallCallCost * smallest;
      const again = await timesOf([...close.map((i) => runs[i]), ...(isSmall ? [smallCall] : [])], isAsync, rounds);
      for (const [place, i] of close.entries()) times[i] = Math.min(times[i], again[place]);
      if (isSmall) smallest = Math.min(smallest, again[close.length]);
    }
    return chosen.map(readingOf);
  }

  return sweepRows(backends).flatMap((row) => {
    const figureName = (backend: string): string => `sweep: ${nameOf(row)}, ${backend}`;
    const chosen = backends.filter((backend) => peersFor(row, backend).length > 0 && wanted(figureName(backend)));
    const reason = reasonFor(nameOf(row));
    const readings = remembered(() => readingsOf(row, chosen));
    return chosen.map(
      (backend, i): Entry => [figureName(backend), async () => ({ ...(await readings(0))[i], reason })],
    );
  });
}
