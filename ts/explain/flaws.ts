/** What is wrong with one argument, whatever the others are. Each function gives nothing if it finds no flaw. */
import { bytesToBigint, CurveError, isBytes, plainView } from '../core.ts';
import type { SignatureFormat, WeierstrassCurve } from '../types.ts';
import {
  type Attempt,
  curveOf,
  DIGEST_LENGTHS,
  keyInFile,
  type Library,
  outcomeOf,
  schemeOf,
  sizeOf,
} from './attempt.ts';

export function signatureFlaw(attempt: Attempt, library: Library): string | undefined {
  const { verifier, signature, options } = attempt;
  const [scheme, length, expected] = [schemeOf(attempt), sizeOf(signature), verifier.lengths.signature];
  if (!isBytes(signature)) return 'signature must be a Uint8Array';
  if (scheme === 'ecdsa' || scheme === 'sm2dsa') {
    const { convertSignature } = curveOf(attempt, library) as WeierstrassCurve;
    const read = (from: unknown) =>
      outcomeOf(() => convertSignature(signature, { from: from as SignatureFormat, to: 'compact' }));
    const compact = read(options.format ?? 'compact');
    if (isBytes(compact)) return undefined;
    return isBytes(read('der'))
      ? "signature is in DER, so it needs format: 'der', but it does not verify with that either"
      : `${compact.message} (it has ${length} bytes)`;
  }
  if (length !== expected)
    return `signature must be ${expected} bytes, but is ${length}; check its curve and its encoding`;
  const order = scheme === 'eddsa' && verifier.params?.r;
  if (order && bytesToBigint(plainView(signature).subarray(length / 2)) >= order)
    return "signature's S is not below the order r, so it was altered or is of another scheme";
  return undefined;
}

/** A prepared key has been checked already, and `verify` itself refuses any other object. */
export function keyFlaw({ verifier, publicKey }: Attempt): string | undefined {
  const prepared = isBytes(publicKey) && outcomeOf(() => verifier.preparePublicKey(publicKey));
  return prepared instanceof CurveError ? prepared.message : undefined;
}

export function keyFileFlaw(attempt: Attempt, library: Library): string | undefined {
  if (!keyFlaw(attempt) || sizeOf(attempt.publicKey) <= attempt.verifier.lengths.publicKey + 1) return undefined;
  const key = keyInFile(attempt, library);
  if (isBytes(key))
    return 'publicKey must be read with importKey, but the signature does not verify under that key either';
  return key.code === 'UNSUPPORTED_CURVE' ? 'publicKey is a key file of another curve or algorithm' : undefined;
}

export function digestFlaw(attempt: Attempt): string | undefined {
  const { verifier, message, options } = attempt;
  // A digest has 64 bytes on ed448, and is as long as a signature on the other Edwards curves.
  const lengths =
    schemeOf(attempt) === 'ecdsa' ? DIGEST_LENGTHS : [verifier.id === 'ed448' ? 64 : verifier.lengths.signature];
  if (options.prehash !== false || lengths.includes(sizeOf(message))) return undefined;
  return `message must be a digest of ${lengths.join(', ')} bytes when prehash is false, but is ${sizeOf(message)}`;
}
