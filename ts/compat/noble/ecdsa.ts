/** noble's ECDSA and ECDH. Its verification demands a low s on every curve, and it takes digests of other lengths. */

import type { CurveSlot } from '../../call/context.ts';
import {
  ecdsa,
  encodedLength,
  isBytes,
  lengthOf,
  MOST_ENTROPY_BYTES,
  weierstrassContext,
  weierstrassKeys,
} from '../../core.ts';
import type { WeierstrassCurve } from '../../types.ts';
import { booleanIn, bytesIn, notCovered, optionsIn, translated } from './arguments.ts';
import { nobleHash } from './hash.ts';
import { keyMaker } from './keys.ts';
import { noblePoint } from './point.ts';
import { formatIn, signatureClass, signatureIn } from './signature.ts';
import type { ECDSA, ECDSAOpts } from './types.ts';

const MOST_DIGEST_BYTES = 64;

function settingsIn(options: unknown): Required<Omit<ECDSAOpts, 'extraEntropy'>> & { extraEntropy: unknown } {
  const { lowS, prehash, format, extraEntropy } = optionsIn(options, ['lowS', 'prehash', 'format', 'extraEntropy']);
  return {
    lowS: booleanIn('options.lowS', lowS, true),
    prehash: booleanIn('options.prehash', prehash, true),
    format: formatIn(format),
    extraEntropy,
  };
}

/** Unless it is asked to, noble hedges on no curve. */
function entropyIn(value: unknown = false): boolean | Uint8Array {
  if (typeof value === 'boolean') return value;
  const bytes = bytesIn('options.extraEntropy', value);
  if (lengthOf(bytes) > MOST_ENTROPY_BYTES) throw notCovered(`extraEntropy of more than ${MOST_ENTROPY_BYTES} bytes`);
  return bytes;
}

export function nobleEcdsa(curve: WeierstrassCurve, slot: CurveSlot, seeds: CurveSlot): ECDSA {
  const context = weierstrassContext(curve, slot);
  const { sign } = ecdsa(weierstrassKeys(context), { anyEntropy: true });
  const { seedLength, keygen, randomSecretKey } = keyMaker(curve, weierstrassContext(curve, seeds));
  const Point = noblePoint(curve);
  const [short, long] = [encodedLength(context, 'compressed'), encodedLength(context, 'uncompressed')];

  /** A digest becomes one of a length that the kernel takes, with the same leading bits as a number. */
  function messageIn(value: unknown, prehash: boolean): Uint8Array {
    const bytes = bytesIn('message', value);
    if (prehash) return bytes;
    const leading = bytes.subarray(0, context.scalarBytes);
    if (leading.length > MOST_DIGEST_BYTES)
      throw notCovered(`a digest of more than ${MOST_DIGEST_BYTES} bytes on P-521`);
    const digest = new Uint8Array(Math.min(context.scalarBytes, MOST_DIGEST_BYTES));
    digest.set(leading, digest.length - leading.length);
    return digest;
  }

  return Object.freeze<ECDSA>({
    keygen,
    getPublicKey: (secretKey, isCompressed) =>
      translated(() =>
        curve.getPublicKey(bytesIn('secretKey', secretKey), booleanIn('isCompressed', isCompressed, true)),
      ),
    getSharedSecret(secretKey, publicKey, isCompressed) {
      const keys = [bytesIn('secretKey', secretKey), bytesIn('publicKey', publicKey)] as const;
      return translated(() => curve.getSharedSecret(...keys, booleanIn('isCompressed', isCompressed, true)));
    },
    sign(message, secretKey, options) {
      const settings = settingsIn(options);
      const inputs = [messageIn(message, settings.prehash), bytesIn('secretKey', secretKey)] as const;
      const extraEntropy = entropyIn(settings.extraEntropy);
      return translated(() => sign(...inputs, { ...settings, extraEntropy }));
    },
    verify(signature, message, publicKey, options) {
      const { lowS, prehash, format } = settingsIn(options);
      const key = bytesIn('publicKey', publicKey, short, long);
      const signed = messageIn(message, prehash);
      return curve.verify(signatureIn(curve, signature, format), signed, key, { lowS, prehash, format });
    },
    recoverPublicKey(signature, message, options) {
      const { prehash } = settingsIn(options);
      const signed = messageIn(message, prehash);
      return translated(() => curve.recoverPublicKey(signatureIn(curve, signature, 'recovered'), signed, { prehash }));
    },
    utils: Object.freeze<ECDSA['utils']>({
      randomSecretKey,
      isValidSecretKey: curve.utils.isValidSecretKey,
      isValidPublicKey(publicKey, isCompressed) {
        const lengths =
          isCompressed === undefined ? [short, long] : [booleanIn('isCompressed', isCompressed, true) ? short : long];
        return isBytes(publicKey) && lengths.includes(lengthOf(publicKey)) && curve.utils.isValidPublicKey(publicKey);
      },
    }),
    lengths: Object.freeze({
      secretKey: context.scalarBytes,
      publicKey: short,
      publicKeyUncompressed: long,
      publicKeyHasPrefix: true,
      signature: curve.lengths.signature,
      seed: seedLength,
    }),
    hash: nobleHash(slot, context.scalarBytes <= 32 ? 'sha256' : context.scalarBytes <= 48 ? 'sha384' : 'sha512'),
    Point,
    Signature: signatureClass(curve, (signature, digest) => {
      const signed = messageIn(digest, false);
      const options = { prehash: false, compressed: false };
      return Point.fromBytes(translated(() => curve.recoverPublicKey(signature, signed, options)));
    }),
  });
}
