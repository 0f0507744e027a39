import { asyncFigures } from './async.ts';
import { batchFigures } from './batches.ts';
import { type ClaimResult, claims, measureClaim } from './claims.ts';
import { machine, progress, readCommand } from './command.ts';
import { type Figure, figureText } from './figure.ts';
import { footprints } from './footprint.ts';
import { laneBackends, laneCurves, measureLanes, prepareLanes } from './lanes.ts';
import { loadFigures } from './load.ts';
import { longMessageFigures } from './long-messages.ts';
import { contests, type MethodResult, measureContest, nameOf, prepareContests } from './methods.ts';
import { nativeFigures } from './native.ts';
import { otherFigures } from './others.ts';
import { claimsBackend, defaultBackends, loadCurve } from './ours.ts';
import { programFigures } from './programs.ts';
import { protocolFigures } from './protocols.ts';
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

function claimText({ name, kernel, microseconds, ratio, paper, bound, target, met }: ClaimResult): string {
  const times = microseconds.map((time) => `${time.toFixed(1)} µs`).join(' / ');
  return `${name}, ${kernel}: ${times}, ${ratio.toFixed(2)}× (paper ${paper}), target ${bound} ${target}: ${met ? 'met' : 'MISSED'}`;
}

function methodText({ name, microseconds, cost, target }: MethodResult): string {
  const verdict = target ? `, target at most ${target}: ${cost <= target ? 'met' : 'MISSED'}` : '';
  return `${microseconds.toFixed(1).padStart(9)} µs ${cost.toFixed(2).padStart(6)}×  ${name}${verdict}`;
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

const papers = chosenClaims.flatMap((claim) =>
  (given ?? [claimsBackend()]).map((backend) => {
    const result = measureClaim(claim, backend, rounds, (round) =>
      progress(`${claim.name}: round ${round + 1} of ${rounds}`),
    );
    print(claimText(result));
    return result;
  }),
);

if (chosenContests.length > 0) await prepareContests(chosenContests);
const methods = chosenContests.flatMap((contest) =>
  (given ?? [claimsBackend()]).map((backend) => {
    const name = `${nameOf(contest)}, ${backend}`;
    const results = measureContest(contest, backend, rounds, (round) =>
      progress(`${name}: round ${round + 1} of ${rounds}`),
    );
    print([name, ...results.map(methodText)].join('\n'));
    return { name, results };
  }),
);

if (chosenLanes.length > 0) await prepareLanes(chosenLanes);
const lanes = chosenLanes.map((id) => {
  const gains = (given ?? laneBackends()).map((backend) => ({
    backend,
    ...measureLanes(id, backend, rounds),
  }));
  const texts = gains.map(
    (each) =>
      `${each.backend} ${each['variable base'].toFixed(2)}× variable base, ${each['fixed base'].toFixed(2)}× fixed base`,
  );
  print(`lanes ${id}: ${texts.join('; ')}`);
  return { id, gains };
});

const figures: Figure[] = [];
for (const [name, measure] of chosenFigures) {
  progress(name);
  const figure = { name, ...(await measure()) };
  print(figureText(figure));
  figures.push(figure);
}

if (json) console.log(JSON.stringify({ machine, speed, claims: papers, methods, lanes, figures }, null, 2));
