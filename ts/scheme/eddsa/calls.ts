/** EdDSA (RFC 8032), and its like on the other Edwards curves. */
import { FLAG } from '../../../native/abi/frame.ts';
import { checkAtMost, checkBytes, copyOf, lengthOf } from '../../bytes.ts';
import { readBoolean, readOptions } from '../../call/arguments.ts';
import { defineCall, named, type Settings } from '../../call/define.ts';
import { badArgument } from '../../errors.ts';
import type { DigestPlan } from '../../runtime/digest.ts';
import type { RequestOptions, Row } from '../../runtime/records.ts';
import type { Keys } from '../keys.ts';
import { digestPlan, type SignatureCalls, signing, verifying, verifyRow } from '../signing.ts';

const SIGN_OPTIONS = ['ph', 'prehash', 'context'];
const VERIFY_OPTIONS = ['ph', 'prehash', 'context', 'zip215', 'cofactored'];

const NO_OPTIONS: RequestOptions = { flags: 0 };

function requestOf(options: unknown, known: readonly string[], hasPure: boolean): RequestOptions {
  if (options === undefined) return NO_OPTIONS;
  const values = readOptions(options, known);
  const ph = readBoolean('options.ph', values.ph);
  if (values.prehash !== undefined && !ph)
    throw badArgument('options.prehash needs ph: true on an Edwards curve; leave it out for plain signatures');
  const isDigest = values.prehash !== undefined && !readBoolean('options.prehash', values.prehash);
  const zip215 = readBoolean('options.zip215', values.zip215);
  const isCofactorless = values.cofactored !== undefined && !readBoolean('options.cofactored', values.cofactored);
  if (zip215 && isCofactorless) throw badArgument('options.zip215 cannot go with cofactored: false; leave one out');
  const flags =
    (ph ? FLAG.prehash : 0) |
    (isDigest ? FLAG.digest : 0) |
    (zip215 ? FLAG.zip215 : 0) |
    (isCofactorless ? FLAG.cofactorless | FLAG.apart : 0);
  if (values.context === undefined) return { flags };
  const context = copyOf('options.context', checkBytes('options.context', values.context));
  checkAtMost('options.context', context, 255);
  if (context.length === 0 && !ph && hasPure)
    throw badArgument('options.context must not be empty without ph; leave it out for plain signatures');
  return { flags: flags | FLAG.context, context };
}

/** With `ph`, what is signed is a digest of `prehashBytes`. */
export function eddsa(keys: Keys, prehashBytes = 2 * keys.context.scalarBytes): SignatureCalls {
  // Only Ed25519 has a pure variant with no prefix, and only for it is ZIP 215 defined.
  const isEd25519 = keys.owner === 'ed25519';

  /** A digest of the wrong length gets a row of the wrong length, which never reaches the kernel. */
  function fitting(row: Row, message: unknown, { request }: Settings, mustFit: boolean): Row {
    const length = request.flags & FLAG.digest ? lengthOf(message as Uint8Array) : prehashBytes;
    if (length === prehashBytes) return row;
    if (!mustFit) return [new Uint8Array(0)];
    const expected = `a digest of ${prehashBytes} bytes when prehash is false, but is ${length}`;
    throw badArgument(`message must be ${expected}; hash it, or leave prehash out`);
  }

  const prehashing = (request: RequestOptions): DigestPlan | undefined =>
    request.flags & FLAG.prehash ? digestPlan(keys, request, prehashBytes) : undefined;

  const sign = defineCall(keys.context, {
    ...signing(),
    operation: 'eddsaSign',
    settings: (options) => ({ request: requestOf(options, SIGN_OPTIONS, isEd25519) }),
    row([message, secretKey], settings, alone) {
      const key = keys.signingFields(secretKey, alone);
      return fitting([key[0], key[1], key[2], checkBytes('message', message)], message, settings, alone);
    },
    digest: prehashing,
    value: keys.orThrow,
  });
  const verify = defineCall(keys.context, {
    ...verifying(),
    operation: 'eddsaVerify',
    settings: (options) => ({ request: requestOf(options, isEd25519 ? VERIFY_OPTIONS : SIGN_OPTIONS, isEd25519) }),
    row: ([signature, message, publicKey], settings) =>
      fitting(verifyRow(keys, checkBytes('signature', signature), message, publicKey), message, settings, false),
    digest: (request) =>
      prehashing(request) ?? digestPlan(keys, request, 2 * keys.context.scalarBytes, 'eddsaChallenge'),
  });
  return { ...named('sign', sign), ...named('verify', verify) };
}
