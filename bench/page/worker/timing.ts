/** Takes samples with benchmark.js, one at a time, so that contenders can take turns. */
import Original from 'benchmark';
import _ from 'lodash';
import platform from 'platform';
import { rotating } from '../../calls.ts';
import { BATCH } from '../../targets.ts';
import { clockStep } from '../clock.ts';
import { batchesOf, type Effort, isOneByOne } from '../plan.ts';
import type { Call, Contender } from './contenders.ts';

/** In a browser benchmark.js reads `Date.now`, which counts whole milliseconds. */
class FineDate extends Date {
  static override now(): number {
    return performance.now();
  }
}

/** It fills in dozens of templates for each sample. lodash compiles each one, which takes as long as the sample. */
const template = (text: string) => (values: Record<string, string>) =>
  text.replace(/\$\{(\w+)\}/g, (_match, name: string) => values[name]);

// Once bundled, it cannot require its own dependencies.
const lodash = Object.assign(_.runInContext(), { template });
const Benchmark = Original.runInContext({ _: lodash, platform, Date: FineDate }) as typeof Original;
// It would otherwise paste each function's source into a loop, where the closure is lost.
Object.assign(Benchmark.support, { decompilation: false });

/** Keeps a sample's error from the clock within 4%. */
const SHORTEST_MILLISECONDS = 25 * clockStep();

/** Results land here, so that no call can be optimised away. */
export let sink: unknown;

/** Returns the milliseconds that a call took in the second half, by when the engine has had time to optimise it. */
async function warmUp(run: () => unknown, milliseconds: number): Promise<number> {
  let period = 0;
  for (let half = 0; half < 2; half++) {
    const start = performance.now();
    let calls = 0;
    do {
      sink = await run();
      calls++;
    } while (performance.now() - start <= milliseconds / 2);
    period = (performance.now() - start) / calls;
  }
  return period;
}

/** Warms the contender up. Each call of the result then gives one sample: microseconds for one item. */
export async function sampler(contender: Contender, call: Call, effort: Effort): Promise<() => Promise<number>> {
  const run = rotating(call, BATCH);
  const items = isOneByOne(contender.mode) ? 1 : BATCH * batchesOf(contender.mode);
  const milliseconds = Math.max(effort.sampleMilliseconds, SHORTEST_MILLISECONDS);
  // benchmark.js makes one untimed call before a sample that is not deferred, which would double a batch's cost.
  const defer = contender.isAsync || !isOneByOne(contender.mode);
  let period = await warmUp(run, effort.warmUpMilliseconds);

  return () =>
    new Promise((resolve, reject) => {
      const direct = (): void => {
        sink = run();
      };
      const deferring = async (deferred: Original.Deferred): Promise<void> => {
        try {
          sink = await run();
          deferred.resolve();
        } catch (error) {
          reject(error);
        }
      };
      const benchmark = new Benchmark({
        fn: defer ? deferring : direct,
        defer,
        delay: 0,
        // Starting from the known count saves its search for one, which a coarse clock sends far astray.
        initCount: Math.ceil(milliseconds / period),
        minTime: (0.75 * milliseconds) / 1000,
        minSamples: 1,
        maxTime: -Infinity,
        onComplete() {
          if (benchmark.error) return reject(benchmark.error);
          period = 1000 * benchmark.stats.mean;
          resolve((1000 * period) / items);
        },
      });
      benchmark.run();
    });
}
