/** Every run's figures as JSON, and those that the docs are made from: one file for each kind of machine. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { toolPath } from '../../scripts/lib/tools.ts';
import type { Figure } from '../figure.ts';
import { loadCurve } from '../ours.ts';
import { type RowResult, rowName } from '../rows.ts';

export interface Machine {
  readonly cpu: string;
  /** The addon's best there, or `wasm`. */
  readonly kernel: string;
  readonly cores: number;
  readonly node: string;
}

export interface Results {
  readonly machine: Machine;
  readonly speed: readonly RowResult[];
  readonly figures: readonly Figure[];
}

export const RUNS = fromRoot('build', 'bench');
const KEPT = fromRoot('bench', 'results');

/** A virtual machine's CPU may name only its brand, so Linux's numbers for it follow. */
export function thisMachine(): Machine {
  const info = existsSync('/proc/cpuinfo') ? readFileSync('/proc/cpuinfo', 'utf8') : '';
  const [, family, model] = /^cpu family\s*: (\d+)\nmodel\s*: (\d+)/m.exec(info) ?? [];
  return {
    cpu: `${cpus()[0]?.model}${family ? `, family ${family}, model ${model}` : ''}`,
    kernel: loadCurve('x25519', '').backend().kernel,
    cores: availableParallelism(),
    node: process.version,
  };
}

/** The Node that `npm run bench` times on, unless it is given another. */
export const timingNode = (): string =>
  existsSync(toolPath('em', 'node')) ? toolPath('em', 'node') : process.execPath;

export const nameOf = ({ cpu, kernel }: Machine): string => `${cpu} ${kernel}`.toLowerCase().replace(/[^a-z\d]+/g, '-');

const rounded = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toPrecision(4)) : value;

/** A row or a figure on each line, so that a change to one is one line of a diff. */
function write(folder: string, name: string, { machine, speed, figures }: Results): string {
  const list = (items: readonly unknown[]): string =>
    `[\n${items.map((item) => JSON.stringify(item, rounded)).join(',\n')}\n]`;
  const path = join(folder, `${name}.json`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    path,
    `{"machine": ${JSON.stringify(machine)},\n"speed": ${list(speed)},\n"figures": ${list(figures)}}\n`,
  );
  return path;
}

export function saveRun(figures: readonly Figure[], speed: readonly RowResult[] = [], machine = thisMachine()): void {
  const path = write(RUNS, String(Date.now()), { machine, speed, figures });
  console.error(`The figures are in ${path}. To put them in the docs: npm run bench:docs -- ${path}`);
}

const read = (path: string): Results => JSON.parse(readFileSync(path, 'utf8'));

export const keptResults = (): Results[] =>
  (existsSync(KEPT) ? readdirSync(KEPT) : []).sort().map((name) => read(join(KEPT, name)));

/** A run's figures replace those of the same names. A record names one Node, so a run on another is refused. */
export function merged(old: Results, run: Results): Results {
  if (old.machine.node !== run.machine.node)
    throw new Error(
      `That run was on Node ${run.machine.node}, and the record on ${old.machine.node}. ` +
        `Run it on that Node, or delete bench/results/${nameOf(old.machine)}.json to start again.`,
    );
  const latest = <T>(items: T[], keyOf: (item: T) => string): T[] => [
    ...new Map(items.map((item) => [keyOf(item), item])).values(),
  ];
  return {
    machine: run.machine,
    speed: latest([...old.speed, ...run.speed], rowName),
    figures: latest([...old.figures, ...run.figures], (figure) => figure.name),
  };
}

/** Adds a run to the record of its kind of machine. */
export function keep(path: string): void {
  const run = read(path);
  const record = join(KEPT, `${nameOf(run.machine)}.json`);
  write(KEPT, nameOf(run.machine), existsSync(record) ? merged(read(record), run) : run);
}
