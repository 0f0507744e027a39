/** The operations that the papers time, as calls of the public API. */
import { randomBytes } from 'node:crypto';
import type { Curve, EdwardsCurve, EdwardsPoint } from '../ts/types.ts';
import { rotating } from './calls.ts';
import type { Contender } from './measure.ts';
import type { Contestant } from './ours.ts';
import { BATCH, MESSAGE_BYTES } from './targets.ts';

type Multiplication = 'variable base' | 'fixed base' | 'variable time' | 'double scalar';

/** An exchange is one side's: it makes a public key and derives the secret. */
export type Use = Multiplication | 'exchange' | 'uncompressed exchange' | 'sign' | 'verify';

type Pair = ReturnType<Curve['keygen']>;
type Call = (index: number) => unknown;

/** Below r, in the curve's byte order. */
function randomScalar({ form, params, lengths }: Curve): Uint8Array {
  const k = BigInt(`0x${randomBytes(2 * lengths.secretKey).toString('hex')}`) % params.r;
  const bytes = new Uint8Array(Buffer.from(k.toString(16).padStart(2 * lengths.secretKey, '0'), 'hex'));
  return form === 'weierstrass' ? bytes : bytes.reverse();
}

/**
 * Like the papers, these leave out hashing and point decompression: a Montgomery curve's variable-base multiplication
 * is `deriveSecret`, and any other is a call on `Point`.
 */
function multiplication(curve: Curve, use: Multiplication, pairs: readonly Pair[]): Call {
  const next = (i: number): number => (i + 1) % pairs.length;
  if (curve.form === 'montgomery' && use === 'variable base') {
    return (i) => curve.deriveSecret(pairs[i].secretKey, pairs[next(i)].publicKey);
  }
  const { Point } = curve as EdwardsCurve;
  const scalars = pairs.map(() => randomScalar(curve));
  if (use === 'fixed base') return (i) => Point.BASE.multiply(scalars[i]);
  const points: EdwardsPoint[] = pairs.map(({ publicKey }) => Point.fromBytes(publicKey));
  if (use === 'variable time') return (i) => points[i].multiplyUnsafe(scalars[i]);
  if (use === 'double scalar') return (i) => Point.msm([Point.BASE, points[i]], [scalars[i], scalars[next(i)]]);
  return (i) => points[i].multiply(scalars[i]);
}

function exchange(curve: Curve, publicKeyOf: (secretKey: Uint8Array) => Uint8Array, pairs: readonly Pair[]): Call {
  const peers = pairs.map(({ secretKey }) => publicKeyOf(secretKey)).reverse();
  return (i) => [publicKeyOf(pairs[i].secretKey), curve.deriveSecret(pairs[i].secretKey, peers[i])];
}

/** Keys that sign are long-lived, so both kinds are prepared. The papers keep no table for a public key. */
function signature(curve: Curve, use: 'sign' | 'verify', pairs: readonly Pair[]): Call {
  const message = randomBytes(MESSAGE_BYTES);
  const signers = pairs.map(({ secretKey }) => curve.prepareSecretKey(secretKey));
  if (use === 'sign') return (i) => curve.sign(message, signers[i]);
  const signatures = signers.map((signer) => curve.sign(message, signer));
  const publicKeys = pairs.map(({ publicKey }) => curve.preparePublicKey(publicKey, { precompute: false }));
  return (i) => curve.verify(signatures[i], message, publicKeys[i]);
}

function callFor(curve: Curve, use: Use, pairs: readonly Pair[]): Call {
  switch (use) {
    case 'exchange':
      return exchange(curve, curve.getPublicKey, pairs);
    case 'uncompressed exchange':
      return exchange(curve, (secretKey) => (curve as Contestant).getPublicKey(secretKey, false), pairs);
    case 'sign':
    case 'verify':
      return signature(curve, use, pairs);
    default:
      return multiplication(curve, use, pairs);
  }
}

/** `keysFrom` stands in for a curve that is held to one method, which may be unable to make keys. */
export function contenderFor(curve: Curve, use: Use, { keysFrom = curve, inputs = BATCH } = {}): Contender {
  const pairs = Array.from({ length: inputs }, () => keysFrom.keygen());
  return { name: `${curve.id} ${use}`, items: 1, run: rotating(callFor(curve, use, pairs), inputs) };
}
