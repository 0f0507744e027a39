/** Times a whole table in one interleaved run, so that any two of its lines can be compared. */
import { type Contender, measure } from '../measure.ts';
import { loadCurve } from '../ours.ts';
import { contenderFor } from '../uses.ts';
import type { Subjects } from './subjects.ts';
import {
  type Comparison,
  type Line,
  lineOf,
  type Published,
  publishedRatios,
  type Table,
  type Timing,
} from './table.ts';

/** There are hundreds of contenders, so each gets fewer inputs than `npm run bench` gives. */
const INPUTS = 64;

type ByBackend = Readonly<Record<string, number>>;

export interface LineResult extends Line {
  readonly microseconds: ByBackend;
  /** Why it was left out on some backend. */
  readonly skipped: readonly string[];
}

export interface ComparisonResult extends Comparison {
  readonly published: Published;
  readonly measured: ByBackend;
}

export interface TableResult extends Table {
  readonly lines: readonly LineResult[];
  readonly comparisons: readonly ComparisonResult[];
}

export interface Settings {
  /** For the lines that name no kernel. */
  readonly backends: readonly string[];
  readonly rounds: number;
  progress(round: number): void;
}

const keyOf = ({ curve, use, method }: Timing, backend: string): string => [curve, use, method, backend].join();

const byBackend = (backends: readonly string[], value: (backend: string) => number): ByBackend =>
  Object.fromEntries(backends.map((backend) => [backend, value(backend)]));

export function measureTable(table: Table, subjects: Subjects, { backends, rounds, progress }: Settings): TableResult {
  const asked = ({ kernel, timings }: Line): readonly string[] =>
    timings.length === 0 ? [] : kernel ? [kernel] : backends;
  const obstacles = ({ timings }: Line, backend: string): string[] =>
    timings.flatMap((timing) => subjects.obstacle(timing, backend) ?? []);
  const backendsOf = (line: Line): string[] => asked(line).filter((backend) => obstacles(line, backend).length === 0);

  const contenders = new Map<string, Contender>();
  // Ratios are within a backend, so its contenders take their turns together.
  for (const backend of new Set(table.lines.flatMap(backendsOf))) {
    for (const line of table.lines.filter((each) => backendsOf(each).includes(backend))) {
      for (const timing of line.timings.filter((each) => !contenders.has(keyOf(each, backend)))) {
        const curve = subjects.curveFor(timing, backend);
        const keysFrom = timing.method ? loadCurve(timing.curve, backend) : curve;
        contenders.set(keyOf(timing, backend), contenderFor(curve, timing.use, { keysFrom, inputs: INPUTS }));
      }
    }
  }
  const measured = measure([...contenders.values()], rounds, progress);
  const times = new Map([...contenders.keys()].map((key, i) => [key, measured[i]]));
  const timeOf = ({ timings }: Line, backend: string): number =>
    timings.reduce((sum, timing) => sum + (times.get(keyOf(timing, backend)) as number), 0);

  return {
    ...table,
    lines: table.lines.map((line) => ({
      ...line,
      microseconds: byBackend(backendsOf(line), (backend) => timeOf(line, backend)),
      skipped: [...new Set(asked(line).flatMap((backend) => obstacles(line, backend)))],
    })),
    comparisons: table.comparisons.map((comparison) => {
      const [first, second] = comparison.of.map((label) => lineOf(table, label));
      const shared = backendsOf(first).filter((backend) => backendsOf(second).includes(backend));
      return {
        ...comparison,
        published: publishedRatios(table, comparison),
        measured: byBackend(shared, (backend) => timeOf(first, backend) / timeOf(second, backend)),
      };
    }),
  };
}
