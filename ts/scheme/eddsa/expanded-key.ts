/** An Ed25519 key with no seed: a scalar and then a nonce prefix, as Tor and Cardano keep it. */
import { sameBytes } from '../../bytes.ts';
import { PERMIT, readBoolean, readOptions } from '../../call/arguments.ts';
import { checkSized } from '../../call/results.ts';
import { CurveError } from '../../errors.ts';
import type { Curve, EdwardsCurve } from '../../types.ts';
import { PreparedSecretKey } from '../prepared-keys.ts';

/** `prepareSecretKey` with the option `expanded`. A second argument without it, such as `map`'s index, is ignored. */
export function takingExpanded(
  { id, prepareSecretKey, getPublicKey, Scalar }: Pick<Curve, 'id' | 'prepareSecretKey' | 'getPublicKey' | 'Scalar'>,
  Point: Curve['Point'],
): Pick<EdwardsCurve, 'prepareSecretKey'> {
  return {
    prepareSecretKey(bytes, options?: unknown) {
      const hasOption = Object.hasOwn(Object(options), 'expanded');
      if (!hasOption || !readBoolean('options.expanded', readOptions(options, ['expanded']).expanded))
        return prepareSecretKey(bytes);
      checkSized('secretKey', bytes, 64);

      // One snapshot, in buffers that the garbage collector never moves.
      const secretKey = new Uint8Array(new ArrayBuffer(64));
      const expanded = new Uint8Array(new ArrayBuffer(96));
      secretKey.set(bytes);
      const first = secretKey.subarray(0, 32);
      const prefix = secretKey.subarray(32);
      const scalar = Scalar.reduce(first);
      const publicKey = Point.BASE.multiply(scalar).toBytes();
      // The kernel signs with scalar ‖ prefix ‖ public key.
      expanded.set(scalar);
      expanded.set(prefix, 32);
      expanded.set(publicKey, 64);
      const key = new PreparedSecretKey(PERMIT, id, { secretKey, expanded, publicKey });

      // Whoever knows the prefix knows the nonce, and gets the scalar from one signature.
      const isUnsafe = Scalar.isZero(scalar) || sameBytes(prefix, publicKey) || sameBytes(prefix, getPublicKey(first));
      scalar.fill(0);
      if (!isUnsafe) return key;
      key.destroy();
      throw new CurveError(
        'INVALID_SECRET_KEY',
        "secretKey must not be 0 mod r or end with its public key; read libsodium's with importKey",
      );
    },
  };
}
