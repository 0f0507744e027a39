/** A run as files. Each says which browser it came from, and whether the run finished. */
import { type Cell, toCsv } from './csv.ts';
import { element } from './dom.ts';
import type { Line } from './lines.ts';
import type { Run } from './run.ts';

const COLUMNS: Readonly<Record<string, (line: Line, run: Run) => Cell>> = {
  curve: (line) => line.curve,
  operation: (line) => line.operation,
  library: (line) => line.library,
  mode: (line) => line.mode,
  status: (line) => line.status,
  microseconds: (line) => line.microseconds,
  marginPercent: (line) => line.marginPercent,
  perSecond: (line) => line.perSecond,
  bestPeer: (line) => line.bestPeer,
  ratio: (line) => line.ratio,
  withinNoise: (line) => line.verdict?.withinNoise,
  bestWasmOrJsPeer: (line) => line.bestWasmOrJsPeer,
  ratioToWasmOrJs: (line) => line.ratioToWasmOrJs,
  withinNoiseOfWasmOrJs: (line) => line.verdictOnWasmOrJs?.withinNoise,
  reason: (line) => line.reason,
  run: (_, run) => run.state,
  browser: (_, run) => run.environment.browser,
  cores: (_, run) => run.environment.cores,
};

function save(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element('a', { href, download: name }).click();
  // Some browsers read the blob only once the visitor has chosen where it goes.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const downloadJson = ({ results: _, ...run }: Run): void =>
  save('curvelanes-benchmark.json', 'application/json', `${JSON.stringify(run, null, 2)}\n`);

export function csvOf(run: Run): string {
  const rows = run.lines.map((line) => Object.values(COLUMNS).map((cell) => cell(line, run)));
  return toCsv([Object.keys(COLUMNS), ...rows]);
}

export const downloadCsv = (run: Run): void => save('curvelanes-benchmark.csv', 'text/csv', csvOf(run));
