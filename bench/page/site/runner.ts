/** The Run button: starts a worker on the selection, shows what it reports, and stops it. */
import { catalogue } from 'page:catalogue';
import type { CaseResult, Plan, Report } from '../plan.ts';
import { addCard, clearCards } from './cards.ts';
import { currentSelection, onSelectionChange } from './chooser.ts';
import { byId, onClick, onSinglePress, setNotice } from './dom.ts';
import { downloadCsv, downloadJson } from './downloads.ts';
import type { Environment } from './environment.ts';
import { hideFailure, notLoadedText, showFailure } from './failure.ts';
import { counted } from './format.ts';
import { linesOf } from './lines.ts';
import type { Run } from './run.ts';
import { planOf } from './selection.ts';
import { showSummary } from './summary.ts';
import { startTable } from './table.ts';

const progress = byId<HTMLProgressElement>('progress');
const showTable = startTable();

let worker: Worker | undefined;
let latest: Run | undefined;
/** How the latest run stands. */
let news = '';

const currentPlan = (): Plan => planOf(currentSelection(), catalogue);

/** The line above it describes the selection, so it speaks of a run only while that is the run's selection. */
function statusText(): string {
  if (latest && JSON.stringify(latest.plan) === JSON.stringify(currentPlan())) return news;
  if (worker) return 'Still running the earlier selection.';
  if (latest?.results.length) return 'Not run yet. The results below are for the earlier selection.';
  return 'Keep this tab in front while it runs.';
}

function showStatus(): void {
  byId('status').textContent = statusText();
}

/** One button is both Run and Stop, so that it keeps the keyboard's focus. */
function setWorker(next: Worker | undefined, text: string): void {
  worker?.terminate();
  worker = next;
  news = text;
  Object.assign(byId('run'), { textContent: next ? 'Stop' : 'Run', className: next ? 'primary stop' : 'primary' });
  Object.assign(progress, { hidden: !next, value: 0 });
  byId('activity').textContent = '';
  showStatus();
}

function end(run: Run, state: Run['state'], text: string): void {
  run.state = state;
  setWorker(undefined, text);
  showSummary(run);
}

const offerRetry = (run: Run, text: string): void => showFailure('run-failure', text, () => start(run.environment));

function fail(run: Run, text: string): void {
  end(run, 'failed', 'Failed.');
  offerRetry(run, text);
}

function add(run: Run, result: CaseResult): void {
  run.results.push(result);
  run.lines.push(...linesOf(result));
  byId('results').hidden = false;
  showSummary(run);
  addCard(result);
  showTable(run.lines);
  const entries = run.results.flatMap((each) => each.entries);
  const parts = new Set(entries.flatMap((entry) => (entry.status !== 'timed' && entry.part) || []));
  if (parts.size > 0) offerRetry(run, notLoadedText([...parts]));
}

function hear(run: Run, report: Report): void {
  if (report.type === 'progress') {
    progress.value = report.share;
    byId('activity').textContent = report.activity;
  } else if (report.type === 'result') add(run, report.result);
  else if (report.type === 'failed') fail(run, `The run failed: ${report.reason}`);
  else {
    const seconds = Math.ceil((Date.now() - Date.parse(run.started)) / 1000);
    end(run, 'finished', `Finished in ${counted(seconds, 'second')}.`);
  }
}

/** A worker that cannot be loaded gives an event with no message. */
const errorText = ({ message }: ErrorEvent): string =>
  message ? `The run failed: ${message}` : notLoadedText(['the code that does the measuring']);

function start(environment: Environment): void {
  const plan = currentPlan();
  const isEmpty = plan.cases.length === 0 || plan.modes.length === 0;
  setNotice('notice', isEmpty ? 'Choose at least one curve, one operation that it has, and one kind of call.' : '');
  byId('choices').toggleAttribute('open', isEmpty);
  if (isEmpty) return;

  const run: Run = { started: new Date().toISOString(), state: 'running', environment, plan, results: [], lines: [] };
  latest = run;
  byId('results').hidden = true;
  hideFailure('run-failure');
  clearCards();
  const own = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  // A report may already be on its way when Stop is pressed.
  own.addEventListener('message', ({ data }: MessageEvent<Report>) => worker === own && hear(run, data));
  own.addEventListener('error', (event) => worker === own && fail(run, errorText(event)));
  own.postMessage(plan);
  setWorker(own, 'Running.');
}

export function startRunner(environment: Environment): void {
  showStatus();
  onSelectionChange(showStatus);
  onSinglePress('run', () => (worker && latest ? end(latest, 'stopped', 'Stopped.') : start(environment)));
  onClick('download-json', () => latest && downloadJson(latest));
  onClick('download-csv', () => latest && downloadCsv(latest));
}
