/** The Run button: starts a worker on the selection, shows what it reports, and stops it. */
import { catalogue } from 'page:catalogue';
import { PATIENCE_MILLISECONDS } from '../patience.ts';
import type { CaseResult, Plan, Report } from '../plan.ts';
import { addCard, clearCards } from './cards.ts';
import { currentSelection, onSelectionChange } from './chooser.ts';
import { byId, onClick, onSinglePress, setNotice } from './dom.ts';
import { downloadCsv, downloadJson } from './downloads.ts';
import type { Environment } from './environment.ts';
import { hideFailure, loadingText, notLoadedText, showFailure } from './failure.ts';
import { counted } from './format.ts';
import { linesOf } from './lines.ts';
import type { Run } from './run.ts';
import { planOf } from './selection.ts';
import { showSummary } from './summary.ts';
import { startTable } from './table.ts';

const WORKER_PART = 'the code that does the measuring';

const progress = byId<HTMLProgressElement>('progress');
const showTable = startTable();

let worker: Worker | undefined;
let latest: Run | undefined;
/** How the latest run stands. */
let news = '';
/** What went wrong in it, if anything did. */
let trouble = '';
/** What it was doing before it began to wait for a download. */
let activity = '';

const currentPlan = (): Plan => planOf(currentSelection(), catalogue);

const isSelected = (run: Run): boolean => JSON.stringify(run.plan) === JSON.stringify(currentPlan());

function statusText(): string {
  if (latest && isSelected(latest)) return news;
  if (worker) return 'Still running the earlier selection.';
  if (latest?.results.length) return 'Not run yet. The results below are for the earlier selection.';
  return 'Keep this tab in front while it runs.';
}

/** These stand beside the selection, so they speak of a run only while that is the run's selection. */
function showStatus(): void {
  const run = latest;
  byId('status').textContent = statusText();
  if (trouble && run && isSelected(run)) showFailure('run-failure', trouble, () => start(run.environment));
  else hideFailure('run-failure');
}

function showActivity(text: string): void {
  byId('activity').textContent = text;
}

/** One button is both Run and Stop, so that it keeps the keyboard's focus. */
function setWorker(next: Worker | undefined, text: string): void {
  worker?.terminate();
  worker = next;
  news = text;
  Object.assign(byId('run'), { textContent: next ? 'Stop' : 'Run', className: next ? 'primary stop' : 'primary' });
  Object.assign(progress, { hidden: !next, value: 0 });
  showActivity(next ? loadingText(WORKER_PART) : '');
  showStatus();
}

function end(run: Run, state: Run['state'], text: string): void {
  run.state = state;
  setWorker(undefined, text);
  showSummary(run);
}

function fail(run: Run, text: string): void {
  trouble = text;
  end(run, 'failed', 'Failed.');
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
  if (parts.size > 0) trouble = notLoadedText([...parts]);
  showStatus();
}

function hear(run: Run, report: Report): void {
  if (report.type === 'progress') {
    progress.value = report.share;
    activity = report.activity;
    showActivity(activity);
  } else if (report.type === 'loading') showActivity(loadingText(report.part));
  else if (report.type === 'loaded') showActivity(activity);
  else if (report.type === 'result') add(run, report.result);
  else if (report.type === 'failed') fail(run, `The run failed: ${report.reason}`);
  else {
    const seconds = Math.ceil((Date.now() - Date.parse(run.started)) / 1000);
    end(run, 'finished', `Finished in ${counted(seconds, 'second')}.`);
  }
}

/** A worker that cannot be loaded gives an event with no message. */
const errorText = ({ message }: ErrorEvent): string =>
  message ? `The run failed: ${message}` : notLoadedText([WORKER_PART]);

function start(environment: Environment): void {
  const plan = currentPlan();
  const isEmpty = plan.cases.length === 0 || plan.modes.length === 0;
  setNotice('notice', isEmpty ? 'Choose at least one curve, one operation that it has, and one kind of call.' : '');
  byId('choices').toggleAttribute('open', isEmpty);
  if (isEmpty) return;

  const run: Run = { started: new Date().toISOString(), state: 'running', environment, plan, results: [], lines: [] };
  latest = run;
  trouble = '';
  byId('results').hidden = true;
  clearCards();
  const own = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  const stall = setTimeout(() => worker === own && fail(run, notLoadedText([WORKER_PART])), PATIENCE_MILLISECONDS);
  own.addEventListener('message', () => clearTimeout(stall), { once: true });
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
