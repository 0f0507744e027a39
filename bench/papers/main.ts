import { kernels } from '../../native/generator/engines.ts';
import { machine, progress, readCommand } from '../command.ts';
import { claimsBackend } from '../ours.ts';
import { measureTable } from './results.ts';
import { prepareSubjects } from './subjects.ts';
import { tables } from './tables.ts';
import { tableText } from './text.ts';

const ROUNDS = 15;

const USAGE = `npm run bench:papers -- [tables] [--backends a,b] [--rounds n] [--json]

  tables       names, or how they start (default: all):
${tables.map(({ name, title }) => `                 ${name.padEnd(17)}${title}`).join('\n')}
  --backends   values of CURVELANES_BACKEND, for the lines that name no kernel (default: adx or else native, and wasm)
  --rounds     turns that each contender takes (default: ${ROUNDS})
  --json       print the results as JSON`;

const { filters, rounds, json, backends: given, stop, print } = readCommand(USAGE, ROUNDS);

for (const filter of filters) if (!tables.some(({ name }) => name.startsWith(filter))) stop(`No table is ${filter}.`);
const backends = [...new Set(given ?? [claimsBackend(), 'wasm'])];
const known = ['native', 'wasm', ...Object.keys(kernels)];
for (const backend of backends) if (!known.includes(backend)) stop(`--backends takes ${known.join(', ')}.`);
const chosen = tables.filter(({ name }) => filters.length === 0 || filters.some((filter) => name.startsWith(filter)));

print(
  `${machine.cpu}, Node ${machine.node}. The papers ran on other CPUs, so compare ratios, not times.\n` +
    'A percentage is the share of the longer time that the shorter one saves.\n',
);
progress('Building the methods that are kept for comparison, which takes minutes the first time');
const subjects = await prepareSubjects(chosen);
const results = chosen.map((table) => {
  const result = measureTable(table, subjects, {
    backends,
    rounds,
    progress: (round) => progress(`${table.name}: round ${round + 1} of ${rounds}`),
  });
  print(tableText(result));
  return result;
});

if (json) console.log(JSON.stringify({ machine, rounds, tables: results }, null, 2));
