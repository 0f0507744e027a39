/** The types of `curvelanes/explain`. */
import type { Curve, EcdsaVerifyOptions, EdwardsVerifyOptions, Public } from '../types.ts';

/** The exports of `curvelanes/explain`. */
export interface Explanations {
  /**
   * Says why `curve.verify` refuses these arguments, or gives `undefined` if it accepts them. The sentence names the
   * change that makes the signature verify, or else the first thing that is wrong. It is for debugging, and never a verdict.
   * @example
   * import { p256 } from 'curvelanes';
   * import { explain } from 'curvelanes/explain';
   * const { secretKey, publicKey } = p256.keygen();
   * const message = new TextEncoder().encode('hello');
   * const der = p256.sign(message, secretKey, { format: 'der' });
   * console.log(explain(p256, der, message, publicKey));
   */
  explain(
    curve: Pick<Curve, 'id' | 'verify'>,
    signature: Uint8Array,
    message: Uint8Array,
    publicKey: Public,
    options?: EcdsaVerifyOptions & EdwardsVerifyOptions & { id?: Uint8Array },
  ): string | undefined;
}
