/** Sets this checkout's wasm beside another's in a browser, and flags the rows that have become slower. */
import { type Estimate, estimate, median, ratios } from '../statistics.ts';
import { MOST_SLOWDOWN, type Mode, type Row } from '../targets.ts';
import type { Session } from './headless.ts';
import type { Effort } from './plan.ts';

/** A difference of 3% shows only over many short turns. */
export const AGAINST_EFFORT: Effort = { rounds: 25, warmUpMilliseconds: 200, sampleMilliseconds: 6 };

/** What worker/against.ts is asked. It answers with a duel for each mode, or with the reason that it failed. */
export interface Match {
  readonly row: Row;
  readonly effort: Effort;
}

/** The times are microseconds for one item, in each round. */
export interface Duel {
  readonly mode: Mode;
  readonly ours: readonly number[];
  readonly theirs: readonly number[];
}

export interface DuelOutcome extends Duel {
  readonly name: string;
  /** The other checkout's time divided by ours. */
  readonly ratio: Estimate;
  readonly isSlower: boolean;
}

export function judgeDuel({ curve, operation }: Row, duel: Duel): DuelOutcome {
  const ratio = estimate(ratios(duel.theirs, duel.ours));
  return { ...duel, name: `${curve} ${operation}, ${duel.mode}`, ratio, isSlower: ratio.median < 1 / MOST_SLOWDOWN };
}

export function duelText({ name, ours, theirs, ratio, isSlower }: DuelOutcome): string {
  const times = [theirs, ours].map((each) => median(each).toFixed(1).padStart(7)).join(' /');
  const figure = `${ratio.median.toFixed(2).padStart(6)}× (${ratio.low.toFixed(2)} to ${ratio.high.toFixed(2)})`;
  const doubt = ratio.high >= 1 / MOST_SLOWDOWN ? ', within the noise' : '';
  return `${name.padEnd(40)}${times} µs${figure}${isSlower ? ` SLOWER${doubt}` : ''}`;
}

/** Runs in the browser, on the page. */
const askForDuels = (match: Match): Promise<Duel[] | string> =>
  new Promise<Duel[] | string>((resolve) => {
    const worker = new Worker('against.js', { type: 'module' });
    worker.addEventListener('error', () => resolve('The worker did not start.'));
    worker.addEventListener('message', ({ data }) => {
      worker.terminate();
      resolve(data);
    });
    worker.postMessage(match);
  });

export async function measureAgainst(
  { page }: Session,
  rows: readonly Row[],
  effort: Effort,
  print: (text: string) => void,
): Promise<DuelOutcome[]> {
  print("A row is the other checkout's time over ours.");
  const outcomes: DuelOutcome[] = [];
  for (const row of rows) {
    const duels = await page.evaluate(askForDuels, { row, effort });
    if (typeof duels === 'string') throw new Error(`${row.curve} ${row.operation}: ${duels}`);
    const judged = duels.map((duel) => judgeDuel(row, duel));
    print(judged.map(duelText).join('\n'));
    outcomes.push(...judged);
  }
  const slower = outcomes.filter(({ isSlower }) => isSlower).length;
  print(`${slower} of ${outcomes.length} rows are over ${Math.round(100 * (MOST_SLOWDOWN - 1))}% slower`);
  return outcomes;
}
