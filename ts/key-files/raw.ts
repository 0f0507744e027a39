/** Keys with no structure that names them: an Ed25519 seed with its public key, and a point's two coordinates. */
import { CurveError, sameBytes } from '../core.ts';
import type { Curve } from '../types.ts';
import type { Entry, Halves, Reading } from './entries.ts';
import { parseJson } from './json.ts';
import { type Allowed, isWeierstrass } from './names.ts';
import { badFile, isForeign } from './refusals.ts';

const SEED_BYTES = 32;
export const KEY_PAIR_BYTES = 64;
const UNCOMPRESSED = 4;

/** Ed25519's seed and then its public key, as OpenSSH, libsodium and Solana keep a secret. */
export const seedAndKey = (curve: Curve, bytes: Uint8Array, others: readonly Uint8Array[] = []): Halves => ({
  curve,
  secretKey: bytes.subarray(0, SEED_BYTES),
  publicKeys: [...others, bytes.subarray(SEED_BYTES)],
});

/** PKCS #8 can have 64 bytes too, and a seed can begin as DER does. Halves that match settle it. */
export function libsodiumKey(bytes: Uint8Array, allowed: Allowed): Entry | undefined {
  const curve = bytes.length === KEY_PAIR_BYTES && allowed.byId('ed25519');
  if (!curve || isForeign(curve)) return undefined;
  const matches = sameBytes(curve.getPublicKey(bytes.subarray(0, SEED_BYTES)), bytes.subarray(SEED_BYTES));
  return matches ? { key: seedAndKey(curve, bytes), role: 'secret' } : undefined;
}

/** Solana's file has libsodium's bytes as an array in JSON. */
export function solanaKey(text: string, reading: Reading): Entry {
  const numbers = parseJson(text) as unknown[];
  if (numbers.length !== KEY_PAIR_BYTES || !numbers.every((each) => typeof each === 'number' && each === (each & 0xff)))
    throw badFile("is an array, but not Solana's 64 numbers from 0 to 255", 'pass the whole keypair file');
  const bytes = reading.scratch.allocate(KEY_PAIR_BYTES);
  bytes.set(numbers as number[]);
  numbers.fill(0);
  const curve = reading.allowed.byId('ed25519');
  return { key: isForeign(curve) ? curve : seedAndKey(curve, bytes), role: 'secret' };
}

/** x‖y, alone or after SEC 1's prefix. Other bytes are never on a curve by chance. */
export function pointKey(bytes: Uint8Array, reading: Reading): Entry | undefined {
  const hasPrefix = bytes.length % 2 === 1 && bytes[0] === UNCOMPRESSED;
  const width = (bytes.length - Number(hasPrefix)) / 2;
  const fitting = reading.allowed.curves.filter(
    (curve) => isWeierstrass(curve) && curve.lengths.sharedSecret === width,
  );
  if (fitting.length === 0) return undefined;
  const point = reading.scratch.allocate(1 + 2 * width).fill(UNCOMPRESSED);
  point.set(bytes, Number(!hasPrefix));
  const [curve, other] = [...new Set(fitting)].filter(({ utils }) => utils.isValidPublicKey(point));
  if (other)
    throw badFile(`is a point on both ${curve.id} and ${other.id}`, 'leave only its own curve in options.curves');
  return curve && { key: { curve, publicKeys: [point] } };
}

/** For 64 bytes that are neither. */
export function unknownKeyPair(allowed: Allowed): CurveError {
  const problem = 'has 64 bytes, but is not x and y of a point on any of options.curves';
  if (isForeign(allowed.byId('ed25519')))
    return new CurveError(
      'UNSUPPORTED_CURVE',
      `input ${problem}; add its curve there, which is ed25519 for a key pair`,
    );
  return badFile(
    `${problem}, and as an Ed25519 key pair has halves that do not match`,
    "add its curve there; or, if it is Tor's or Cardano's, use ed25519.prepareSecretKey(bytes, { expanded: true })",
  );
}
