/** What the command asks of one process, and that process's reports. */
import { fork } from 'node:child_process';
import { fromRoot } from '../scripts/lib/paths.ts';
import type { Figure } from './figure.ts';
import type { Machine } from './report/results.ts';
import type { RowResult, Selection } from './rows.ts';

export interface Job {
  readonly kernels?: readonly string[];
  readonly rounds: number;
  /** A job has either rows, or a group of figures and the words that choose among them. */
  readonly work: { readonly rows: Selection } | { readonly figures: string; readonly words: readonly string[] };
}

export type Report = { machine: Machine } | { rows: RowResult[] } | { figure: Figure };

/** Runs it in a new process of that Node, and gives whether it succeeded. The process prints its own errors. */
export function runJob(job: Job, node: string, onReport: (report: Report) => void): Promise<boolean> {
  const options = { execPath: node, execArgv: ['--import', 'tsx'], cwd: fromRoot() };
  const child = fork(fromRoot('bench', 'job-process.ts'), [JSON.stringify(job)], options);
  child.on('message', onReport);
  return new Promise((resolve, reject) => child.on('error', reject).on('close', (code) => resolve(code === 0)));
}
