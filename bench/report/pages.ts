/** The files that are made from bench/results/: the performance page, an appendix for each machine, and the README's figures. */
import { readFileSync } from 'node:fs';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { amountOf, type Figure, isMet } from '../figure.ts';
import { chart, HEADLINES } from './chart.ts';
import { keptResults, nameOf, type Results } from './results.ts';
import {
  BACKENDS,
  figureTable,
  kindOf,
  labelOf,
  machineText,
  rowFigures,
  rowName,
  short,
  sidesOf,
  speedTable,
  table,
} from './tables.ts';

const MADE = '<!-- Made from bench/results/ by npm run bench:docs. Do not edit. -->';

/** Each section's title, the kinds of figure in it, and how to read them. */
const SECTIONS: readonly (readonly [title: string, kinds: string[], reading: string])[] = [
  [
    'Against the best native code',
    ['rust'],
    "The fastest peer's time, called from Rust with parsed keys, divided by ours, called from JavaScript.",
  ],
  ['In Chromium', ['chromium'], "The peer's time divided by ours, from `npm run bench:page -- --targets`."],
  [
    'Existing programs',
    ['program'],
    'An unchanged program in `bench/programs/`: its time without `curvelanes/register`, divided by its time with it.',
  ],
  [
    'Protocols',
    ['protocols'],
    "The peer's time divided by ours. Against libsodium.js, both sides take and give encoded points.",
  ],
  [
    'Batches and prepared keys',
    ['scaling', 'bad', 'recovery', 'precompute'],
    'Both sides of each ratio are this library.',
  ],
  [
    'Servers',
    ['async', 'load', 'long'],
    'Asynchronous calls, streams and long messages. The curve is ed25519 unless stated.',
  ],
  ['Size and start-up', ['bundle', 'wasm', 'start', 'growth'], 'A start is the median of 15 cold ones.'],
  [
    "The papers' claims",
    ['claim'],
    'How many times faster the first is, or what it costs. The base is variable unless stated.',
  ],
  ["The papers' other methods", ['methods'], "Each method's time, divided by that of the one that ships."],
  ['Lanes', ['lanes'], "A single call's time divided by an item's in a batch, in a build where every curve has lanes."],
  ['Other calls', ['others'], 'The least lead of either backend over node:crypto and noble.'],
  [
    'Leakage',
    ['leakage'],
    "Welch's t between one fixed secret and random ones, from `npm run bench:leakage`. Past 4.5, the times differ.",
  ],
];

const inSections = (figures: readonly Figure[]) =>
  SECTIONS.map(([title, kinds, reading]) => ({
    title,
    reading,
    own: figures.filter((each) => kinds.includes(kindOf(each))),
  })).filter(({ own }) => own.length > 0);

const appendixPath = ({ machine }: Results): string => `figures/${nameOf(machine)}.md`;

const appendix = (results: Results): string[] => [
  MADE,
  '# Every figure',
  `${machineText(results.machine)} [The method](../performance.md#method) says how they were measured.`,
  ...BACKENDS.flatMap((backend) => [
    `## ${backend}`,
    `_Gain_ is a single call's time divided by an item's in a batch.${backend === 'Addon' ? ' The targets apply only to the `ifma` kernel.' : ''}`,
    speedTable(results, backend),
  ]),
  ...inSections(results.figures).flatMap(({ title, reading, own }) => [`## ${title}`, reading, figureTable(own)]),
];

const METHOD = `## Method

A _peer_ is another library that does the same job. A _ratio_ is the peer's time divided by ours, so above 1 we are faster.

\`npm run bench\` first checks that every library gives the same answers. The libraries then take turns on one thread, through
their public APIs, for 5 rounds or more. A round keeps each library's fastest sample, and a ratio is the median over the rounds.
The machines are shared, so a ratio can move by 20% between runs, and one near its target can fall on either side.

Inputs rotate among 256 keys, which are also the batch. Messages have 32 bytes. Our keys are raw bytes, and Weierstrass points
are uncompressed, but signing takes a prepared key. A peer gets parsed keys where it has them.

To measure your own machine, run \`npm run bench -- --help\`. Each run writes its figures as JSON, and prints the command that
puts them in these pages.`;

const named = ({ figures }: Results, name: string): Figure | undefined => figures.find((each) => each.name === name);

function headlines(results: Results): string {
  const rows = results.speed
    .filter((row) => HEADLINES.includes(rowName(row)))
    .map((row) => {
      const [addon, wasm] = BACKENDS.map((backend) => sidesOf(row, backend));
      const native = named(results, `rust: ${rowName(row)}, native`);
      return [
        rowName(row),
        `${addon[0].peer}; ${wasm[0].peer}`,
        ...[...addon, ...wasm].map(({ lead }) => short(lead)),
        native ? short(native.value) : '',
      ];
    });
  return table(
    [
      'Operation',
      'Peers of the addon; of wasm',
      'Addon',
      'Addon batch',
      'Wasm',
      'Wasm batch',
      'Addon against the best native code',
    ],
    rows,
    2,
  );
}

const PROGRAMS = {
  'viem `signTransaction`': 'viem signTransaction',
  'ethers 6 `recoverAddress`': 'ethers recoverAddress',
  'nostr-tools `verifyEvent`': 'nostr-tools verifyEvent',
  'Solana `verifySignatures`': 'solana verifySignatures',
  '@scure/bip32, public derivation': 'bip32 publicDerivation',
};

const programs = (results: Results): string =>
  table(
    ['Times faster with `register`', ...Object.keys(PROGRAMS)],
    Object.entries({ Addon: 'native', Wasm: 'wasm' }).map(([title, backend]) => [
      title,
      ...Object.values(PROGRAMS).map(
        (job) => named(results, `program: ${job}, ${backend}`)?.value.toPrecision(2) ?? '',
      ),
    ]),
  );

function misses(results: Results): string[] {
  const ofRows = rowFigures(results);
  const groups = [
    { title: 'Against npm peers', own: ofRows.filter((each) => kindOf(each) === 'npm') },
    { title: 'A batch against our single calls', own: ofRows.filter((each) => kindOf(each) === 'gain') },
    ...inSections(results.figures),
  ];
  return groups.flatMap(({ title, own }) => {
    const missed = own.filter((each) => !isMet(each));
    const list = missed.map((each) => `${labelOf(each)} (${amountOf(each)})`).join('; ');
    return missed.length > 0 ? [`- **${title}**, ${missed.length} of ${own.length}: ${list}.`] : [];
  });
}

const performance = (all: readonly Results[]): string[] => [
  MADE,
  '# Performance',
  METHOD,
  ...all.flatMap((results) => [
    `## ${results.machine.cpu}`,
    `${machineText(results.machine)} [The appendix](${appendixPath(results)}) has every figure and its target.`,
    headlines(results),
    'The best native code is the fastest of aws-lc, dalek and libsecp256k1, called from Rust.',
    programs(results),
    '### Targets that were missed',
    misses(results).join('\n'),
  ]),
];

/** By path. The README and its chart show the first machine. */
export function pages(): Map<string, string> {
  const all = keptResults();
  const text = (paragraphs: string[]): string => `${paragraphs.join('\n\n')}\n`;
  const readme = readFileSync(fromRoot('README.md'), 'utf8')
    .replace(/^\| Times faster.*\n(\|.*\n)+/m, () => `${programs(all[0])}\n`)
    .replace(/^The machine: .*/m, () => `The machine: ${machineText(all[0].machine)}`);
  return new Map([
    ['README.md', readme],
    ['docs/headline.svg', chart(all[0])],
    ['docs/performance.md', text(performance(all))],
    ...all.map((results): [string, string] => [`docs/${appendixPath(results)}`, text(appendix(results))]),
  ]);
}
