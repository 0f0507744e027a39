import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { curves } from '../native/generator/curves.ts';
import { kernels as everyKernel } from '../native/generator/engines.ts';
import { type Figure, figureText, missLines } from './figure.ts';
import { EXTRA_FIGURES, FIGURES, RECORDED_FIGURES } from './figures.ts';
import { type Job, runJob } from './job.ts';
import { PROCESSES } from './measure.ts';
import { type Machine, saveRun, timingNode } from './report/results.ts';
import { ALL_OPERATIONS, GROUPS, type RowResult, type Selection } from './rows.ts';
import { MODES } from './targets.ts';
import { rowText, summaryLines, worstOf } from './verdicts.ts';

const ROUNDS = { rows: 24, figures: 7 };

const USAGE = `npm run bench -- [words] [--quick] [--kernels a,b] [--against folder] [--rounds n] [--node path] [--json]

  words        With none, all but the extra figures is measured. A row must match one word of each kind given:
                 groups       ${GROUPS.join(', ')}
                 modes        ${MODES.join(', ')}
                 curves       x25519, p256, schnorr, ...
                 operations   ${ALL_OPERATIONS.join(', ')}
               The other figures have groups too, and any further word chooses among their names:
                 figures      ${Object.keys(RECORDED_FIGURES).join(', ')}
                 extra        ${Object.keys(EXTRA_FIGURES).join(', ')}
  --quick      time the rows in one process, not ${PROCESSES}, and save nothing
  --kernels    values of CURVELANES_BACKEND (default: native, avx2 and wasm; with --against, every one)
  --against    another built checkout takes the place of the peers, and rows over 3% slower are flagged
  --rounds     turns that each contender takes (default: ${ROUNDS.rows} in a row, ${ROUNDS.figures} in another figure)
  --node       the Node to time on (default: that of npm run toolchain, or else this one)
  --json       print the results as JSON`;

function stop(message: string): never {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const [flag, text] = [{ type: 'boolean' }, { type: 'string' }] as const;
  const options = { quick: flag, json: flag, help: flag, kernels: text, against: text, rounds: text, node: text };
  try {
    return parseArgs({ allowPositionals: true, options });
  } catch (error) {
    stop((error as Error).message);
  }
}

const { values, positionals: words } = readArguments();
if (values.help) {
  console.log(USAGE);
  process.exit(0);
}

const among = (known: readonly string[]): string[] => words.filter((word) => known.includes(word));
const selection: Selection = {
  groups: among(GROUPS),
  modes: among(MODES),
  curves: among([...curves.map(({ id }) => id), 'schnorr']),
  operations: among(ALL_OPERATIONS),
  against: values.against && resolve(process.env.INIT_CWD ?? '', values.against),
};
const named = among(Object.keys(FIGURES));
const isWhole = words.length === 0 && !values.quick && !selection.against;
const kernels = values.kernels?.split(',');
const node = values.node ?? timingNode();

const knownKernels = ['native', 'wasm', ...Object.keys(everyKernel)];
if (kernels?.some((kernel) => !knownKernels.includes(kernel))) stop(`--kernels takes ${knownKernels.join(', ')}.`);
if (values.rounds && !/^[1-9]\d*$/.test(values.rounds)) stop('--rounds must be a positive whole number.');
if (selection.against && !existsSync(join(selection.against, 'dist'))) stop(`${selection.against} has not been built.`);
if (selection.against && selection.groups.length + named.length > 0) stop('--against takes no group; use --kernels.');
const rowWords = [selection.groups, selection.modes, selection.curves, selection.operations].flat();
const unknown = words.find((word) => !rowWords.includes(word));
if (unknown && named.length === 0) stop(`${unknown} is not a group, a mode, a curve or an operation.`);

const print = values.json ? console.error : console.log;
const processes = values.quick ? 1 : PROCESSES;
const [timed, figures]: [RowResult[], Figure[]] = [[], []];
let machine: Machine | undefined;

/** A job that fails does not cost the others their figures. */
async function run(work: Job['work'], rounds: number): Promise<void> {
  const succeeded = await runJob({ work, kernels, rounds: Number(values.rounds ?? rounds) }, node, (report) => {
    if ('machine' in report) {
      if (!machine) print(`${report.machine.cpu}, Node ${report.machine.node}. A row is the peer's time over ours.`);
      machine = report.machine;
    } else if ('rows' in report) {
      timed.push(...report.rows);
      if (processes === 1) print(report.rows.map(rowText).join('\n'));
    } else {
      figures.push(report.figure);
      print(figureText(report.figure));
    }
  });
  if (!succeeded) process.exitCode = 1;
}

if (named.length === 0 || selection.groups.length > 0) {
  for (let i = 1; i <= processes; i++) {
    if (processes > 1) console.error(`Timing the rows in process ${i} of ${processes}`);
    await run({ rows: selection }, ROUNDS.rows);
    if (process.exitCode) process.exit();
  }
}
const speed = worstOf(timed);
for (const line of [...(processes > 1 ? speed.map(rowText) : []), ...summaryLines(speed)]) print(line);

const filters = words.filter((word) => !named.includes(word) && !selection.groups.includes(word));
for (const group of isWhole ? Object.keys(RECORDED_FIGURES) : named)
  await run({ figures: group, words: filters }, ROUNDS.figures);
if (named.includes('sweep')) for (const line of missLines(figures)) print(line);

if (!machine || speed.length + figures.length === 0) {
  if (process.exitCode) process.exit();
  stop('Nothing matches those words and kernels.');
}
if (!values.quick && !selection.against) saveRun(figures, speed, machine);
if (values.json) console.log(JSON.stringify({ machine, speed, figures }, null, 2));
