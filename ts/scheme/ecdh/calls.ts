/** ECDH, on every form of curve. */
import { refuseExtra } from '../../call/arguments.ts';
import { always, type Call, defineCall } from '../../call/define.ts';
import { inObjects } from '../../call/inputs.ts';
import { orNull } from '../../call/results.ts';
import { withKey } from '../../runtime/records.ts';
import type { Bytes } from '../../types.ts';
import type { Keys } from '../keys.ts';
import { publicParts } from '../prepared-keys.ts';

export function ecdh(keys: Keys, sharedBytes: number): Call<Bytes, Bytes | null> {
  const { context, owner } = keys;
  const usual = { request: context.options(0, sharedBytes) };
  const call = defineCall(context, {
    operation: `${context.form}Derive`,
    inputs: inObjects(['secretKey', 'publicKey']),
    settings: always(usual),
    row([secretKey, publicKey], _, alone) {
      const secret = keys.secretField(secretKey, alone);
      const parts = publicParts(owner, publicKey);
      return withKey([secret, ...keys.publicFields(parts)], parts.repeated);
    },
    value: keys.orThrow,
    item: orNull,
  });
  return {
    ...call,
    one(secretKey, publicKey, extra) {
      refuseExtra('deriveSecret', extra);
      return call.run([secretKey, publicKey], usual);
    },
  };
}
