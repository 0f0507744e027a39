import { asyncFigures } from './async.ts';
import { batchFigures } from './batches.ts';
import { claims, measureClaim } from './claims.ts';
import { machine, progress, readCommand } from './command.ts';
import { type Figure, figureText } from './figure.ts';
import { footprints } from './footprint.ts';
import { laneBackends, laneCurves, measureLanes, prepareLanes } from './lanes.ts';
import { loadFigures } from './load.ts';
import { longMessageFigures } from './long-messages.ts';
import { contests, measureContest, nameOf, prepareContests } from './methods.ts';
import { nativeFigures } from './native.ts';
import { otherFigures } from './others.ts';
import { claimsBackend, defaultBackends, loadCurve } from './ours.ts';
import { programFigures } from './programs.ts';
import { protocolFigures } from './protocols.ts';
import { saveRun } from './report/results.ts';
import { measureRow, type RowResult } from './speed.ts';
import { leastBatchGain, rows } from './targets.ts';

const USAGE = `npm run bench -- [filters] [--backends a,b] [--rounds n] [--json]

  filters      words; a line is measured if its name has any of them: x25519, verify, claim, bundle, start,
               scaling, bad, precompute, async, load, program, protocols, long, rust, ...; and, only when asked for: others, methods, lanes
  --backends   values of CURVELANES_BACKEND to compare (default: native,wasm; adx for the papers' claims;
               avx2 or neon, and wasm, for lanes)
  --rounds     turns that each contender takes (default: 15)
  --json       print the results as JSON`;

const { filters, rounds, json, backends: given, stop, print } = readCommand(USAGE, 15);

function rowText({ curve, operation, peers, ours }: RowResult): string {
  const time = (name: string, microseconds: number): string =>
    `  ${name.padEnd(26)}${microseconds.toFixed(1).padStart(8)} µs`;
  const comparisons = ours.map(({ kernel, mode, microseconds, ratios, peer, target, gain }) => {
    const verdict =
      peer && target
        ? `${ratios[peer].toFixed(2).padStart(7)}× ${peer.padEnd(14)} target ${target}: ${ratios[peer] >= target ? 'met' : 'MISSED'}`
        : '';
    return `${time(`curvelanes ${kernel} ${mode}`, microseconds)}${verdict}${gain ? `; ${gain.toFixed(2)}× our single calls, target ${leastBatchGain(operation)}` : ''}`;
  });
  return [
    `${curve} ${operation}`,
    ...Object.entries(peers).map(([name, microseconds]) => time(name, microseconds)),
    ...comparisons,
  ].join('\n');
}

const backends = given ?? defaultBackends();
const wanted = (name: string): boolean => filters.length === 0 || filters.some((filter) => name.includes(filter));
const chosenRows = rows.filter((row) => wanted(`${row.curve} ${row.operation}`));
const chosenClaims = claims.filter(({ name }) => wanted(name));
/** For the lines that take long or need a build of their own. A filter must begin as the name does. */
const asked = (name: string): boolean =>
  filters.some((filter) => filter.startsWith(name.split(' ')[0]) && name.includes(filter));
const chosenFigures = [
  ...[
    ...batchFigures(backends, rounds),
    ...asyncFigures(backends, rounds),
    ...loadFigures(backends, rounds),
    ...programFigures(backends, rounds),
    ...protocolFigures(backends, rounds),
    ...longMessageFigures(backends, rounds),
    ...nativeFigures(backends, rounds),
    ...footprints(backends),
  ].filter(([name]) => wanted(name)),
  ...otherFigures(backends, rounds).filter(([name]) => asked(name)),
];
const chosenContests = contests.filter((contest) => asked(nameOf(contest)));
const chosenLanes = laneCurves.filter((id) => asked(`lanes ${id}`));
if (chosenLanes.length + chosenRows.length + chosenClaims.length + chosenContests.length + chosenFigures.length === 0)
  stop('No line matches those filters.');

print(`${machine.cpu}, Node ${machine.node}. The addon's targets are for the ifma kernel.`);

const speed = chosenRows.map((row) => {
  const curves = backends.map((backend) => loadCurve(row.curve, backend));
  const result = measureRow(row, curves, rounds, (round) =>
    progress(`${row.curve} ${row.operation}: round ${round + 1} of ${rounds}`),
  );
  print(rowText(result));
  return result;
});

const figures: Figure[] = [];

function record(figure: Figure): void {
  print(figureText(figure));
  figures.push(figure);
}

const showRound = (name: string) => (round: number) => progress(`${name}: round ${round + 1} of ${rounds}`);
const inMicroseconds = (...times: readonly number[]): string =>
  times.map((time) => `${time.toFixed(1)} µs`).join(' / ');

for (const claim of chosenClaims) {
  for (const backend of given ?? [claimsBackend()]) {
    const { name, kernel, microseconds, ratio, paper, bound, target } = measureClaim(
      claim,
      backend,
      rounds,
      showRound(claim.name),
    );
    const goal = kernel === 'adx' && (bound === 'at least' ? { least: target } : { limit: target });
    record({
      name: `${name}, ${kernel}`,
      value: ratio,
      unit: '×',
      ...goal,
      beside: `${inMicroseconds(...microseconds)}; the paper has ${paper}`,
    });
  }
}

if (chosenContests.length > 0) await prepareContests(chosenContests);
for (const contest of chosenContests) {
  for (const backend of given ?? [claimsBackend()]) {
    const [shipped, ...others] = measureContest(contest, backend, rounds, showRound(nameOf(contest)));
    for (const { name, microseconds, cost, target } of others) {
      const beside = inMicroseconds(microseconds, shipped.microseconds);
      record({ name: `${nameOf(contest)}, ${name}, ${backend}`, value: cost, unit: '×', limit: target, beside });
    }
  }
}

if (chosenLanes.length > 0) await prepareLanes(chosenLanes);
for (const id of chosenLanes) {
  for (const backend of given ?? laneBackends()) {
    for (const [use, value] of Object.entries(measureLanes(id, backend, rounds)))
      record({ name: `lanes ${id}, ${use}, ${backend}`, value, unit: '×' });
  }
}

for (const [name, measure] of chosenFigures) {
  progress(name);
  record({ name, ...(await measure()) });
}

saveRun(figures, speed);
if (json) console.log(JSON.stringify({ machine, speed, figures }, null, 2));
