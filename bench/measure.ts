/** Times contenders in turn, round after round, so that a noisy machine slows them all alike. */
import Benchmark from 'benchmark';

export interface Contender {
  readonly name: string;
  /** Operations in one call. */
  readonly items: number;
  run(): unknown;
}

const WARM_UP_MILLISECONDS = 300;
/** A longer call is a round's only sample. */
const LONG_CALL_SECONDS = 1;

/** Results land here, so that no call can be optimised away. */
export let sink: unknown;

/** Warms `run` up. Gives a function that takes a round's samples, and returns the fastest in seconds. */
function samplerOf(run: Contender['run'], warmUpMilliseconds: number): () => number {
  const fn = (): void => {
    sink = run();
  };
  const once = (): number => {
    const start = performance.now();
    fn();
    return (performance.now() - start) / 1000;
  };
  let last = 0;
  for (const end = performance.now() + warmUpMilliseconds; performance.now() < end; ) last = once();
  if (last > LONG_CALL_SECONDS) return once;
  const benchmark = new Benchmark({ fn, minSamples: 3, minTime: 0.01, maxTime: 0.001 });
  return () => {
    benchmark.run();
    if (benchmark.error) throw benchmark.error;
    return Math.min(...benchmark.stats.sample);
  };
}

/** Microseconds for one operation, by contender and then by round. A round's figure is its fastest sample. */
export function measure(
  contenders: readonly Contender[],
  rounds: number,
  progress: (round: number) => void,
  warmUpMilliseconds = WARM_UP_MILLISECONDS,
): number[][] {
  const samplers = contenders.map(({ run }) => samplerOf(run, warmUpMilliseconds));
  const times = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    progress(round);
    for (const [i, sample] of samplers.entries()) times[i].push((sample() * 1e6) / contenders[i].items);
  }
  return times;
}
