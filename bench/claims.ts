/** The papers' claims, each the ratio of two multiplications on this library's own curves. */
import { randomBytes } from 'node:crypto';
import type { Curve, EdwardsPoint } from '../ts/types.ts';
import { measure, median, ratio, rotating } from './measure.ts';
import { loadCurve } from './ours.ts';
import { BATCH } from './targets.ts';

export type Use = 'variable base' | 'fixed base' | 'variable time';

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
  readonly met: boolean;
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

/** Below r, in the curve's byte order. */
function randomScalar({ form, params, lengths }: Curve): Uint8Array {
  const k = BigInt(`0x${randomBytes(2 * lengths.secretKey).toString('hex')}`) % params.r;
  const bytes = new Uint8Array(Buffer.from(k.toString(16).padStart(2 * lengths.secretKey, '0'), 'hex'));
  return form === 'weierstrass' ? bytes : bytes.reverse();
}

/**
 * The call to time, for each input. Like the papers, it leaves out hashing and point decompression: a Montgomery curve's
 * variable-base multiplication is `deriveSecret`, and any other is `Point.multiply`.
 */
export function callFor(curve: Curve, method: Use, keysFrom = curve): (index: number) => unknown {
  const pairs = Array.from({ length: BATCH }, () => keysFrom.keygen());
  if (curve.form === 'montgomery' && method === 'variable base') {
    return (i) => curve.deriveSecret(pairs[i].secretKey, pairs[(i + 1) % BATCH].publicKey);
  }
  const scalars = pairs.map(() => randomScalar(curve));
  const points = pairs.map(({ publicKey }) => curve.Point.fromBytes(publicKey));
  if (method === 'variable time') return (i) => (points[i] as EdwardsPoint).multiplyUnsafe(scalars[i]);
  if (method === 'fixed base') return (i) => curve.Point.BASE.multiply(scalars[i]);
  return (i) => points[i].multiply(scalars[i]);
}

export function measureClaim(
  claim: Claim,
  backend: string,
  rounds: number,
  progress: (round: number) => void,
): ClaimResult {
  const curves = claim.sides.map(([id]) => loadCurve(id, backend));
  const contenders = claim.sides.map(([name, method], i) => ({
    name,
    items: 1,
    run: rotating(callFor(curves[i], method), BATCH),
  }));
  const times = measure(contenders, rounds, progress);
  const found = ratio(times[0], times[1]);
  return {
    ...claim,
    kernel: curves[0].backend().kernel,
    microseconds: times.map(median),
    ratio: found,
    met: claim.bound === 'at least' ? found >= claim.target : found <= claim.target,
  };
}
