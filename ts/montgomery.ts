/** Montgomery curves: ECDH as in RFC 7748, and XEdDSA. */
import { mapIndexed, readItems, readOptions, SIGN_SETTINGS } from './arguments.ts';
import { twins } from './batch.ts';
import { checkBytes } from './bytes.ts';
import { commonCalls, type Description, type Form, signingFields } from './curve.ts';
import type { Kernel } from './kernel.ts';
import { montgomeryPointClass } from './montgomery-point.ts';
import { FRESH, withRandomness } from './random.ts';
import type { Row } from './records.ts';
import { orNull, orThrow } from './results.ts';
import type { MontgomeryCurve } from './types.ts';

const RANDOM_BYTES = 64;

const form: Form = {
  name: 'montgomery',
  badPublicKey: 'publicKey must not be a point of small order, whose shared secret anyone knows; refuse this peer',
  publicFields: ({ publicKey }) => [publicKey],
  verifyVariant(options) {
    readOptions(options, []);
    return { flags: 0 };
  },
};

export function montgomery(
  description: Description<MontgomeryCurve['params']>,
  base: { u: bigint },
  kernel: Kernel,
): MontgomeryCurve {
  const { id, params } = description;
  const common = commonCalls(description, kernel, form, kernel.size);

  const signRow = ([message, secretKey, random]: unknown[]): Row => [
    ...signingFields(id, secretKey),
    checkBytes('random', random),
    checkBytes('message', message),
  ];

  return Object.freeze<MontgomeryCurve>({
    ...common,
    form: 'montgomery',
    params: Object.freeze(params),
    getSharedSecret: common.deriveSecret,
    sign(message, secretKey, options) {
      const { random = FRESH } = readOptions(options, ['random']);
      const item = [message, secretKey, random];
      return withRandomness([item], RANDOM_BYTES, () => orThrow(kernel.one('montgomerySign', signRow(item))));
    },
    ...twins('signEach', kernel, (list, options, run) => {
      readOptions(options, []);
      const items = readItems(list, ['message', 'secretKey', 'random'], SIGN_SETTINGS);
      for (const item of items) if (item[2] === undefined) item[2] = FRESH;
      return withRandomness(items, RANDOM_BYTES, () =>
        run({ name: 'montgomerySign', rows: mapIndexed(items, 'items', signRow), finish: orNull }),
      );
    }),
    utils: Object.freeze(common.utils),
    Point: montgomeryPointClass(description, base, kernel),
  });
}
