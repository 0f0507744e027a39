/** noble's X25519 and X448. */
import type { MontgomeryCurve } from '../../types.ts';
import { bytesIn, translated } from './arguments.ts';
import { keyMaker } from './keys.ts';
import type { MontgomeryECDH } from './types.ts';

export function nobleMontgomery(curve: MontgomeryCurve): MontgomeryECDH {
  const { seedLength: size, keygen, getPublicKey, randomSecretKey } = keyMaker(curve);

  function getSharedSecret(secretKey: unknown, publicKey: unknown): Uint8Array {
    const u = bytesIn('publicKey', publicKey, size);
    return translated(() => curve.deriveSecret(bytesIn('secretKey', secretKey), u));
  }

  return Object.freeze<MontgomeryECDH>({
    keygen,
    getPublicKey,
    getSharedSecret,
    scalarMult: getSharedSecret,
    scalarMultBase: getPublicKey,
    GuBytes: curve.Point.BASE.toBytes(),
    utils: Object.freeze({ randomSecretKey }),
    lengths: Object.freeze({ secretKey: size, publicKey: size, seed: size }),
  });
}
