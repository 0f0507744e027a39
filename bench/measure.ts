/** Times contenders in turn, round after round, so that a noisy machine slows them all alike. */
import Benchmark from 'benchmark';

export interface Contender {
  readonly name: string;
  /** Operations in one call. */
  readonly items: number;
  run(): unknown;
}

const WARM_UP_MILLISECONDS = 300;

/** Results land here, so that no call can be optimised away. */
export let sink: unknown;

/** Microseconds for one operation, by contender and then by round. A round's figure is its fastest sample. */
export function measure(
  contenders: readonly Contender[],
  rounds: number,
  progress: (round: number) => void,
  warmUpMilliseconds = WARM_UP_MILLISECONDS,
): number[][] {
  const benchmarks = contenders.map(({ run }) => {
    const fn = (): void => {
      sink = run();
    };
    for (const end = performance.now() + warmUpMilliseconds; performance.now() < end; ) fn();
    return new Benchmark({ fn, minSamples: 3, minTime: 0.01, maxTime: 0.001 });
  });
  const times = contenders.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    progress(round);
    benchmarks.forEach((benchmark, i) => {
      benchmark.run();
      if (benchmark.error) throw benchmark.error;
      times[i].push((Math.min(...benchmark.stats.sample) * 1e6) / contenders[i].items);
    });
  }
  return times;
}
