/** ECDSA: its options, and its calls. */
import { bitsOf } from '../../../native/abi/descriptor.ts';
import { FLAG, HASH, STATUS } from '../../../native/abi/frame.ts';
import { bytesToBigint, checkBytes, isBytes, lengthOf, toBigEndian } from '../../bytes.ts';
import { readBoolean, readChoice, readOptions, wantsUncompressed } from '../../call/arguments.ts';
import type { CurveContext } from '../../call/context.ts';
import { defineCall, named, type Settings } from '../../call/define.ts';
import { FRESH, pooledBytes } from '../../call/hedging.ts';
import { inObjects } from '../../call/inputs.ts';
import { orNull } from '../../call/results.ts';
import { badArgument, CurveError } from '../../errors.ts';
import { giving } from '../../group/sec1.ts';
import type { DigestPlan } from '../../runtime/digest.ts';
import { BYTES, type RequestOptions } from '../../runtime/records.ts';
import type { Bytes, HashName, SignatureFormat, WeierstrassCurve } from '../../types.ts';
import type { Keys } from '../keys.ts';
import { publicParts } from '../prepared-keys.ts';
import { type SignatureCalls, signing, VERIFY_SETTINGS, verifying, verifyRow, withRetries } from '../signing.ts';
import { convertSignature, type Signed } from './conversion.ts';
import { badSignature, FORMATS, formatted, hasId, idTooLarge, readFormat, signatureField } from './formats.ts';

type Calls = Pick<
  WeierstrassCurve,
  keyof SignatureCalls | `recover${'PublicKey' | 'Each'}${'' | 'Async'}` | 'convertSignature'
>;

export const SIGNING_HASHES: readonly HashName[] = ['sha224', 'sha256', 'sha384', 'sha512'];
/** In the order of `HASH`. */
const DIGEST_LENGTHS = [20, 28, 32, 48, 64];
const ENTROPY_BYTES = 32;
const OPTIONS = {
  sign: ['prehash', 'hash', 'format', 'lowS', 'extraEntropy'],
  verify: ['prehash', 'hash', 'format', 'lowS'],
  recover: ['prehash', 'hash', 'format', 'lowS', 'compressed'],
} as const;

interface EcdsaSettings extends Settings {
  readonly format: SignatureFormat;
}

/** Turns WebCrypto's name for a hash, or ours in any letter case, into ours. */
export const respelled = (hash: unknown): unknown =>
  typeof hash === 'string' ? hash.toLowerCase().replace('sha-', 'sha') : hash;

function readEntropy(name: string, value: unknown): Uint8Array | typeof FRESH | undefined {
  if (value === undefined || typeof value === 'boolean') return value ? FRESH : undefined;
  return checkBytes(name, value, `true, false or ${ENTROPY_BYTES} bytes`);
}

/**
 * Gives the function that draws a curve's fresh entropy. RFC 6979 names no curve, and one nonce on two curves gives the
 * key away. So the bytes are XORed with a digest of the curve's order, which keeps nonces apart even if the randomness
 * repeats. Custom curves can share an order, so their descriptors count too.
 */
function entropyFor({ params, slot: { descriptor } }: CurveContext): (length: number) => Uint8Array {
  const identity = params.r + (descriptor ? bytesToBigint(descriptor) << BigInt(bitsOf(params.r)) : 0n);
  let mask: Uint8Array | undefined;
  return (length) => {
    mask ??= toBigEndian(identity % (2n ** 255n - 19n), ENTROPY_BYTES);
    try {
      const bytes = pooledBytes(length);
      for (let i = 0; i < length; i++) bytes[i] ^= mask[i % ENTROPY_BYTES];
      return bytes;
    } catch (error) {
      const { message, cause } = error as Error;
      const advice = 'or pass extraEntropy: false and use that key on one curve only';
      throw new CurveError('NO_RANDOMNESS', `${message}, ${advice}`, { cause });
    }
  };
}

/** How a custom curve's ECDSA, or an adapter's, differs from the usual. */
interface Dialect {
  readonly hash?: HashName;
  /** The caller has checked that `extraEntropy` has at most `MOST_ENTROPY_BYTES`. */
  readonly anyEntropy?: true;
}

/** Without `prehash`, the message must be a digest. An item that fails here is sent empty, and the kernel refuses that. */
function isUsable(message: unknown, { request }: Settings, mustBe: boolean): boolean {
  const length = lengthOf(checkBytes('message', message));
  if (request.flags & FLAG.prehash || DIGEST_LENGTHS.includes(length)) return true;
  if (!mustBe) return false;
  const expected = `a digest of ${DIGEST_LENGTHS.join(', ')} bytes when prehash is false, but is ${length}`;
  throw badArgument(`message must be ${expected}; restore any leading zeros, or leave prehash out`);
}

const digest = ({ hash = 0, ...request }: RequestOptions): DigestPlan => ({
  hash,
  length: DIGEST_LENGTHS[hash - HASH.sha1],
  options: { ...request, hash, flags: request.flags & ~FLAG.prehash },
});

export function ecdsa(keys: Keys, { hash: chosenHash, anyEntropy }: Dialect): Calls {
  const { context } = keys;
  const { scalarBytes } = context;
  const isWrongEntropy = (entropy: unknown): boolean =>
    !anyEntropy && isBytes(entropy) && lengthOf(entropy) !== ENTROPY_BYTES;
  const defaultHash = chosenHash ?? (scalarBytes <= 32 ? 'sha256' : scalarBytes <= 48 ? 'sha384' : 'sha512');

  function readSettings(use: keyof typeof OPTIONS, options: unknown): EcdsaSettings {
    const values = readOptions(options, OPTIONS[use]);
    const { prehash = true, lowS = use === 'sign' || (use === 'verify' && keys.owner === 'secp256k1') } = values;
    const formats = use === 'recover' ? FORMATS.filter(hasId) : FORMATS;
    const format = readFormat(context, 'options.format', values.format, formats, formats[0]);
    const hashes = use === 'sign' ? SIGNING_HASHES : [...SIGNING_HASHES, 'sha1' as const];
    const hash = HASH[readChoice('options.hash', respelled(values.hash), hashes, defaultHash)];
    const flags =
      (readBoolean('options.prehash', prehash) ? FLAG.prehash : 0) |
      (readBoolean('options.lowS', lowS) ? FLAG.lowS : 0) |
      (hasId(format) ? FLAG.recovered : 0);
    // Wallets depend on secp256k1's deterministic signatures. No other curve can repeat its nonces by default.
    const { extraEntropy = use === 'sign' && keys.owner !== 'secp256k1' } = values;
    const random = readEntropy('options.extraEntropy', extraEntropy);
    if (isWrongEntropy(random)) throw badArgument(`options.extraEntropy must be ${ENTROPY_BYTES} bytes; or pass true`);
    const encoding = wantsUncompressed('options.compressed', values.compressed) ? 'uncompressed' : 'compressed';
    const request =
      use === 'recover'
        ? giving(context, encoding, flags, hash)
        : context.options(flags, 2 * scalarBytes + Number(hasId(format)), hash);
    return { request, format, random };
  }

  function settingsFor(use: keyof typeof OPTIONS): (options: unknown) => EcdsaSettings {
    let usual: EcdsaSettings | undefined;
    return (options) => {
      if (options !== undefined) return readSettings(use, options);
      usual ??= readSettings(use, options);
      return usual;
    };
  }

  const sign = defineCall(context, {
    ...signing({
      name: 'extraEntropy',
      bytes: ENTROPY_BYTES,
      draw: entropyFor(context),
      read: (value) => readEntropy('extraEntropy', value),
    }),
    operation: 'ecdsaSign',
    settings: settingsFor('sign'),
    digest,
    row([message, secretKey, entropy], settings, alone) {
      const isSignable = isUsable(message, settings, alone) && !isWrongEntropy(entropy);
      const key = keys.secretField(secretKey, alone);
      const added = entropy as Uint8Array | undefined;
      return isSignable ? [key, added, added && BYTES[lengthOf(added)], message as Uint8Array] : [];
    },
    /** Asks again while the kernel runs out of candidates for the nonce, and then applies the format. */
    finish(first, row, { format }, request) {
      const result = withRetries(context, 'ecdsaSign', first, row, request);
      return isBytes(result) ? (formatted(result as Bytes, format) ?? STATUS.badSignature) : result;
    },
    value(result) {
      if (result === STATUS.badSignature) throw idTooLarge();
      return keys.orThrow(result);
    },
  });

  const verify = defineCall(context, {
    ...verifying(),
    operation: 'ecdsaVerify',
    settings: settingsFor('verify'),
    digest,
    row([signature, message, publicKey], settings) {
      const row = verifyRow(keys, signatureField(context, signature, settings.format), message, publicKey);
      return isUsable(message, settings, false) ? row : [];
    },
  });

  const recover = defineCall(context, {
    operation: 'ecdsaRecover',
    inputs: inObjects(['signature', 'message'], VERIFY_SETTINGS),
    settings: settingsFor('recover'),
    digest,
    row([signature, message], settings, alone) {
      const field = signatureField(context, signature, settings.format);
      if (!isUsable(message, settings, alone)) return [];
      if (alone && !field) throw badSignature(context, settings.format);
      return [field, message as Uint8Array];
    },
    value(result) {
      if (isBytes(result)) return keys.orThrow(result);
      throw badSignature(context, 'recovered', ', an id that leads to a key, and a low s if lowS is set');
    },
    item: orNull,
  });

  /** What `verify` would only answer with false is an error here, so that it is not blamed on the signature. */
  function verifier({ message, publicKey, prehash, hash }: Signed): (recovered: Uint8Array) => boolean {
    const settings = readSettings('verify', { prehash, hash, format: 'recovered', lowS: false });
    isUsable(message, settings, true);
    const parts = publicParts(keys.owner, publicKey);
    if (!parts.decoded) keys.orThrow(keys.decode(parts.publicKey));
    return (recovered) => verify.run([recovered, message, publicKey], settings);
  }

  const order = toBigEndian(context.params.r, scalarBytes);
  return {
    ...named('sign', sign),
    ...named('verify', verify),
    ...named('recoverPublicKey', recover, 'recover'),
    convertSignature: (signature, options) => convertSignature(context, order, verifier, signature, options),
  };
}
