/** A user's own curve: checked here, in BigInt since all of it is public, and then run on a generic field. */
import {
  bitsOf,
  describeCurve,
  GENERIC_BITS,
  genericBitsFor,
  powerMod,
  splitPredecessor,
} from '../../native/abi/descriptor.ts';
import { FLAG } from '../../native/abi/frame.ts';
import { bytesToBigint, isBytes } from '../bytes.ts';
import { readChoice, readOptions } from '../call/arguments.ts';
import type { CurveSlot } from '../call/context.ts';
import { randomBytes } from '../call/random.ts';
import { CurveError, wrongType } from '../errors.ts';
import { decode, encode, giving, weierstrassContext } from '../group/sec1.ts';
import { bytesOf } from '../group/weierstrass.ts';
import { respelled, SIGNING_HASHES } from '../scheme/ecdsa/calls.ts';
import type { CustomCurveParams, HashName, WeierstrassCurve } from '../types.ts';
import { weierstrass as weierstrassCurve } from './weierstrass.ts';

const NUMBERS = ['p', 'a', 'b', 'r', 'h', 'Gx', 'Gy'] as const;
const LEAST_BITS = 160;
const MOST_BITS = 576;
const MOST_COFACTOR = 8n;
const MOST_WEAK_DEGREE = 100;
/** A composite passes a round with probability 1/4 at most, even if it was chosen to. */
const PRIMALITY_ROUNDS = 64;

/** Miller and Rabin's test with random bases, for n above 4. */
function isPrime(n: bigint): boolean {
  if (n % 2n === 0n) return false;
  const { twos, odd } = splitPredecessor(n);
  for (let round = 0; round < PRIMALITY_ROUNDS; round++) {
    let x = powerMod(2n + (bytesToBigint(randomBytes(MOST_BITS / 8 + 16)) % (n - 3n)), odd, n);
    if (x === 1n) continue;
    for (let i = 1; i < twos && x !== n - 1n; i++) x = (x * x) % n;
    if (x !== n - 1n) return false;
  }
  return true;
}

function demand(holds: boolean, reason: string): void {
  if (!holds) throw new CurveError('INVALID_CURVE', `${reason}; check the parameters against their source`);
}

function validate({ p, a, b, r, h, Gx, Gy }: CustomCurveParams): void {
  demand(p > 0n && bitsOf(p) >= LEAST_BITS && bitsOf(p) <= MOST_BITS, `p must have ${LEAST_BITS} to ${MOST_BITS} bits`);
  demand(isPrime(p), 'p must be prime, but is composite');
  for (const [name, value] of Object.entries({ a, b, Gx, Gy }))
    demand(value >= 0n && value < p, `${name} must be at least 0 and below p`);
  demand((4n * a ** 3n + 27n * b * b) % p !== 0n, 'the curve is singular: 4a^3 + 27b^2 must not be 0 mod p');
  demand(h >= 1n && h <= MOST_COFACTOR, `the cofactor h must be from 1 to ${MOST_COFACTOR}`);
  // The size of r comes first: it bounds the work of testing it.
  const hasse = 'the order h*r must be within the Hasse bound, 2 sqrt(p) of p + 1';
  demand(r > 4n && r < 4n * p, hasse);
  demand(isPrime(r), 'r must be prime, but is composite');
  demand((p + 1n - h * r) ** 2n <= 4n * p, hasse);
  demand(r !== p, 'the curve is anomalous: r must not equal p');
  for (let degree = 1, power = p % r; degree <= MOST_WEAK_DEGREE; degree++, power = (power * p) % r) {
    demand(power !== 1n, `the embedding degree must be above ${MOST_WEAK_DEGREE}, but is ${degree}`);
  }
  demand((Gy * Gy - Gx ** 3n - a * Gx - b) % p === 0n, 'the generator (Gx, Gy) is not on the curve');
}

/** Tells one custom curve's prepared keys from another's. */
let made = 0;

/** It checks only the generator's order. `slots` has one for each generic field. */
export function customCurve(
  slots: readonly CurveSlot[],
  { p, a, b, r, h, Gx, Gy, hash }: CustomCurveParams & { hash?: HashName },
): WeierstrassCurve {
  const params = { p, r, h, a, b };
  const base = { x: Gx, y: Gy };
  const bits = genericBitsFor(params);
  const descriptor = new Uint8Array(BigUint64Array.from(describeCurve(params, base, bits)).buffer);
  const slot = { ...slots[GENERIC_BITS.indexOf(bits)], descriptor };
  const description = { id: 'custom', status: 'custom', params, owner: `custom curve ${++made}`, hash } as const;
  // r is above 4 sqrt(p), so a point of order r leaves h*r as the only order that Hasse's bound allows.
  const context = weierstrassContext(description, slot);
  const generator = encode(bytesOf(context, base), 'uncompressed');
  const decoded = decode(context, generator, giving(context, 'uncompressed', FLAG.checkOrder));
  demand(isBytes(decoded), 'the generator (Gx, Gy) must have order r');
  return weierstrassCurve(description, base, slot);
}

export function customCurves(slots: readonly CurveSlot[]): (params: CustomCurveParams) => WeierstrassCurve {
  return function weierstrass(given) {
    if (given === undefined) throw wrongType('params', `an object with ${NUMBERS.join(', ')}`, given);
    const values = readOptions(given, [...NUMBERS, 'hash']);
    for (const name of NUMBERS) if (typeof values[name] !== 'bigint') throw wrongType(name, 'a bigint', values[name]);
    const hash = values.hash === undefined ? undefined : readChoice('hash', respelled(values.hash), SIGNING_HASHES);
    validate(values as CustomCurveParams);
    return customCurve(slots, { ...(values as CustomCurveParams), hash });
  };
}
