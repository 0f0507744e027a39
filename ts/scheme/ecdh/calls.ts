/** ECDH, on every form of curve. */
import { refuseExtra } from '../../call/arguments.ts';
import { always, type Call, defineCall, type Settings } from '../../call/define.ts';
import { orNull } from '../../call/results.ts';
import { withKey } from '../../runtime/records.ts';
import type { Bytes } from '../../types.ts';
import type { Keys } from '../keys.ts';
import { publicParts } from '../prepared-keys.ts';

/** `singleSettings` reads a third argument that chooses how the shared point is written. */
export function ecdh(
  keys: Keys,
  sharedBytes: number,
  singleSettings?: (extra: unknown) => Settings,
): Call<Bytes, Bytes | null> {
  const { context, owner } = keys;
  const usual = { request: context.options(0, sharedBytes) };
  return defineCall(context, {
    operation: `${context.form}Derive`,
    fields: ['secretKey', 'publicKey'],
    settings: always(usual),
    singleSettings(extra) {
      if (singleSettings) return singleSettings(extra);
      refuseExtra('deriveSecret', extra);
      return usual;
    },
    row([secretKey, publicKey], _, alone) {
      const secret = keys.secretField(secretKey, alone);
      const parts = publicParts(owner, publicKey);
      return withKey([secret, ...keys.publicFields(parts)], parts.repeated);
    },
    value: keys.orThrow,
    item: orNull,
  });
}
