/** Checks what a file holds, and makes the one key of it. */
import { sameBytes } from '../core.ts';
import type { Curve } from '../types.ts';
import { isWeierstrass } from './names.ts';
import { badFile, mismatched } from './refusals.ts';
import type { ImportedKey } from './types.ts';

/** A key as a file has it, unchecked. The arrays may be views of memory that is wiped after the call. */
export interface Halves {
  readonly curve: Curve;
  readonly secretKey?: Uint8Array;
  /** Some formats repeat it. */
  readonly publicKeys: readonly Uint8Array[];
}

/** A big-endian integer in exactly `width` bytes, whatever its leading zeros; nothing if it is too large. */
export function toWidth(bytes: Uint8Array, width: number): Uint8Array | undefined {
  const excess = Math.max(0, bytes.length - width);
  if (bytes.subarray(0, excess).reduce((bits, byte) => bits | byte, 0) !== 0) return undefined;
  const result = new Uint8Array(new ArrayBuffer(width));
  result.set(bytes.subarray(excess), width - (bytes.length - excess));
  return result;
}

function checkSecret(curve: Curve, bytes: Uint8Array): Uint8Array {
  const width = curve.lengths.secretKey;
  const secretKey = isWeierstrass(curve) || bytes.length === width ? toWidth(bytes, width) : undefined;
  if (secretKey && curve.utils.isValidSecretKey(secretKey)) return secretKey;
  secretKey?.fill(0);
  throw badFile(`has a secret key of the wrong length or out of range for ${curve.id}`, 'export the key again');
}

function checkPublic(curve: Curve, bytes: Uint8Array): Uint8Array {
  if (curve.utils.isValidPublicKey(bytes)) return curve.preparePublicKey(bytes).toBytes();
  const problem = `has a public key that is not valid on ${curve.id}: off the curve, of small order, or wrongly encoded`;
  throw badFile(problem, 'refuse it, or export it again, compressed or uncompressed');
}

function checkHalves({ curve, secretKey: given, publicKeys }: Halves): ImportedKey {
  const stated = publicKeys.map((bytes) => checkPublic(curve, bytes));
  const secretKey = given && checkSecret(curve, given);
  const publicKey = secretKey ? curve.getPublicKey(secretKey) : stated[0];
  if (stated.every((each) => sameBytes(each, publicKey))) return { curve, publicKey, ...(secretKey && { secretKey }) };
  secretKey?.fill(0);
  throw mismatched();
}

/** A secret key with its certificate or its public key is still one key. */
export function oneKeyOf(found: Iterable<Halves>): ImportedKey | undefined {
  let kept: ImportedKey | undefined;
  try {
    for (const halves of found) {
      const key = checkHalves(halves);
      const differs = kept && (kept.curve !== key.curve || !sameBytes(kept.publicKey, key.publicKey));
      if (differs || kept?.secretKey) key.secretKey?.fill(0);
      else kept = key;
      if (differs) throw badFile('holds several different keys', 'pass only the one block or line that you mean');
    }
  } catch (error) {
    kept?.secretKey?.fill(0);
    throw error;
  }
  return kept;
}
