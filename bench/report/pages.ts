/** The files that are made from bench/results/: the performance page, an appendix for each machine, and the README's figures. */
import { readFileSync } from 'node:fs';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { amountOf, type Figure } from '../figure.ts';
import { byCall, callName } from '../rows.ts';
import { BATCH, MESSAGE_BYTES, MODES, type Mode, REPEATED } from '../targets.ts';
import { leadOf } from '../verdicts.ts';
import { chart } from './chart.ts';
import { keptResults, nameOf, type Results } from './results.ts';
import {
  figureTable,
  headlineTable,
  kindOf,
  labelOf,
  machineText,
  peerOf,
  ratioText,
  shortRatio,
  speedTable,
  sweepTable,
  table,
} from './tables.ts';

const MADE = '<!-- Made from bench/results/ by npm run bench:docs. Do not edit. -->';

/** Each section's title, the kinds of figure in it, and how to read them. */
const SECTIONS: readonly (readonly [title: string, kinds: string[], reading: string])[] = [
  [
    'In Chromium',
    ['chromium'],
    "The peer's time divided by ours, as the median of the rounds of `npm run bench:page -- --targets`. Repeated keys are prepared before the timing, on both sides.",
  ],
  ['In Firefox', ['firefox'], 'The same ratios, from `npm run bench:page -- --targets --browser firefox`.'],
  [
    'Existing programs',
    ['program'],
    'An unchanged program in `bench/programs/`: its time without `curvelanes/register` or `register/crypto`, divided by its time with it. Each is the best of three processes.',
  ],
  [
    'Protocols',
    ['protocols'],
    "The peer's time divided by ours. Against libsodium.js, both sides take and give encoded points.",
  ],
  ['Long batches and bad signatures', ['scaling', 'bad'], 'Both sides of each ratio are this library.'],
  [
    'Servers',
    ['async', 'load', 'long'],
    'Asynchronous calls, streams and long messages. The curve is ed25519 unless stated.',
  ],
  ['Size and start-up', ['bundle', 'wasm', 'start', 'growth'], 'A start is the best of 7 cold ones.'],
  [
    "The papers' claims",
    ['claim'],
    'How many times faster the first is, or what it costs. The base is variable unless stated.',
  ],
  ["The papers' other methods", ['methods'], "Each method's time, divided by that of the one that ships."],
  ['Lanes', ['lanes'], "A single call's time divided by an item's in a batch, in a build where every curve has lanes."],
  [
    'Every call',
    ['sweep'],
    "The fastest peer's time divided by ours, from the worst curve to the best. Wasm faces only peers in wasm or JavaScript. `npm run bench -- sweep` prints each time.",
  ],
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
  '# Other figures',
  `${machineText(results.machine)} [The method](../performance.md#method) says how they were measured, but each of these comes from one process.`,
  ...inSections(results.figures).flatMap(({ title, reading, own }) => [
    `## ${title}`,
    reading,
    (kindOf(own[0]) === 'sweep' ? sweepTable : figureTable)(own),
  ]),
];

const METHOD = `## Method

A _peer_ is another library that does the same job. A cell has the fastest peer's time and ours, in microseconds for one item,
and their quotient. Above 1, we are faster.

| Against | The fastest of |
| --- | --- |
| npm | node:crypto, sodium-native, secp256k1, and the four below |
| wasm and JS | libsodium.js, libauth, tiny-secp256k1 and noble |
| native code | lib25519, aws-lc, dalek and libsecp256k1 0.8. Rust calls them, and JavaScript calls us. |
| crypto_mb | Intel's library for batches, which needs AVX-512 IFMA. Its ECDSA is given nonces that are ready made. |

\`npm run bench\` first checks the libraries' answers against each other. They then take turns on one thread, in slices of about
a millisecond, or of one batch, and each keeps its best slice. That is done in three processes, and a cell shows the one in
which our lead was least. On a virtual machine, one copy of the addon's file can run a row up to 2.4 times slower than another
copy of the same bytes, and about one process in a hundred runs a curve's wasm up to 4 times slower. We have not found the
reason. A run that shows this is made again.

Inputs rotate, and messages have ${MESSAGE_BYTES} bytes. On secp256k1 both sides get a digest. Our keys are raw bytes, and Weierstrass points
are uncompressed, but signing takes a prepared key. A peer gets parsed keys where it has them.

lib25519's implementations race, and the fastest is timed. dalek is built with its defaults, which use AVX2 but not IFMA.
On a CPU with IFMA, the \`avx2\` columns force that kernel and leave out lib25519's implementations for AVX-512, to stand for
a CPU without it.

To measure your own machine, see [the benchmark's commands](../CONTRIBUTING.md#benchmarks).`;

const MODE_SECTIONS: Readonly<Record<Mode, readonly [title: string, reading: string]>> = {
  single: ['Single calls', 'Each call is on its own, and the library keeps nothing about a public key between calls.'],
  batch: [
    'Batches',
    `A batch has ${BATCH} items with distinct keys. A peer uses its call for batches where that is faster.`,
  ],
  repeated: [
    'Repeated keys',
    `Single calls go round ${REPEATED.keys} public keys, each prepared with no option and used ${REPEATED.uses} times. Our time includes preparing them.`,
  ],
};

const named = ({ figures }: Results, name: string): Figure | undefined => figures.find((each) => each.name === name);

const PROGRAMS = [
  ['viem', ' `signTransaction`', 'viem signTransaction'],
  ['ethers', ' `recoverAddress`', 'ethers recoverAddress'],
  ['nostr-tools', ' `verifyEvent`', 'nostr-tools verifyEvent'],
  ['Solana', ' `verifySignatures`', 'solana verifySignatures'],
  ['@scure/bip32', ', public derivation', 'bip32 publicDerivation'],
  ['tweetnacl', ', verifying', 'tweetnacl verify'],
  ['jose', ', ES256, by `register/crypto`', 'jose verifyES256'],
];

function programs(results: Results): string {
  const figureOf = (job: string, backend = 'native') => named(results, `program: ${job}, ${backend}`);
  const measured = PROGRAMS.filter(([, , job]) => figureOf(job));
  return table(
    [
      'Times faster with `register`',
      ...measured.map(([name, what, job]) => `${name} ${figureOf(job)?.version ?? ''}`.trim() + what),
    ],
    Object.entries({ Addon: 'native', Wasm: 'wasm' }).map(([title, backend]) => [
      title,
      ...measured.map(([, , job]) => {
        const value = figureOf(job, backend)?.value;
        return value === undefined ? '' : shortRatio(value);
      }),
    ]),
  );
}

/** A long message's figure is our time over the peer's, and the others are the peer's over ours. */
const isLost = (figure: Figure): boolean =>
  kindOf(figure) === 'long'
    ? figure.value > 1
    : /protocols|sweep|chromium|firefox/.test(kindOf(figure)) && figure.value < 1;

function losses({ speed, figures }: Results): string {
  const rows = speed
    .filter((row) => leadOf(row) < 1)
    .sort(byCall)
    .map((row) => `- ${callName(row)}, ${row.mode}, \`${row.kernel}\`: ${peerOf(row)} (${ratioText(row)})`);
  const lost = figures.filter(isLost);
  const others = inSections(lost.filter((each) => kindOf(each) !== 'sweep')).map(
    ({ title, own }) => `- ${title}: ${own.map((each) => `${labelOf(each)} (${amountOf(each)})`).join('; ')}`,
  );
  const list = [...rows, ...others].join('\n') || 'No peer was faster in any row above.';
  const [swept, small] = [figures, lost].map((some) => some.filter((each) => kindOf(each) === 'sweep'));
  if (small.length === 0) return list;
  const reading = `Every other call that a peer has is timed too, on each curve and backend. A peer is faster in ${small.length} of those
${swept.length} figures, whose ratios are below. Most are calls of a microsecond or two, where we enter a constant-time kernel and wipe
its memory, or check a key, and the peer does not.`;
  return [list, reading, sweepTable(small)].join('\n\n');
}

const performance = (all: readonly Results[]): string[] => [
  MADE,
  '# Performance',
  "A ratio is the fastest other library's time divided by ours. [The method](#method) names the libraries.",
  '![Bars of how many times faster the addon and the wasm are than other libraries, on the first machine below](headline.svg)',
  ...all.flatMap((results) => [
    `## ${results.machine.cpu}`,
    `${machineText(results.machine)} [The appendix](${appendixPath(results)}) has the other figures.`,
    ...MODES.filter((mode) => results.speed.some((row) => row.mode === mode)).flatMap((mode) => [
      `### ${MODE_SECTIONS[mode][0]}`,
      MODE_SECTIONS[mode][1],
      speedTable(results, mode),
    ]),
    '### Where a peer is faster',
    losses(results),
    ...(results.figures.some((each) => kindOf(each) === 'program') ? ['### Existing programs', programs(results)] : []),
  ]),
  METHOD,
];

/** By path. The README and the chart show the first machine. */
export function pages(all = keptResults()): Map<string, string> {
  if (all.length === 0) return new Map();
  const text = (paragraphs: string[]): string => `${paragraphs.join('\n\n')}\n`;
  const readme = readFileSync(fromRoot('README.md'), 'utf8')
    .replace(/^\| Times faster.*\n(\|.*\n)+/m, () => `${programs(all[0])}\n`)
    .replace(/^\| Single \/ batch.*\n(\|.*\n)+/m, () => `${headlineTable(all[0])}\n`)
    .replace(/^The machine: .*/m, () => `The machine: ${machineText(all[0].machine)}`);
  return new Map([
    ['README.md', readme],
    ['docs/headline.svg', chart(all[0])],
    ['docs/performance.md', text(performance(all))],
    ...all.map((results): [string, string] => [`docs/${appendixPath(results)}`, text(appendix(results))]),
  ]);
}
