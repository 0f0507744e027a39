/** Edwards curves: EdDSA and ECDH. */
import { FLAG } from './abi.ts';
import { mapIndexed, readBoolean, readItems, readOptions, SIGN_SETTINGS } from './arguments.ts';
import { twins } from './batch.ts';
import { checkBytes, copyOf } from './bytes.ts';
import { commonCalls, type Form, PREPARED, signingFields } from './curve.ts';
import { type EdwardsDescription, edwardsPointClass } from './edwards-point.ts';
import { CurveError } from './errors.ts';
import type { Kernel } from './kernel.ts';
import { publicParts, secretParts } from './keys.ts';
import { type Coordinates, INTEGERS } from './point.ts';
import type { Row, Variant } from './records.ts';
import { orNull, orThrow } from './results.ts';
import type { CurveUtils, EdwardsCurve, PlainEdwardsCurve } from './types.ts';

const SIGN_OPTIONS = ['ph', 'context'] as const;
const VERIFY_OPTIONS = ['ph', 'context', 'zip215'] as const;

function variantOf(options: unknown, known: readonly (typeof VERIFY_OPTIONS)[number][], hasPure: boolean): Variant {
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
  if (context.length === 0 && !ph && hasPure) {
    throw new CurveError(
      'INVALID_ARGUMENT',
      'options.context must not be empty without ph; leave it out for plain signatures',
    );
  }
  return { flags: flags | FLAG.context, context };
}

/** `coordinates` is for a curve that is not over F_p. */
export function edwards<C = bigint>(
  description: EdwardsDescription<C>,
  base: { x: C; y: C },
  kernel: Kernel,
  coordinates = INTEGERS as Coordinates<unknown> as Coordinates<C>,
): PlainEdwardsCurve<C> {
  const { id, params } = description;
  const { encodedSize = kernel.size, derivesByLadder = true } = kernel.variant;
  // Only Ed25519 has a pure variant with no prefix, and only for it is ZIP 215 defined.
  const isEd25519 = id === 'ed25519';
  const form: Form = {
    name: 'edwards',
    badPublicKey:
      'publicKey must be the canonical encoding of a point that is not of small order; check where it came from',
    publicFields: ({ publicKey, decoded }) => [publicKey, decoded, decoded && PREPARED],
    verifyVariant: (options) => variantOf(options, isEd25519 ? VERIFY_OPTIONS : SIGN_OPTIONS, isEd25519),
  };
  const common = commonCalls(description, kernel, form, encodedSize);
  const conversions: Omit<EdwardsCurve['utils'], keyof CurveUtils> = {
    toMontgomery: (key) =>
      orThrow(kernel.one('edwardsToMontgomery', form.publicFields(publicParts(id, key))), form.badPublicKey),
    toMontgomerySecret: (key) => orThrow(kernel.one('edwardsToMontgomerySecret', [secretParts(id, key).secretKey])),
  };
  const signRow = ([message, secretKey]: unknown[]): Row => [
    ...signingFields(id, secretKey),
    checkBytes('message', message),
  ];

  return Object.freeze<PlainEdwardsCurve<C>>({
    ...common,
    form: 'edwards',
    params: Object.freeze({ ...params, a: Object.freeze(params.a), d: Object.freeze(params.d) }),
    sign(message, secretKey, options) {
      const variant = variantOf(options, SIGN_OPTIONS, isEd25519);
      return orThrow(kernel.one('edwardsSign', signRow([message, secretKey]), variant));
    },
    ...twins('signEach', kernel, (items, options, run) => {
      const variant = variantOf(options, SIGN_OPTIONS, isEd25519);
      const rows = mapIndexed(readItems(items, ['message', 'secretKey'], SIGN_SETTINGS), 'items', signRow);
      return run({ name: 'edwardsSign', rows, variant, finish: orNull });
    }),
    utils: Object.freeze({ ...common.utils, ...(derivesByLadder && conversions) }),
    Point: edwardsPointClass(description, base, kernel, coordinates),
  });
}
