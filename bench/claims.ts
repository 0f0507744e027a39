/** The papers' claims, each the ratio of two multiplications on this library's own curves. */
import { type Entry, type FigureSettings, quotient } from './figure.ts';
import { measure } from './measure.ts';
import { claimsBackend, loadCurve } from './ours.ts';
import { contenderFor, type Use } from './uses.ts';

type Side = readonly [curve: string, use: Use];

interface Claim {
  readonly name: string;
  /** The ratio is the first one's time divided by the second's. */
  readonly sides: readonly [Side, Side];
  /** The ratio that the paper reports. */
  readonly paper: string;
}

const faster = (curve: string, baseline: string, paper: string): Claim => ({
  name: `claim ${curve} against ${baseline}`,
  sides: [
    [baseline, 'variable base'],
    [curve, 'variable base'],
  ],
  paper,
});

const fixedBase = (curve: string): Claim => ({
  name: `claim ${curve} fixed base against variable base`,
  sides: [
    [curve, 'variable base'],
    [curve, 'fixed base'],
  ],
  paper: '1.8 to 3.1',
});

const claims: readonly Claim[] = [
  faster('m4698', 'x25519', '1.12'),
  faster('m4058', 'x448', '1.13'),
  faster('ted127', 'x25519', '2.1'),
  {
    name: 'claim ted127 cost of constant time',
    sides: [
      ['ted127', 'variable base'],
      ['ted127', 'variable time'],
    ],
    paper: 'under 1.1',
  },
  faster('w256mont', 'p256', '1.43'),
  faster('ed254mont', 'w256mont', '1.44'),
  faster('ed382mont', 'w384mers', '1.26'),
  faster('ed511mers', 'w512mers', '1.24'),
  ...['w256mont', 'ed254mont', 'w384mers', 'ed382mont', 'w512mers', 'ed511mers'].map((curve) => fixedBase(curve)),
  fixedBase('ted127'),
];

export const claimFigures = ({ backends = [claimsBackend()], rounds }: FigureSettings): Entry[] =>
  claims.flatMap(({ name, sides, paper }) =>
    backends.map(
      (backend): Entry => [
        `${name}, ${backend}`,
        () => {
          const [first, second] = measure(
            sides.map(([id, use]) => contenderFor(loadCurve(id, backend), use)),
            rounds,
          );
          const reading = quotient(first, second);
          return { ...reading, beside: `${reading.beside}; the paper has ${paper}` };
        },
      ],
    ),
  );
