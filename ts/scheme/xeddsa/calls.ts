/** XEdDSA: signatures from Montgomery keys. */
import { checkBytes } from '../../bytes.ts';
import { always, defineCall, named } from '../../call/define.ts';
import type { Keys } from '../keys.ts';
import { digestPlan, type SignatureCalls, signing, takingRandom, verifying, verifyRow } from '../signing.ts';

export function xeddsa(keys: Keys): SignatureCalls {
  const request = keys.context.options();
  const { scalarSize } = keys.context.module.source.shape;
  const sign = defineCall(keys.context, {
    ...signing({ name: 'random', bytes: 64 }),
    operation: 'xeddsaSign',
    settings: takingRandom('random', request),
    row: ([message, secretKey, random], _, alone) => [
      ...keys.signingFields(secretKey, alone),
      checkBytes('random', random),
      checkBytes('message', message),
    ],
    value: keys.orThrow,
  });
  const verify = defineCall(keys.context, {
    ...verifying(),
    operation: 'xeddsaVerify',
    settings: always({ request }),
    digest: () => digestPlan(keys, request, 2 * scalarSize, 'xeddsaChallenge'),
    row: ([signature, message, publicKey]) => verifyRow(keys, checkBytes('signature', signature), message, publicKey),
  });
  return { ...named('sign', sign), ...named('verify', verify) };
}
