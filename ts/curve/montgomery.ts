/** A Montgomery curve: ECDH as in RFC 7748, and XEdDSA. */
import { CurveContext, type CurveSlot, type Description } from '../call/context.ts';
import { montgomeryPointClass } from '../group/montgomery.ts';
import { edwardsKeys } from '../scheme/edwards-keys.ts';
import { xeddsa } from '../scheme/xeddsa/calls.ts';
import type { MontgomeryCurve } from '../types.ts';
import { commonMembers } from './common.ts';

export function montgomery(
  description: Description<MontgomeryCurve['params']> & { secretKeyBits?: number },
  base: { u: bigint },
  slot: CurveSlot,
): MontgomeryCurve {
  const { size, scalarSize } = slot.familyModule.source.shape;
  const context = new CurveContext(description, slot, 'montgomery', size, size);
  const keys = edwardsKeys(context, 'montgomery', description.secretKeyBits);
  const common = commonMembers(description, keys, { publicKey: size, signature: 2 * scalarSize, sharedSecret: size });
  return Object.freeze<MontgomeryCurve>({
    ...common,
    ...xeddsa(keys),
    form: 'montgomery',
    getSharedSecret: common.deriveSecret,
    Point: montgomeryPointClass(context, base),
  });
}
