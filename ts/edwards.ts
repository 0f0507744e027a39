/** Edwards curves: EdDSA, and ECDH through the Montgomery form. */
import { FLAG } from './abi.ts';
import { mapIndexed, readBoolean, readItems, readOptions, SIGN_SETTINGS } from './arguments.ts';
import { checkBytes, copyOf } from './bytes.ts';
import { commonCalls, type Description, type Form, PREPARED, signingFields } from './curve.ts';
import { edwardsPointClass } from './edwards-point.ts';
import { CurveError } from './errors.ts';
import type { Kernel, Row, Variant } from './kernel.ts';
import { publicParts, secretParts } from './keys.ts';
import { orNull, orThrow } from './results.ts';
import type { EdwardsCurve } from './types.ts';

const SIGN_OPTIONS = ['ph', 'context'] as const;
const VERIFY_OPTIONS = ['ph', 'context', 'zip215'] as const;

function variantOf(options: unknown, known: readonly (typeof VERIFY_OPTIONS)[number][]): Variant {
  const values = readOptions(options, known);
  const ph = readBoolean('options.ph', values.ph);
  const flags = (ph ? FLAG.prehash : 0) | (readBoolean('options.zip215', values.zip215) ? FLAG.zip215 : 0);
  if (values.context === undefined) return { flags };
  const context = copyOf('options.context', checkBytes('options.context', values.context));
  if (context.length > 255) {
    throw new CurveError(
      'INVALID_ARGUMENT',
      `options.context must be at most 255 bytes, but is ${context.length}; hash it first`,
    );
  }
  if (context.length === 0 && !ph) {
    throw new CurveError(
      'INVALID_ARGUMENT',
      'options.context must not be empty without ph; leave it out for plain signatures',
    );
  }
  return { flags: flags | FLAG.context, context };
}

const form: Form = {
  name: 'edwards',
  badPublicKey:
    'publicKey must be the canonical encoding of a point that is not of small order; check where it came from',
  publicFields: ({ publicKey, decoded }) => [publicKey, decoded, decoded && PREPARED],

  verifyVariant: (options) => variantOf(options, VERIFY_OPTIONS),
};

export function edwards(
  description: Description<EdwardsCurve['params']>,
  base: { x: bigint; y: bigint },
  kernel: Kernel,
): EdwardsCurve {
  const { id, params } = description;
  const common = commonCalls(description, kernel, form);
  const signRow = ([message, secretKey]: unknown[]): Row => [
    ...signingFields(id, secretKey),
    checkBytes('message', message),
  ];

  return Object.freeze<EdwardsCurve>({
    ...common,
    form: 'edwards',
    params: Object.freeze(params),
    sign(message, secretKey, options) {
      const variant = variantOf(options, SIGN_OPTIONS);
      return orThrow(kernel.one('edwardsSign', signRow([message, secretKey]), variant));
    },
    signEach(items, options) {
      const variant = variantOf(options, SIGN_OPTIONS);
      const rows = mapIndexed(readItems(items, ['message', 'secretKey'], SIGN_SETTINGS), 'items', signRow);
      return kernel.each('edwardsSign', rows, variant).map(orNull);
    },
    utils: Object.freeze<EdwardsCurve['utils']>({
      ...common.utils,
      toMontgomery: (key) =>
        orThrow(kernel.one('edwardsToMontgomery', form.publicFields(publicParts(id, key))), form.badPublicKey),
      toMontgomerySecret: (key) => orThrow(kernel.one('edwardsToMontgomerySecret', [secretParts(id, key).secretKey])),
    }),
    Point: edwardsPointClass(description, base, kernel),
  });
}
