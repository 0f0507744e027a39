/** noble's EdDSA. It has an object for each variant, and on Ed25519 it verifies by ZIP 215 unless told otherwise. */
import type { CurveSlot } from '../../call/context.ts';
import { bytesToBigint, lengthOf } from '../../core.ts';
import type { EdwardsCurve, EdwardsSignOptions } from '../../types.ts';
import { rangeError } from '../errors.ts';
import { booleanIn, bytesIn, notCovered, optionsIn, translated } from './arguments.ts';
import { nobleHash } from './hash.ts';
import { keyMaker } from './keys.ts';
import { noblePoint } from './point.ts';
import type { EdDSA } from './types.ts';

const MOST_CONTEXT_BYTES = 255;

/** `variant` is what follows the curve's id in noble's name for it. */
export function nobleEddsa(curve: EdwardsCurve, slot: CurveSlot, variant: '' | 'ctx' | 'ph'): EdDSA {
  const isEd25519 = curve.id === 'ed25519';
  const { seedLength: size, keygen, getPublicKey, randomSecretKey } = keyMaker(curve);
  const Point = noblePoint(curve);
  const [least, most] = [Number(variant === 'ctx'), isEd25519 && variant === '' ? 0 : MOST_CONTEXT_BYTES];

  function domainOf(given: unknown): EdwardsSignOptions {
    const context = given === undefined ? undefined : bytesIn('options.context', given);
    const length = context ? lengthOf(context) : 0;
    if (length >= least && length <= most) return { ph: variant === 'ph', context: length > 0 ? context : undefined };
    const message = `options.context must be ${least} to ${most} bytes on ${curve.id}${variant}; check the variant`;
    throw rangeError('INVALID_ARGUMENT', message);
  }

  return Object.freeze<EdDSA>({
    keygen,
    getPublicKey,
    sign(message, secretKey, options) {
      const { context } = optionsIn(options, ['context']);
      const inputs = [bytesIn('message', message), bytesIn('secretKey', secretKey, size), domainOf(context)] as const;
      return translated(() => curve.sign(...inputs));
    },
    verify(signature, message, publicKey, options) {
      const values = optionsIn(options, ['context', 'zip215']);
      const inputs = [
        bytesIn('signature', signature, 2 * size),
        bytesIn('message', message),
        bytesIn('publicKey', publicKey, size),
      ] as const;
      const zip215 = booleanIn('options.zip215', values.zip215, isEd25519);
      if (zip215 && !isEd25519) throw notCovered('zip215 on Ed448');
      return curve.verify(...inputs, { ...domainOf(values.context), ...(zip215 && { zip215 }) });
    },
    utils: Object.freeze<EdDSA['utils']>({
      getExtendedPublicKey(secretKey) {
        const pointBytes = getPublicKey(bytesIn('secretKey', secretKey, size));
        const digest = nobleHash(slot, isEd25519 ? 'sha512' : 'shake256')(secretKey);
        const [head, prefix] = [digest.slice(0, size), digest.slice(size)];
        digest.fill(0);
        // RFC 8032's pruning.
        head[0] &= -Number(curve.params.h);
        if (isEd25519) head[31] = (head[31] & 0x7f) | 0x40;
        else head.set([head[55] | 0x80, 0], 55);
        const scalar = bytesToBigint(curve.Scalar.reduce(head));
        return { head, prefix, scalar, point: Point.fromBytes(pointBytes), pointBytes };
      },
      randomSecretKey,
      isValidSecretKey: curve.utils.isValidSecretKey,
      isValidPublicKey(publicKey, given) {
        const zip215 = booleanIn('zip215', given, isEd25519);
        try {
          return Point.fromBytes(publicKey, zip215) instanceof Point;
        } catch (error) {
          // A backend's failure is no verdict.
          if (error instanceof TypeError || error instanceof RangeError) return false;
          throw error;
        }
      },
      toMontgomery: (publicKey) => translated(() => curve.utils.toMontgomery(bytesIn('publicKey', publicKey))),
      toMontgomerySecret: (secretKey) =>
        translated(() => curve.utils.toMontgomerySecret(bytesIn('secretKey', secretKey))),
    }),
    lengths: Object.freeze({ secretKey: size, publicKey: size, signature: 2 * size, seed: size }),
    Point,
  });
}
