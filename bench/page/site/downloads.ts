/** A run as files. Each says which browser it came from. */
import type { Plan } from '../plan.ts';
import { toCsv } from './csv.ts';
import { element } from './dom.ts';
import type { Environment } from './environment.ts';
import type { Line } from './lines.ts';

export interface Run {
  readonly started: string;
  readonly environment: Environment;
  readonly plan: Plan;
  readonly lines: Line[];
  /** False while it goes on, and after Stop. */
  complete: boolean;
}

const COLUMNS = [
  'curve',
  'operation',
  'library',
  'mode',
  'status',
  'microseconds',
  'marginPercent',
  'perSecond',
  'bestPeer',
  'ratio',
  'bestWasmOrJsPeer',
  'ratioToWasmOrJs',
  'reason',
] as const satisfies (keyof Line)[];

function save(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element('a', { href, download: name }).click();
  // Some browsers read the blob only once the visitor has chosen where it goes.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const downloadJson = (run: Run): void =>
  save('curvelanes-benchmark.json', 'application/json', `${JSON.stringify(run, null, 2)}\n`);

export function downloadCsv({ lines, environment }: Run): void {
  const rows = lines.map((line) => [...COLUMNS.map((column) => line[column]), environment.browser]);
  save('curvelanes-benchmark.csv', 'text/csv', toCsv([[...COLUMNS, 'browser'], ...rows]));
}
