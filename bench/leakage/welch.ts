/** Welch's t between two classes of timings, after Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?". */

/** Past this, the two classes differ. */
export const THRESHOLD = 4.5;

/** Interruptions make a long tail that would hide a small difference, so the test is repeated without it. */
const SHARES_KEPT = [1, 0.99, 0.9, 0.5];

function moments(values: readonly number[]): { mean: number; varianceOfMean: number } {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, varianceOfMean: squares / (values.length - 1) / values.length };
}

export function largestT(classes: readonly [readonly number[], readonly number[]]): number {
  const sorted = Float64Array.from(classes.flat()).sort();
  const statistics = SHARES_KEPT.map((share) => {
    const limit = sorted[Math.ceil(share * sorted.length) - 1];
    const [a, b] = classes.map((times) => moments(times.filter((time) => time <= limit)));
    return Math.abs(a.mean - b.mean) / Math.sqrt(a.varianceOfMean + b.varianceOfMean);
  });
  // A crop that leaves one class empty, or no spread, has no statistic.
  return Math.max(...statistics.filter(Number.isFinite));
}
