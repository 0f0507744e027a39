/** SM2 signatures (GB/T 32918.2), on the keys of the curve sm2. */
import { HASH, STATUS } from '../../../native/abi/frame.ts';
import { checkAtMost, checkBytes, copyOf, isBytes, toBigEndian } from '../../bytes.ts';
import { readChoice, readOptions } from '../../call/arguments.ts';
import type { CurveSlot } from '../../call/context.ts';
import { defineCall, named, type Settings } from '../../call/define.ts';
import { FRESH } from '../../call/hedging.ts';
import { badArgument, CurveError } from '../../errors.ts';
import { weierstrassContext } from '../../group/sec1.ts';
import type { WeierstrassCurve } from '../../types.ts';
import { signatureField, toDer } from '../ecdsa/formats.ts';
import { type Keys, keyCalls } from '../keys.ts';
import { digestPlan, signing, verifying, verifyRow, withRetries } from '../signing.ts';
import { weierstrassKeys } from '../weierstrass-keys.ts';
import type { Sm2dsa } from './types.ts';

const SIZE = 32;
/** Its length in bits is hashed in two bytes. */
const MOST_ID_BYTES = 8191;

interface Sm2Settings extends Settings {
  readonly format: 'compact' | 'der';
}

const readId = (id: unknown): Uint8Array => copyOf('options.id', checkAtMost('options.id', id, MOST_ID_BYTES));

function refuseRandom(): never {
  throw badArgument('random is not read, since each signature draws its own; remove it');
}

export function sm2Signatures(curve: WeierstrassCurve, slot: CurveSlot): Sm2dsa {
  const { params, Point, Scalar } = curve;
  const context = weierstrassContext(curve, slot);
  // This runs on import, which must work in Jest's jsdom, where there is no TextEncoder.
  const usualId = Uint8Array.from('1234567812345678', (digit) => digit.charCodeAt(0));
  const lastKey = toBigEndian(params.r - 1n, SIZE);
  const ofCurve = weierstrassKeys(context);
  const keys: Keys = {
    ...ofCurve,
    isSecretKey: (bytes) => ofCurve.isSecretKey?.(bytes) === true && !Scalar.equals(bytes, lastKey),
  };

  function settings(options: unknown): Sm2Settings {
    const { id, format } = readOptions(options, ['format', 'id']);
    return {
      request: { ...context.options(0, 2 * SIZE, HASH.sm3), context: id === undefined ? usualId : readId(id) },
      format: readChoice('options.format', format, ['compact', 'der'], 'compact'),
      random: FRESH,
    };
  }

  const sign = defineCall(context, {
    ...signing({ name: 'random', bytes: SIZE, read: refuseRandom }, 'id'),
    operation: 'sm2Sign',
    settings,
    digest: (request) => digestPlan(keys, request, SIZE, 'sm2SignerChallenge'),
    row([message, secretKey, random], _settings, alone) {
      return [...keys.signingFields(secretKey, alone), random as Uint8Array, checkBytes('message', message)];
    },
    finish(first, row, { format }, request) {
      const result = withRetries(context, 'sm2Sign', first, row, request);
      return format === 'der' && isBytes(result) ? toDer(result) : result;
    },
    value(result) {
      if (result !== STATUS.badSecretKey) return keys.orThrow(result);
      const expected = `${SIZE} big-endian bytes, from 1 to r - 2`;
      throw new CurveError('INVALID_SECRET_KEY', `secretKey must be ${expected}; check where it came from`);
    },
  });

  const verify = defineCall(context, {
    ...verifying('id'),
    operation: 'sm2Verify',
    settings,
    digest: (request) => digestPlan(keys, request, SIZE, 'sm2Challenge'),
    row: ([signature, message, publicKey], { format }) =>
      verifyRow(keys, signatureField(context, signature, format), message, publicKey),
  });

  return Object.freeze<Sm2dsa>({
    id: 'sm2dsa',
    lengths: Object.freeze({ secretKey: SIZE, publicKey: SIZE + 1, signature: 2 * SIZE }),
    Point,
    ...keyCalls(keys),
    ...named('sign', sign),
    ...named('verify', verify),
  });
}
