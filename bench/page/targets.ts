/** Measures the targets for browsers with the page's own worker, and sets each ratio beside its target. */
import type { Figure } from '../figure.ts';
import { type Estimate, median } from '../statistics.ts';
import { inBrowsers, MODES, type Row } from '../targets.ts';
import { compare, entrantName, type Field, isPortablePeer, oursOf, timedOf } from './comparison.ts';
import { askWorker, type Session } from './headless.ts';
import { type CaseResult, type Effort, type Mode, PEER_IDS, type Plan, type Timed } from './plan.ts';

export interface Goal {
  readonly mode: Mode;
  readonly peer: string;
  readonly ratio: Estimate;
  readonly target: number;
  readonly met: boolean;
}

export interface RowOutcome extends CaseResult {
  readonly goals: readonly Goal[];
}

/** Throws unless every contender that has the operation was timed: a target met against fewer peers would mislead. */
export function judge(result: CaseResult): RowOutcome {
  const name = `${result.curve} ${result.operation}`;
  for (const entry of result.entries)
    if (entry.status !== 'timed' && entry.status !== 'unsupported')
      throw new Error(`${name}: ${entrantName(entry)}: ${entry.status}. ${entry.reason ?? ''}`);
  const goal = (ours: Timed, field: Field, target: number): Goal => {
    const comparison = compare(result, ours, field);
    if (!comparison) throw new Error(`${name}: the peer that its target names was not timed`);
    const { peer, paired: ratio } = comparison;
    return { mode: ours.mode, peer: entrantName(peer), ratio, target, met: ratio.median >= target };
  };
  const goals = oursOf(result).flatMap((ours) => [
    goal(ours, isPortablePeer, inBrowsers.bestPortablePeer),
    ...inBrowsers.webCrypto
      .filter(({ curve, operation, mode }) => `${curve} ${operation}` === name && mode === ours.mode)
      .map(({ least, ...row }) =>
        goal(
          ours,
          (peer) => peer.library === 'webcrypto' && ('against' in row ? peer.mode === row.against : true),
          least,
        ),
      ),
  ]);
  return { ...result, goals };
}

export function outcomeText(outcome: RowOutcome): string {
  const times = timedOf(outcome).map(
    (entry) => `  ${entrantName(entry).padEnd(24)}${median(entry.microseconds).toFixed(1).padStart(8)} µs`,
  );
  const goals = outcome.goals.map(({ mode, peer, ratio, target, met }) => {
    const figure = `${ratio.median.toFixed(2).padStart(6)}× (${ratio.low.toFixed(2)} to ${ratio.high.toFixed(2)})`;
    return `  ${mode.padEnd(8)} against ${peer.padEnd(24)}${figure}, target ${target}: ${met ? 'met' : 'MISSED'}`;
  });
  return [`${outcome.curve} ${outcome.operation}`, ...times, ...goals].join('\n');
}

export const figuresOf = (
  { curve, operation, goals }: RowOutcome,
  { name, version }: Omit<Session, 'page'>,
): Figure[] =>
  goals.map(({ mode, peer, ratio, target }) => ({
    name: `${name.toLowerCase()}: ${curve} ${operation}, ${mode}, against ${peer.startsWith('WebCrypto') ? 'WebCrypto' : 'the best wasm or JS peer'}`,
    value: ratio.median,
    unit: '×',
    least: target,
    beside: `${peer}, in ${version}`,
  }));

/** Each row gets a new worker, so that its figures do not depend on which rows came before it. */
export async function measureTargets(
  { page }: Session,
  rows: readonly Row[],
  effort: Effort,
  print: (text: string) => void,
): Promise<RowOutcome[]> {
  const outcomes: RowOutcome[] = [];
  for (const { curve, operation } of rows) {
    const plan: Plan = { cases: [{ curve, operation }], modes: MODES, peers: PEER_IDS, effort };
    const [outcome] = (await page.evaluate(askWorker, plan)).map(judge);
    print(outcomeText(outcome));
    outcomes.push(outcome);
  }
  const goals = outcomes.flatMap((outcome) => outcome.goals);
  print(`${goals.filter(({ met }) => met).length} of ${goals.length} targets met`);
  return outcomes;
}
