/** BIP 340 on secp256k1. */
import { checkBytes, lengthOf } from '../../bytes.ts';
import type { CurveSlot } from '../../call/context.ts';
import { always, defineCall, named } from '../../call/define.ts';
import { FRESH } from '../../call/hedging.ts';
import { badArgument } from '../../errors.ts';
import { weierstrassContext } from '../../group/sec1.ts';
import type { WeierstrassCurve } from '../../types.ts';
import { keyCalls } from '../keys.ts';
import { digestPlan, signing, takingRandom, verifying, verifyRow } from '../signing.ts';
import { weierstrassKeys } from '../weierstrass-keys.ts';
import type { Schnorr } from './types.ts';

const SIZE = 32;
const badPublicKey =
  "publicKey must be a point on schnorr, as x alone in 32 bytes; check its curve, or drop a compressed key's first byte";

export function bip340({ status, params, Point }: WeierstrassCurve, slot: CurveSlot): Schnorr {
  const id = 'schnorr';
  const context = weierstrassContext({ id, status, params }, slot);
  const keys = weierstrassKeys(context, id, { badPublicKey });
  const request = context.options();

  const sign = defineCall(context, {
    ...signing({ name: 'auxRand', bytes: SIZE }),
    operation: 'schnorrSign',
    settings: takingRandom('auxRand', request),
    row([message, secretKey, auxRand], _settings, alone) {
      const random = checkBytes('auxRand', auxRand);
      const row = [...keys.signingFields(secretKey, alone), random, checkBytes('message', message)];
      if (lengthOf(random) === SIZE) return row;
      if (alone) throw badArgument(`auxRand must be ${SIZE} bytes; or leave it out`);
      return [];
    },
    value: keys.orThrow,
  });
  const verify = defineCall(context, {
    ...verifying(),
    operation: 'schnorrVerify',
    settings: always({ request }),
    digest: () => digestPlan(keys, request, SIZE, 'schnorrChallenge'),
    row([signature, message, publicKey]) {
      const bytes = checkBytes('signature', signature);
      const row = verifyRow(keys, bytes, message, publicKey);
      return lengthOf(bytes) === 2 * SIZE ? row : [];
    },
  });

  return Object.freeze<Schnorr>({
    id,
    lengths: Object.freeze({ secretKey: SIZE, publicKey: SIZE, signature: 2 * SIZE }),
    Point,
    ...keyCalls(keys),
    ...named('sign', { ...sign, one: (message, key, random = FRESH) => sign.run([message, key], { request, random }) }),
    ...named('verify', verify),
  });
}
