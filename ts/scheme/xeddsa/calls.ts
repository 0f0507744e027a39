/** XEdDSA: signatures from Montgomery keys. */
import { checkBytes } from '../../bytes.ts';
import { readOptions } from '../../call/arguments.ts';
import { always, defineCall, named, type Settings } from '../../call/define.ts';
import { FRESH } from '../../call/hedging.ts';
import { signingFields } from '../edwards-keys.ts';
import type { Keys } from '../keys.ts';
import { digestPlan, SIGNING, type SignatureCalls, VERIFYING, verifyRow } from '../signing.ts';

export function xeddsa(keys: Keys): SignatureCalls {
  const request = keys.context.options();
  const { scalarSize } = keys.context.slot.familyModule.source.shape;
  const sign = defineCall(keys.context, {
    ...SIGNING,
    operation: 'xeddsaSign',
    random: { name: 'random', bytes: 64 },
    settings: always<Settings>({ request, random: FRESH }),
    singleOptions(options) {
      const { random = FRESH } = readOptions(options, ['random']);
      return { request, random };
    },
    row: ([message, secretKey, random]) => [
      ...signingFields(keys, secretKey),
      checkBytes('random', random),
      checkBytes('message', message),
    ],
    value: keys.orThrow,
  });
  const verify = defineCall(keys.context, {
    ...VERIFYING,
    operation: 'xeddsaVerify',
    settings: always({ request }),
    digest: () => digestPlan(keys, request, 2 * scalarSize, 'xeddsaChallenge'),
    row: ([signature, message, publicKey]) => verifyRow(keys, checkBytes('signature', signature), message, publicKey),
  });
  return { ...named('sign', sign), ...named('verify', verify) };
}
