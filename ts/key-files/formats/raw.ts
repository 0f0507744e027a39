/** Keys with little or no structure around them, as libraries, devices and operating systems give them. */

import { CurveError, sameBytes } from '../../core.ts';
import type { Curve } from '../../types.ts';
import { stringOf } from '../encoding/characters.ts';
import { TAG } from '../encoding/der.ts';
import type { Entry, Halves, Reading } from '../entries.ts';
import { type Allowed, isWeierstrass } from '../names.ts';
import { badFile, isForeign, malformed } from '../refusals.ts';
import type { Scratch } from '../scratch.ts';

const SEED_BYTES = 32;
const KEY_PAIR_BYTES = 64;
const [UNCOMPRESSED, SIGNAL_PREFIX] = [4, 5];

/** Ed25519's seed and then its public key, as OpenSSH, libsodium and Solana keep a secret. */
export const seedAndKey = (curve: Curve, bytes: Uint8Array, others: readonly Uint8Array[] = []): Halves => ({
  curve,
  secretKey: bytes.subarray(0, SEED_BYTES),
  publicKeys: [...others, bytes.subarray(SEED_BYTES)],
});

/** PKCS #8 can have 64 bytes too, and a seed can begin as DER does. Halves that match settle it. */
export function libsodiumKey(bytes: Uint8Array, { allowed }: Reading): Entry | undefined {
  const curve = bytes.length === KEY_PAIR_BYTES && allowed.byId('ed25519');
  if (!curve || isForeign(curve)) return undefined;
  const isPair = sameBytes(curve.getPublicKey(bytes.subarray(0, SEED_BYTES)), bytes.subarray(SEED_BYTES));
  return isPair ? { key: seedAndKey(curve, bytes), role: 'secret' } : undefined;
}

/** Solana's file has libsodium's bytes as an array in JSON. */
export function solanaKey(numbers: unknown[], reading: Reading): Entry {
  if (numbers.length !== KEY_PAIR_BYTES || !numbers.every((each) => typeof each === 'number' && each === (each & 0xff)))
    throw badFile("is an array, but not Solana's 64 numbers from 0 to 255", 'pass the whole keypair file');
  const bytes = reading.scratch.allocate(KEY_PAIR_BYTES);
  bytes.set(numbers as number[]);
  numbers.fill(0);
  const curve = reading.allowed.byId('ed25519');
  return { key: isForeign(curve) ? curve : seedAndKey(curve, bytes), role: 'secret' };
}

function withPrefix(coordinates: Uint8Array, scratch: Scratch): Uint8Array {
  const point = scratch.allocate(1 + coordinates.length).fill(UNCOMPRESSED);
  point.set(coordinates, 1);
  return point;
}

/** Yields each way in which the bytes have the shape of a key on the curve. */
function* shapesOn(curve: Curve, bytes: Uint8Array, scratch: Scratch): Generator<[Uint8Array, Uint8Array?]> {
  const { length, 0: first } = bytes;
  // An HSM's CKA_EC_POINT is an OCTET STRING, whose length takes a second byte from 128 on.
  const start = bytes[1] === 0x81 ? 3 : 2;
  if (first === TAG.octets && bytes[start - 1] === length - start) yield [bytes.subarray(start)];
  if (first === SIGNAL_PREFIX && curve.id === 'x25519') yield [bytes.subarray(1)];
  if (!isWeierstrass(curve)) return;
  const end = 1 + 2 * curve.lengths.sharedSecret;
  if (length === end - 1) yield [withPrefix(bytes, scratch)];
  if (first === UNCOMPRESSED && length === end) yield [bytes];
  // Apple puts the secret after the point.
  if (first === UNCOMPRESSED && length === end + curve.lengths.secretKey)
    yield [bytes.subarray(0, end), bytes.subarray(end)];
}

/** These forms do not name their curve, so each is read on every curve where its point is valid. */
export const pointKeys = (bytes: Uint8Array, { allowed, scratch }: Reading): Entry[] =>
  [...new Set(allowed.curves)].flatMap((curve) =>
    [...shapesOn(curve, bytes, scratch)]
      .filter(([point]) => curve.utils.isValidPublicKey(point))
      .map(([point, secretKey]) => ({ key: { curve, secretKey, publicKeys: [point] } })),
  );

const WINDOWS_HEADER_BYTES = 8;
const WINDOWS_CURVES = ['p256', 'p384', 'p521'];

/** Reads a blob of CNG or .NET. Its magic's digit names the curve, and is even if a secret follows x‖y. */
export function windowsKey(bytes: Uint8Array, { allowed, scratch }: Reading): Entry[] {
  const magic = bytes[5] === 0 && /^EC[KS]([1-6]).\0\0\0/s.exec(stringOf(bytes.subarray(0, WINDOWS_HEADER_BYTES)));
  if (!magic) return [];
  const [digit, width, body] = [Number(magic[1]), bytes[4], bytes.subarray(WINDOWS_HEADER_BYTES)];
  const curve = allowed.byId(WINDOWS_CURVES[(digit - 1) >> 1]);
  if (isForeign(curve)) return [{ key: curve }];
  const secretKey = digit % 2 === 0 ? body.subarray(2 * width) : undefined;
  if (width !== curve.lengths.sharedSecret || body.length !== (secretKey ? 3 : 2) * width)
    throw malformed('its CNG blob is truncated, or is not as long as its magic says');
  return [{ key: { curve, secretKey, publicKeys: [withPrefix(body.subarray(0, 2 * width), scratch)] } }];
}

/** Says what bytes of no known form may be. It sends them to a curve's own calls only if those take their length. */
export function unknownBytes({ length, 0: first }: Uint8Array, allowed: Allowed): CurveError {
  if (length === KEY_PAIR_BYTES) return unknownKeyPair(allowed);
  const signal = length === 1 + SEED_BYTES && first === SIGNAL_PREFIX && allowed.byId('x25519');
  if (signal) return isForeign(signal) ? signal.refusal() : badFile("is Signal's form of a weak key", 'refuse it');
  const problem = `has ${length} bytes, and holds no key in a format that is read here, or is truncated`;
  if (allowed.curves.some(({ lengths }) => length === lengths.publicKey || length === lengths.secretKey))
    return badFile(problem, "a raw key needs no importing, so give its bytes to the curve's own calls");
  if (length === 1 + SEED_BYTES && first >> 1 === 1)
    return badFile(problem, 'it looks like a compressed point, so use it on its own curve, such as p256 or secp256k1');
  return badFile(
    problem,
    "add its curve to options.curves, or ask for it as PEM; pass a file's contents, not its path",
  );
}

function unknownKeyPair(allowed: Allowed): CurveError {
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
