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

/** Against the fastest of `field` in each case. The pool would flatter us, so it counts only where nothing else ran. */
export function verdictSentence(results: readonly CaseResult[], field: Field, workers: number): string | undefined {
  const comparisonsOf = (isPooled: boolean): Comparison[] =>
    results.flatMap((result) =>
      oursOf(result).flatMap((ours) => ((ours.mode === 'pool') === isPooled && compare(result, ours, field)) || []),
    );
  const isPooled = comparisonsOf(false).length === 0;
  const comparisons = comparisonsOf(isPooled);
  if (comparisons.length === 0) return undefined;
  const peers = new Set(comparisons.map(({ peer }) => libraryName(peer)));
  const against = peers.size > 1 ? `the fastest of ${listed(peers)}` : listed(peers);
  const where = isPooled ? `in a pool of ${counted(workers, 'worker')}` : 'on one core';
  const rough = comparisons.filter(({ verdict }) => verdict.withinNoise).length;
  const doubt = rough > 0 ? ` (${counted(rough, 'result')} within the noise)` : '';
  return `Against ${against}, ${OURS} ${where} was ${outcomesText(comparisons)}${doubt}.`;
}

const ON_ONE_CORE = { batch: 'a batch', single: 'single calls' };

/** How many workers the pool had, and what they add to our own batch, or else to our single calls. */
export function poolSentence(results: readonly CaseResult[], workers: number): string | undefined {
  for (const [mode, words] of Object.entries(ON_ONE_CORE)) {
    const gains = results.flatMap((result) => {
      const [alone, pool] = [mode, 'pool'].map((each) => oursOf(result).find((ours) => ours.mode === each));
      return alone && pool ? median(alone.microseconds) / median(pool.microseconds) : [];
    });
    if (gains.length > 0)
      return `A pool of ${counted(workers, 'worker')} ran at ${range(gains)} the speed of ${words} on one core.`;
  }
  const hasRun = results.flatMap(oursOf).some(({ mode }) => mode === 'pool');
  return hasRun ? `The pool had ${counted(workers, 'worker')}.` : undefined;
}
