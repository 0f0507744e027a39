/** Key generation for the Montgomery curves on which some strings of the right length are not secret keys. */
import { refuseExtra } from './arguments.ts';
import { isBytes } from './bytes.ts';
import { CurveError } from './errors.ts';
import type { Kernel } from './kernel.ts';
import { randomBytes } from './random.ts';
import type { MontgomeryCurve } from './types.ts';

/** More than half of all draws are keys, so only a broken source fails this often. */
const MOST_DRAWS = 128;

/** A key is drawn from the strings of `bits` bits. The kernel judges it, so no secret is compared here. */
export function withRefusedKeys(curve: MontgomeryCurve, bits: number, kernel: Kernel): MontgomeryCurve {
  const { size } = kernel;

  function draw(): { secretKey: Uint8Array; publicKey: Uint8Array } {
    for (let attempt = 0; attempt < MOST_DRAWS; attempt++) {
      const secretKey = randomBytes(size);
      secretKey[size - 1] &= 0xff >> (8 * size - bits);
      const publicKey = kernel.one('montgomeryPublicKey', [secretKey]);
      if (isBytes(publicKey)) return { secretKey, publicKey };
    }
    throw new CurveError(
      'NO_RANDOMNESS',
      'crypto.getRandomValues gives no valid key; provide a working one on globalThis',
    );
  }

  return Object.freeze<MontgomeryCurve>({
    ...curve,
    keygen(seed?: unknown) {
      refuseExtra('keygen', seed);
      return draw();
    },
    utils: Object.freeze<MontgomeryCurve['utils']>({
      ...curve.utils,
      randomSecretKey(seed?: unknown) {
        refuseExtra('randomSecretKey', seed);
        return draw().secretKey;
      },
      isValidSecretKey: (bytes) => isBytes(bytes) && isBytes(kernel.one('montgomeryPublicKey', [bytes])),
    }),
  });
}
