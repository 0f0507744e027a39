/** The papers' claims, each the ratio of two multiplications on this library's own curves. */
import { measure } from './measure.ts';
import { loadCurve } from './ours.ts';
import { median, ratio } from './statistics.ts';
import { contenderFor, type Use } from './uses.ts';

type Side = readonly [curve: string, use: Use];

export interface Claim {
  readonly name: string;
  /** The ratio is the first one's time divided by the second's. */
  readonly sides: readonly [Side, Side];
  /** The ratio that the paper reports. */
  readonly paper: string;
  readonly bound: 'at least' | 'at most';
  readonly target: number;
}

export interface ClaimResult extends Claim {
  readonly kernel: string;
  readonly microseconds: readonly number[];
  readonly ratio: number;
}

const faster = (curve: string, baseline: string, paper: string, target: number): Claim => ({
  name: `claim ${curve} against ${baseline}`,
  sides: [
    [baseline, 'variable base'],
    [curve, 'variable base'],
  ],
  paper,
  bound: 'at least',
  target,
});

const fixedBase = (curve: string, target = 3): Claim => ({
  name: `claim ${curve} fixed base against variable base`,
  sides: [
    [curve, 'variable base'],
    [curve, 'fixed base'],
  ],
  paper: '1.8 to 3.1',
  bound: 'at least',
  target,
});

export const claims: readonly Claim[] = [
  faster('m4698', 'x25519', '1.12', 1.05),
  faster('m4058', 'x448', '1.13', 1.08),
  faster('ted127', 'x25519', '2.1', 1.25),
  {
    name: 'claim ted127 cost of constant time',
    sides: [
      ['ted127', 'variable base'],
      ['ted127', 'variable time'],
    ],
    paper: 'under 1.1',
    bound: 'at most',
    target: 1.1,
  },
  faster('w256mont', 'p256', '1.43', 1.15),
  faster('ed254mont', 'w256mont', '1.44', 1.4),
  faster('ed382mont', 'w384mers', '1.26', 1.25),
  faster('ed511mers', 'w512mers', '1.24', 1.2),
  ...['w256mont', 'ed254mont', 'w384mers', 'ed382mont', 'w512mers', 'ed511mers'].map((curve) => fixedBase(curve)),
  fixedBase('ted127', 2),
];

export function measureClaim(
  claim: Claim,
  backend: string,
  rounds: number,
  progress: (round: number) => void,
): ClaimResult {
  const curves = claim.sides.map(([id]) => loadCurve(id, backend));
  const contenders = claim.sides.map(([, use], i) => contenderFor(curves[i], use));
  const times = measure(contenders, rounds, progress);
  const found = ratio(times[0], times[1]);
  return {
    ...claim,
    kernel: curves[0].backend().kernel,
    microseconds: times.map(median),
    ratio: found,
  };
}
