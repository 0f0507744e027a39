/** Times each call that takes a secret, on one fixed secret against random ones. This runs in Node and in a page. */
import type { Curve, EdwardsPoint } from '../../ts/types.ts';
import { largestT } from './welch.ts';

export interface Finding {
  readonly name: string;
  /** Whether it is meant to leak. */
  readonly control: boolean;
  readonly samples: number;
  readonly t: number;
}

/** Does the untimed preparation for a secret, and returns the call to time. */
type Experiment = (secret: Uint8Array) => () => unknown;

/** A curve of each form, both ways to multiply on a Weierstrass curve, and BIP 340. */
export const SUBJECTS: readonly string[] = ['x25519', 'ed25519', 'p256', 'secp256k1', 'schnorr'];

const LANES = 8;
const GROUP = 500;
const CONTROL = 'multiplyUnsafe (the leaky control)';

function experimentsOn(curve: Curve): Record<string, Experiment> {
  const { publicKey } = curve.keygen();
  const message = new Uint8Array(32);
  const lanes = <T>(item: T): T[] => Array(LANES).fill(item);
  const signing: Record<string, Experiment> = {
    sign: (secret) => () => curve.sign(message, secret),
    signEach: (secretKey) => curve.signEach.bind(null, lanes({ message, secretKey })),
  };
  if (curve.id === 'schnorr') return signing;
  const point = curve.Point.fromBytes(publicKey);
  return {
    ...signing,
    getPublicKey: (secret) => () => curve.getPublicKey(secret),
    deriveSecret: (secret) => () => curve.deriveSecret(secret, publicKey),
    prepareSecretKey: (secret) => () => curve.prepareSecretKey(secret),
    'Point.multiply': (secret) => () => point.multiply(secret),
    getPublicKeyEach: (secret) => curve.getPublicKeyEach.bind(null, lanes(secret), undefined),
    deriveSecretEach: (secretKey) => curve.deriveSecretEach.bind(null, lanes({ secretKey, publicKey }), undefined),
    ...('multiplyUnsafe' in point && {
      [CONTROL]: (secret: Uint8Array) => () => (point as EdwardsPoint).multiplyUnsafe(secret),
    }),
  };
}

/**
 * A value one bit shorter than r, so that it is both a key and a scalar. The fixed one is 1, which stays sparse
 * when an endomorphism splits it. Both kinds are made by the same steps, so that they differ in nothing but their bytes.
 */
function makeSecret(curve: Curve, fixed: number): Uint8Array {
  const isSchnorr = curve.id === 'schnorr';
  const top = (isSchnorr ? 8 * curve.lengths.secretKey : curve.params.r.toString(2).length) - 2;
  const keep = fixed - 1;
  const littleEndian = curve.utils.randomSecretKey().map((byte, i) => {
    const below = (1 << Math.max(0, Math.min(8, top - 8 * i))) - 1;
    return (((byte & below) | (i === top >> 3 ? 1 << (top & 7) : 0)) & keep) | (i === 0 ? 1 : 0);
  });
  return isSchnorr || curve.form === 'weierstrass' ? littleEndian.reverse() : littleEndian;
}

function run(curve: Curve, experiment: Experiment, samples: number): number {
  const classes: [number[], number[]] = [[], []];
  // The first group warms the engine up, and is dropped.
  for (let done = -GROUP; done < samples; done += GROUP) {
    const kinds = Array.from(crypto.getRandomValues(new Uint8Array(GROUP)), (byte) => byte & 1);
    const times = kinds
      .map((kind) => experiment(makeSecret(curve, kind)))
      .map((call) => {
        const start = performance.now();
        call();
        return performance.now() - start;
      });
    if (done >= 0) for (const [i, time] of times.entries()) classes[kinds[i]].push(time);
  }
  return largestT(classes);
}

export function* findings(curves: readonly Curve[], samples: number): Generator<Finding> {
  for (const curve of curves) {
    for (const [name, experiment] of Object.entries(experimentsOn(curve))) {
      const count = Math.ceil(samples / (name.endsWith('Each') ? LANES : 1) / GROUP) * GROUP;
      yield {
        name: `${curve.id} ${name}`,
        control: name === CONTROL,
        samples: count,
        t: run(curve, experiment, count),
      };
    }
  }
}
