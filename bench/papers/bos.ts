/** Bos, Costello, Longa and Naehrig, "Selecting Elliptic Curves for Cryptography", tables 3 and 4. */
import type { Use } from '../uses.ts';
import { type Comparison, type Line, type Table, type Timing, unmatched } from './table.ts';

const SOURCE = {
  unit: 'thousands of cycles',
  machines: { 'Sandy Bridge': 'Intel Core i7-2600 at 3.4 GHz' },
};

const USES: readonly Use[] = ['variable base', 'fixed base', 'double scalar'];

/** In the order of USES. */
const MULTIPLICATIONS: Readonly<Record<string, readonly number[]>> = {
  w256mont: [280, 110, 287],
  w256mers: [278, 113, 288],
  ed256mont: [233, 87, 237],
  ed254mont: [194, 73, 198],
  ed256mers: [228, 89, 236],
  ed255mers: [223, 88, 228],
  m254mont: [196],
  m255mers: [219],
  w384mont: [795, 279, 812],
  w384mers: [744, 271, 761],
  ed384mont: [657, 228, 672],
  ed382mont: [590, 211, 605],
  ed384mers: [610, 220, 624],
  ed383mers: [596, 213, 607],
  m382mont: [632],
  m383mers: [580],
  w512mont: [1762, 573, 1821],
  w512mers: [1538, 513, 1592],
  ed512mont: [1461, 467, 1507],
  ed510mont: [1335, 432, 1369],
  ed512mers: [1282, 420, 1320],
  ed511mers: [1240, 411, 1274],
  m510mont: [1437],
  m511mers: [1299],
  p256: [400],
};

/** The Weierstrass and the Edwards curve that the paper takes on to table 4, for each level of security. */
const BEST = [
  ['w256mont', 'ed254mont'],
  ['w384mers', 'ed382mont'],
  ['w512mers', 'ed511mers'],
] as const;

const variableBase = (first: string, second: string, printed?: string): Comparison => ({
  of: [`${first} variable base`, `${second} variable base`],
  printed: [printed ?? null],
});

const table3: Table = {
  ...SOURCE,
  name: 'bos-3',
  title: 'Bos et al., table 3: scalar multiplications',
  notes: [
    "p256 is not in the table: it is another library's figure, from the text below it.",
    'The table prints "1, 821, 00" for w512mont double scalar.',
    "A double scalar is Point.msm, which builds the base point's table in each call; the paper stores one.",
  ],
  lines: Object.entries(MULTIPLICATIONS).flatMap(([curve, figures]) =>
    figures.map((figure, i) => ({
      label: `${curve} ${USES[i]}`,
      published: [figure],
      timings: [{ curve, use: USES[i] }],
    })),
  ),
  comparisons: [
    variableBase('p256', 'w256mont', '1.43'),
    variableBase(...BEST[0], '1.44'),
    variableBase(...BEST[1]),
    variableBase(...BEST[2]),
    variableBase('ed256mont', 'ed254mont', '1.20'),
    variableBase('ed384mont', 'ed382mont', '1.11'),
    variableBase('ed512mont', 'ed510mont', '1.09'),
    variableBase('ed256mers', 'ed255mers', 'below 1.04'),
    variableBase('ed384mers', 'ed383mers', 'below 1.04'),
    variableBase('ed512mers', 'ed511mers', 'below 1.04'),
    variableBase('m254mont', 'ed254mont'),
    variableBase('m383mers', 'ed382mont'),
    variableBase('m511mers', 'ed511mers', '1.05'),
    ...BEST.flat().map((curve): Comparison => ({ of: [`${curve} variable base`, `${curve} fixed base`] })),
  ],
};

/** The figures for ECDHE, and for the whole handshake. */
type Costs = readonly [exchange: number, total: number];

const signing = (curve: string): Timing[] => [
  { curve, use: 'sign' },
  { curve, use: 'verify' },
];

const signatureLines = (curve: string, figures: readonly number[]): Line[] =>
  signing(curve).map((timing, i) => ({ label: `${curve} ${timing.use}`, published: [figures[i]], timings: [timing] }));

const handshake = (name: string, exchange: Timing, signer: string, [alone, total]: Costs): Line[] => [
  { label: `${name} ECDHE`, published: [alone], timings: [exchange] },
  { label: `${name} total`, published: [total], timings: [exchange, ...signing(signer)] },
];

const uncompressed = (curve: string, costs: Costs): Line[] =>
  handshake(`${curve} uncompressed`, { curve, use: 'uncompressed exchange' }, curve, costs);

const compressed = (curve: string, costs: Costs): Line[] =>
  handshake(`${curve} compressed`, { curve, use: 'exchange' }, curve, costs);

const uncompressedEdwards = (curve: string, costs: Costs): Line[] =>
  uncompressed(curve, costs).map(({ label, published = [] }) =>
    unmatched(label, published, 'Edwards keys are always compressed'),
  );

const hybrid = (curve: string, signer: string, costs: Costs): Line[] =>
  handshake(`${curve} hybrid`, { curve, use: 'exchange' }, signer, costs);

const table4: Table = {
  ...SOURCE,
  name: 'bos-4',
  title: 'Bos et al., table 4: the TLS handshake with ECDHE and ECDSA',
  notes: [
    'The paper adds up multiplications. Here they are whole calls, with hashing, checks and inversions mod r.',
    'ECDHE is getPublicKey and deriveSecret. A total adds one signature and one verification.',
    'Edwards curves sign by EdDSA here. A hybrid signs on the Edwards partner of its Montgomery curve.',
    'The paper names the 192-bit hybrid "ed-382-mers + m-382-mers"; its figures are those of the 383-bit pair.',
    "The paper's p256 and ed25519 are other libraries'.",
  ],
  lines: [
    ...signatureLines('w256mont', [110, 287]),
    ...uncompressed('w256mont', [390, 787]),
    ...compressed('w256mont', [412, 809]),
    ...signatureLines('ed254mont', [73, 198]),
    ...uncompressedEdwards('ed254mont', [267, 538]),
    ...compressed('ed254mont', [283, 554]),
    ...hybrid('m254mont', 'ed254mont', [269, 540]),
    ...signatureLines('p256', [90, 530]),
    ...uncompressed('p256', [490, 1110]),
    ...signatureLines('ed25519', [69, 225]),
    ...signatureLines('w384mers', [271, 761]),
    ...uncompressed('w384mers', [1015, 2047]),
    ...compressed('w384mers', [1072, 2104]),
    ...signatureLines('ed382mont', [211, 605]),
    ...uncompressedEdwards('ed382mont', [801, 1617]),
    ...compressed('ed382mont', [854, 1670]),
    ...signatureLines('ed383mers', [213, 607]),
    ...hybrid('m383mers', 'ed383mers', [793, 1613]),
    ...signatureLines('w512mers', [513, 1592]),
    ...uncompressed('w512mers', [2051, 4156]),
    ...compressed('w512mers', [2159, 4264]),
    ...signatureLines('ed511mers', [411, 1274]),
    ...uncompressedEdwards('ed511mers', [1651, 3336]),
    ...compressed('ed511mers', [1753, 3438]),
    ...hybrid('m511mers', 'ed511mers', [1710, 3395]),
  ],
  comparisons: [
    { of: ['w256mont compressed total', 'ed254mont compressed total'], printed: ['1.46'] },
    { of: ['w384mers compressed total', 'ed382mont compressed total'], printed: ['1.26'] },
    { of: ['w512mers compressed total', 'ed511mers compressed total'], printed: ['1.24'] },
    { of: ['ed254mont compressed total', 'm254mont hybrid total'], printed: ['below 4%'] },
    { of: ['ed382mont compressed total', 'm383mers hybrid total'], printed: ['below 4%'] },
    { of: ['ed511mers compressed total', 'm511mers hybrid total'], printed: ['below 4%'] },
    { of: ['p256 uncompressed total', 'w256mont uncompressed total'] },
  ],
};

export const bosTables: readonly Table[] = [table3, table4];
