/** What is made of the rounds of a measurement. Medians, because noise only ever adds time, and in bursts. */

const sorted = (values: readonly number[]): number[] => [...values].sort((a, b) => a - b);

export const median = (values: readonly number[]): number => sorted(values)[values.length >> 1];

/** The peer's time divided by ours, in each round. */
export const ratios = (peer: readonly number[], ours: readonly number[]): number[] =>
  peer.map((time, round) => time / ours[round]);

export interface Estimate {
  readonly median: number;
  readonly low: number;
  readonly high: number;
}

/**
 * The median, between the two order statistics that hold it with at least 95% confidence whatever the distribution.
 * Below six values there are no such two, and the range is given.
 */
export function estimate(values: readonly number[]): Estimate {
  const count = values.length;
  // The number of values below the true median is binomial, with a chance of a half for each.
  let chance = 0.5 ** count;
  let tail = chance;
  let dropped = 0;
  for (;;) {
    chance *= (count - dropped) / (dropped + 1);
    tail += chance;
    if (tail > 0.025) break;
    dropped++;
  }
  const order = sorted(values);
  return { median: median(values), low: order[dropped], high: order[count - 1 - dropped] };
}
