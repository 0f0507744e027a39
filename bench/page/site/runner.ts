/** The Run button: starts a worker on the selection, shows what it reports, and stops it. */
import { catalogue } from 'page:catalogue';
import type { CaseResult, Report } from '../plan.ts';
import { addCard, clearCards } from './cards.ts';
import { currentSelection } from './chooser.ts';
import { byId, onClick, setNotice } from './dom.ts';
import { downloadCsv, downloadJson, type Run } from './downloads.ts';
import type { Environment } from './environment.ts';
import { counted } from './format.ts';
import { linesOf } from './lines.ts';
import { planOf } from './selection.ts';
import { startTable } from './table.ts';
import { showTallies } from './tallies.ts';

const progress = byId<HTMLProgressElement>('progress');
const showTable = startTable();

let worker: Worker | undefined;
let latest: Run | undefined;

/** One button is both Run and Stop, so that it keeps the keyboard's focus. */
function setWorker(next: Worker | undefined, status: string): void {
  worker?.terminate();
  worker = next;
  Object.assign(byId('run'), { textContent: next ? 'Stop' : 'Run', className: next ? 'primary stop' : 'primary' });
  Object.assign(progress, { hidden: !next, value: 0 });
  byId('status').textContent = status;
  byId('activity').textContent = '';
}

function fail(reason: string): void {
  setWorker(undefined, 'Failed.');
  setNotice('notice', `The run failed: ${reason}`);
}

function add(run: Run, result: CaseResult): void {
  run.lines.push(...linesOf(result));
  byId('results').hidden = false;
  addCard(result);
  showTallies(run.lines);
  showTable(run.lines);
}

function hear(run: Run, report: Report): void {
  if (report.type === 'progress') {
    progress.value = report.share;
    byId('activity').textContent = report.activity;
  } else if (report.type === 'result') add(run, report.result);
  else if (report.type === 'failed') fail(report.reason);
  else {
    run.complete = true;
    const seconds = Math.ceil((Date.now() - Date.parse(run.started)) / 1000);
    setWorker(undefined, `Finished in ${counted(seconds, 'second')}.`);
  }
}

function start(environment: Environment): void {
  const plan = planOf(currentSelection(), catalogue);
  const isEmpty = plan.cases.length === 0 || plan.modes.length === 0;
  setNotice('notice', isEmpty ? 'Choose at least one curve, one operation that it has, and one kind of call.' : '');
  byId('choices').toggleAttribute('open', isEmpty);
  if (isEmpty) return;

  const run: Run = { started: new Date().toISOString(), complete: false, environment, plan, lines: [] };
  latest = run;
  byId('results').hidden = true;
  clearCards();
  const own = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  // A report may already be on its way when Stop is pressed.
  own.addEventListener('message', ({ data }: MessageEvent<Report>) => worker === own && hear(run, data));
  own.addEventListener('error', ({ message }) => worker === own && fail(message ?? 'its worker could not be loaded.'));
  own.postMessage(plan);
  setWorker(own, 'Running.');
}

export function startRunner(environment: Environment): void {
  setWorker(undefined, 'Keep this tab in front while it runs.');
  onClick('run', () => (worker ? setWorker(undefined, 'Stopped.') : start(environment)));
  onClick('download-json', () => latest && downloadJson(latest));
  onClick('download-csv', () => latest && downloadCsv(latest));
}
