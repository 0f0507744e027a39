/** A run's results in words: against whom, and by how much. */
import { median } from '../../statistics.ts';
import { type Comparison, compare, type Field, libraryName, multipleOf, oursOf } from '../comparison.ts';
import { type CaseResult, OURS } from '../plan.ts';
import { counted, listed, times } from './format.ts';

function range(multiples: readonly number[]): string {
  const ends = [Math.min(...multiples), Math.max(...multiples)].map(times);
  return [...new Set(ends)].join(' to ');
}

function outcomesText(comparisons: readonly Comparison[]): string {
  const { length: total } = comparisons;
  const clauses = ['faster', 'slower']
    .map((outcome) => ({ outcome, some: comparisons.filter(({ verdict }) => verdict.outcome === outcome) }))
    .filter(({ some }) => some.length > 0)
    .map(({ outcome, some }, i) => {
      const by = `${range(some.map(multipleOf))} ${outcome}`;
      if (total === 1) return by;
      if (some.length === total) return `${by} in ${total === 2 ? 'both' : `all ${total}`} comparisons`;
      return `${by} in ${some.length}${i === 0 ? ` of ${total} comparisons` : ''}`;
    });
  return clauses.join(', and ');
}

/** About our calls on one core, against the fastest of `field` in each case. The pool would flatter us. */
export function verdictSentence(results: readonly CaseResult[], field: Field): string | undefined {
  const comparisons = results.flatMap((result) =>
    oursOf(result).flatMap((ours) => (ours.mode !== 'pool' && compare(result, ours, field)) || []),
  );
  if (comparisons.length === 0) return undefined;
  const peers = new Set(comparisons.map(({ peer }) => libraryName(peer)));
  const against = peers.size > 1 ? `the fastest of ${listed(peers)}` : listed(peers);
  const rough = comparisons.filter(({ verdict }) => verdict.withinNoise).length;
  const doubt = rough > 0 ? ` (${counted(rough, 'result')} within the noise)` : '';
  return `Against ${against}, ${OURS} on one core was ${outcomesText(comparisons)}${doubt}.`;
}

/** What the other cores add to our own batch. */
export function poolSentence(results: readonly CaseResult[], workers: number): string | undefined {
  const gains = results.flatMap((result) => {
    const [batch, pool] = ['batch', 'pool'].map((mode) => oursOf(result).find((ours) => ours.mode === mode));
    return batch && pool ? median(batch.microseconds) / median(pool.microseconds) : [];
  });
  if (gains.length === 0) return undefined;
  return `A pool of ${counted(workers, 'worker')} ran at ${range(gains)} the speed of a batch on one core.`;
}
