/** What is wrong with one argument, whatever the others are. Each function gives nothing if it finds no flaw. */
import { bytesToBigint, CurveError, isBytes, plainView } from '../core.ts';
import type { SignatureFormat, WeierstrassCurve } from '../types.ts';
import { type Attempt, curveOf, DIGEST_LENGTHS, keyInFile, outcomeOf, sizeOf, takesOption } from './attempt.ts';

export function signatureFlaw({ verifier, signature, options }: Attempt): string | undefined {
  const [length, expected] = [sizeOf(signature), verifier.lengths.signature];
  if (!isBytes(signature)) return 'signature must be a Uint8Array';
  if (takesOption(verifier, 'format')) {
    const { convertSignature } = curveOf(verifier) as WeierstrassCurve;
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
  const order = verifier.form === 'edwards' && verifier.params?.r;
  if (order && bytesToBigint(plainView(signature).subarray(length / 2)) >= order)
    return "signature's S is not below the order r, so it was altered or is of another scheme";
  return undefined;
}

/** A prepared key has been checked already, and `verify` itself refuses any other object. */
export function keyFlaw({ verifier, publicKey }: Attempt): string | undefined {
  const prepared = isBytes(publicKey) && outcomeOf(() => verifier.preparePublicKey(publicKey));
  return prepared instanceof CurveError ? prepared.message : undefined;
}

export function keyFileFlaw(attempt: Attempt): string | undefined {
  if (!keyFlaw(attempt) || sizeOf(attempt.publicKey) <= attempt.verifier.lengths.publicKey + 1) return undefined;
  const key = keyInFile(attempt);
  if (isBytes(key))
    return 'publicKey must be read with importKey, but the signature does not verify under that key either';
  return key.code === 'UNSUPPORTED_CURVE' ? 'publicKey is a key file of another curve or algorithm' : undefined;
}

export function digestFlaw({ verifier, message, options }: Attempt): string | undefined {
  // A digest has 64 bytes on ed448, and is as long as a signature on the other Edwards curves.
  const lengths =
    verifier.form === 'weierstrass' ? DIGEST_LENGTHS : [verifier.id === 'ed448' ? 64 : verifier.lengths.signature];
  if (options.prehash !== false || lengths.includes(sizeOf(message))) return undefined;
  return `message must be a digest of ${lengths.join(', ')} bytes when prehash is false, but is ${sizeOf(message)}`;
}
