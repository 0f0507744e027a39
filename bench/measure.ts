/** Times contenders in short slices, in turn, and keeps each one's best: a busy machine only ever adds time. */

export interface Contender {
  readonly name: string;
  /** Operations in one call. */
  readonly items: number;
  run(): unknown;
}

/** One process can run the same code twice as fast as another, so rows and programs are timed in this many. */
export const PROCESSES = 3;

const SLICE_MILLISECONDS = 1;
/** In milliseconds. A turn has as many slices as fit. */
const PACE = { turn: 4, warmUp: 20 };
/** A contender whose one call outlasts a turn sits out some rounds, but takes at least this many turns. */
const LEAST_TURNS = 6;

/** Results land here, so that no call can be optimised away. */
export let sink: unknown;

/** Milliseconds for one call, in the best slice that fits in that time. There is always one slice. */
function bestSlice(run: Contender['run'], calls: number, milliseconds: number): number {
  let [best, now] = [Infinity, performance.now()];
  const end = now + milliseconds;
  do {
    const start = now;
    for (let i = 0; i < calls; i++) sink = run();
    now = performance.now();
    best = Math.min(best, (now - start) / calls);
  } while (now < end);
  return best;
}

/** Each contender's microseconds for one operation. */
export function measure(
  contenders: readonly Contender[],
  rounds: number,
  progress: (round: number) => void = () => {},
  { turn, warmUp } = PACE,
): number[] {
  const paces = contenders.map(({ run }) => bestSlice(run, 1, warmUp));
  // A long call is a slice by itself, so one of the warm-up counts too.
  const bests = paces.map((pace) => (pace > PACE.turn ? pace : Infinity));
  for (let round = 0; round < rounds; round++) {
    progress(round);
    for (const [i, { run }] of contenders.entries()) {
      const period = Math.max(1, Math.floor(Math.min(paces[i] / PACE.turn, rounds / LEAST_TURNS)));
      if (round % period !== 0) continue;
      const calls = Math.ceil(SLICE_MILLISECONDS / Math.max(paces[i], 1e-5));
      bests[i] = Math.min(bests[i], bestSlice(run, calls, turn));
      paces[i] = bests[i];
    }
  }
  return bests.map((best, i) => (1e3 * best) / contenders[i].items);
}
