/** A Weierstrass curve: SEC 1 keys, ECDH and ECDSA. */
import { wantsUncompressed } from '../call/arguments.ts';
import type { CurveSlot, Description } from '../call/context.ts';
import { curvePointClass } from '../group/additive.ts';
import { giving, weierstrassContext } from '../group/sec1.ts';
import { weierstrassGroup } from '../group/weierstrass.ts';
import { ecdh } from '../scheme/ecdh/calls.ts';
import { ecdsa } from '../scheme/ecdsa/calls.ts';
import { weierstrassKeys } from '../scheme/weierstrass-keys.ts';
import type { HashName, WeierstrassCurve } from '../types.ts';
import { commonMembers } from './common.ts';

/** A custom curve has an `owner` of its own for its prepared keys, and may choose ECDSA's `hash`. */
export function weierstrass(
  description: Description<WeierstrassCurve['params']> & { owner?: string; hash?: HashName },
  base: { x: bigint; y: bigint },
  slot: CurveSlot,
): WeierstrassCurve {
  const context = weierstrassContext(description, slot);
  const { fieldBytes, scalarBytes } = context;
  const keys = weierstrassKeys(context, description.owner);
  const lengths = { publicKey: 1 + fieldBytes, signature: 2 * scalarBytes, sharedSecret: fieldBytes };
  const { run } = ecdh(keys, fieldBytes);
  return Object.freeze<WeierstrassCurve>({
    ...commonMembers(description, keys, lengths),
    ...ecdsa(keys, { hash: description.hash }),
    form: 'weierstrass',
    getSharedSecret(secretKey, publicKey, compressed) {
      const encoding = wantsUncompressed('compressed', compressed) ? 'uncompressed' : 'compressed';
      return run([secretKey, publicKey], { request: giving(context, encoding) });
    },
    Point: curvePointClass(weierstrassGroup(context, base)),
  });
}
