/** Key generation for the Montgomery curves on which some strings of the right length are not secret keys. */
import { refuseExtra } from './arguments.ts';
import { isBytes } from './bytes.ts';
import type { Kernel } from './kernel.ts';
import { drawKey } from './random.ts';
import type { MontgomeryCurve } from './types.ts';

/** A key is drawn from the strings of `bits` bits. The kernel judges it, so no secret is compared here. */
export function withRefusedKeys(curve: MontgomeryCurve, bits: number, kernel: Kernel): MontgomeryCurve {
  const { size } = kernel;

  const draw = (): ReturnType<MontgomeryCurve['keygen']> =>
    drawKey(size, (secretKey) => {
      secretKey[size - 1] &= 0xff >> (8 * size - bits);
      const publicKey = kernel.one('montgomeryPublicKey', [secretKey]);
      return isBytes(publicKey) && { secretKey, publicKey };
    });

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
