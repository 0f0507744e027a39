/** The top of the results: a sentence and a chart for the JavaScript and wasm peers, then the same for native code. */
import { type Field, isNativePeer, isPortablePeer, oursOf } from '../comparison.ts';
import { poolSize } from '../plan.ts';
import { byId, setNotice } from './dom.ts';
import { counted } from './format.ts';
import { overviewOf } from './overview.ts';
import type { Run } from './run.ts';
import { poolSentence, verdictSentence } from './sentences.ts';

/** Returns whether there was anything to show. */
function showField(id: string, { results, plan }: Run, field: Field): boolean {
  const overview = overviewOf(results, plan.modes, field);
  byId(id).hidden = !overview;
  setNotice(`${id}-verdict`, verdictSentence(results, field, poolSize()) ?? '');
  byId(`${id}-overview`).replaceChildren(overview ?? '');
  return Boolean(overview);
}

/** What a reader of the sentences alone would miss. */
function caveats({ state, plan, results, lines }: Run, isCompared: boolean): string[] {
  const faults = lines.filter(({ status }) => status === 'disagrees' || status === 'failed').length;
  const isCutShort = state === 'stopped' || state === 'failed';
  const absent =
    results.flatMap(oursOf).length > 0 ? 'No peer was timed beside curvelanes' : 'curvelanes was not timed';
  return [
    isCutShort && `This run ${state} after ${results.length} of ${counted(plan.cases.length, 'case')}.`,
    faults > 0 && `${counted(faults, 'contender')} disagreed or failed; the cases below say which.`,
    !isCompared && `${absent}, so there are no ratios.`,
  ].filter((text) => text !== false);
}

export function showSummary(run: Run): void {
  const shown = [showField('portable', run, isPortablePeer), showField('native', run, isNativePeer)];
  setNotice('pool-verdict', poolSentence(run.results, poolSize()) ?? '');
  setNotice('caveats', caveats(run, shown.includes(true)).join(' '));
}
