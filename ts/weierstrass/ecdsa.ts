/** ECDSA: its options, and its calls. */
import { FLAG, STATUS } from '../abi.ts';
import {
  mapIndexed,
  readBoolean,
  readChoice,
  readItems,
  readOptions,
  SIGN_SETTINGS,
  VERIFY_SETTINGS,
} from '../arguments.ts';
import { twins } from '../batch.ts';
import { checkBytes, isBytes, lengthOf } from '../bytes.ts';
import { CurveError } from '../errors.ts';
import { FRESH, withRandomness } from '../random.ts';
import type { Result, Row, Variant } from '../records.ts';
import { isTrue, orNull } from '../results.ts';
import type { HashName, SignatureFormat, WeierstrassCurve } from '../types.ts';
import { WEIERSTRASS_FLAG } from './abi.ts';
import { badSignature, convertSignature, FORMATS, signatureField, toDer } from './signature.ts';
import type { Encoding, Site } from './site.ts';

type Calls = Pick<
  WeierstrassCurve,
  'sign' | 'verify' | 'recoverPublicKey' | `${'sign' | 'verify' | 'recover'}Each${'' | 'Async'}` | 'convertSignature'
>;

export const SIGNING_HASHES: readonly HashName[] = ['sha224', 'sha256', 'sha384', 'sha512'];
const DIGEST_LENGTHS = [20, 28, 32, 48, 64];
const ENTROPY_BYTES = 32;
const SKIPPED_FIELD = 4;
const VERIFY_OPTIONS = ['prehash', 'hash', 'format', 'lowS'] as const;
const SIGN_OPTIONS = ['prehash', 'hash', 'format', 'lowS', 'extraEntropy'] as const;

interface Settings {
  readonly flags: number;
  readonly format: SignatureFormat;
  readonly extraEntropy?: unknown;
}

function hashFlags(hash: HashName | 'sha1'): number {
  const { sha1, wideHash, truncatedHash } = WEIERSTRASS_FLAG;
  return { sha1, sha224: truncatedHash, sha256: 0, sha384: wideHash | truncatedHash, sha512: wideHash }[hash];
}

function readEntropy(name: string, value: unknown): Uint8Array | typeof FRESH | undefined {
  if (value === undefined || typeof value === 'boolean') return value ? FRESH : undefined;
  return checkBytes(name, value, `true, false or ${ENTROPY_BYTES} bytes`);
}

/** How a custom curve's ECDSA, or an adapter's, differs from the usual. */
interface Dialect {
  readonly hash?: HashName;
  /** The caller has checked that `extraEntropy` has at most `MOST_ENTROPY_BYTES`. */
  readonly anyEntropy?: true;
  /** Of a recovered key. */
  readonly encoding?: Encoding;
}

export function ecdsaCalls(site: Site, { hash: chosenHash, anyEntropy, encoding = 'compressed' }: Dialect): Calls {
  const { kernel, scalarBytes } = site;
  const isWrongEntropy = (entropy: unknown): boolean =>
    !anyEntropy && isBytes(entropy) && lengthOf(entropy) !== ENTROPY_BYTES;
  const defaultHash = chosenHash ?? (scalarBytes <= 32 ? 'sha256' : scalarBytes <= 48 ? 'sha384' : 'sha512');

  function settingsOf(options: unknown, use: 'sign' | 'verify' | 'recover'): Settings {
    const values = readOptions(options, use === 'sign' ? SIGN_OPTIONS : VERIFY_OPTIONS);
    const { prehash = true, lowS = use === 'sign' || (use === 'verify' && site.owner === 'secp256k1') } = values;
    const format = readChoice(
      'options.format',
      values.format,
      use === 'recover' ? ['recovered'] : FORMATS,
      use === 'recover' ? 'recovered' : 'compact',
    );
    const hash = readChoice(
      'options.hash',
      values.hash,
      use === 'sign' ? SIGNING_HASHES : [...SIGNING_HASHES, 'sha1'],
      defaultHash,
    );
    const flags =
      hashFlags(hash) |
      (readBoolean('options.prehash', prehash) ? FLAG.prehash : 0) |
      (readBoolean('options.lowS', lowS) ? WEIERSTRASS_FLAG.lowS : 0) |
      (format === 'recovered' ? WEIERSTRASS_FLAG.recovered : 0);
    const extraEntropy = readEntropy('options.extraEntropy', values.extraEntropy);
    if (isWrongEntropy(extraEntropy))
      throw new CurveError('INVALID_ARGUMENT', `options.extraEntropy must be ${ENTROPY_BYTES} bytes; or pass true`);
    return { flags, format, extraEntropy };
  }
  const defaults: Partial<Record<string, Settings>> = {};
  const readSettings = (options: unknown, use: Parameters<typeof settingsOf>[1]): Settings => {
    if (options !== undefined) return settingsOf(options, use);
    defaults[use] ??= settingsOf(undefined, use);
    return defaults[use];
  };

  const isUsable = (message: Uint8Array, { flags }: Settings): boolean =>
    (flags & FLAG.prehash) !== 0 || DIGEST_LENGTHS.includes(lengthOf(message));

  function checkDigest(message: unknown, settings: Settings): void {
    const bytes = checkBytes('message', message);
    if (isUsable(bytes, settings)) return;
    const expected = `a digest of ${DIGEST_LENGTHS.join(', ')} bytes when prehash is false, but is ${lengthOf(bytes)}`;
    throw new CurveError('INVALID_ARGUMENT', `message must be ${expected}; hash it, or leave prehash out`);
  }

  /** An item whose digest has the wrong length is sent empty, and the kernel refuses that. */
  function rowWith(fields: Row, message: unknown, settings: Settings): Row {
    const bytes = checkBytes('message', message);
    return isUsable(bytes, settings) ? [...fields, bytes] : [];
  }

  function signRow([message, secretKey, entropy]: unknown[], settings: Settings): Row {
    const added = entropy as Uint8Array | undefined;
    const fields = [site.secretField(secretKey), added, added && Uint8Array.of(lengthOf(added))];
    const row = rowWith(fields, message, settings);
    return isWrongEntropy(entropy) ? [] : row;
  }

  const signing = ({ flags, format }: Settings): Variant =>
    site.variant(flags, 2 * scalarBytes + Number(format === 'recovered'));

  /** Asks again while the kernel runs out of candidates for the nonce, and then applies the format. */
  function finishSigning(first: Result, row: Row, settings: Settings): Result {
    let result = first;
    for (let skipped = 1; skipped < 256 && result === STATUS.retry; skipped++)
      result = kernel.one('ecdsaSign', [...row.slice(0, SKIPPED_FIELD), Uint8Array.of(skipped)], signing(settings));
    return settings.format === 'der' && isBytes(result) ? toDer(result) : result;
  }

  function verifyRow([signature, message, publicKey]: unknown[], settings: Settings): Row {
    const row = rowWith(
      [signatureField(site, signature, settings.format), ...site.publicFields(publicKey)],
      message,
      settings,
    );
    const table = site.tableOf(publicKey);
    return table && row.length > 0 ? [...row, table] : row;
  }

  const recoverRow = ([signature, message]: unknown[], settings: Settings): Row =>
    rowWith([signatureField(site, signature, settings.format)], message, settings);

  return {
    sign(message, secretKey, options) {
      const settings = readSettings(options, 'sign');
      checkDigest(message, settings);
      const item = [message, secretKey, settings.extraEntropy];
      return withRandomness([item], ENTROPY_BYTES, () => {
        const row = signRow(item, settings);
        return site.orThrow(finishSigning(kernel.one('ecdsaSign', row, signing(settings)), row, settings));
      });
    },
    ...twins('signEach', kernel, (list, options, run) => {
      const settings = readSettings(options, 'sign');
      const items = mapIndexed(
        readItems(list, ['message', 'secretKey', 'extraEntropy'], SIGN_SETTINGS),
        'items',
        (item) => [
          item[0],
          item[1],
          item[2] === undefined ? settings.extraEntropy : readEntropy('extraEntropy', item[2]),
        ],
      );
      return withRandomness(items, ENTROPY_BYTES, () =>
        run({
          name: 'ecdsaSign',
          rows: mapIndexed(items, 'items', (item) => signRow(item, settings)),
          variant: signing(settings),
          finish: (result, row) => orNull(finishSigning(result, row, settings)),
        }),
      );
    }),
    verify(signature, message, publicKey, options) {
      const settings = readSettings(options, 'verify');
      const row = verifyRow([signature, message, publicKey], settings);
      return kernel.one('ecdsaVerify', row, site.variant(settings.flags)) === true;
    },
    ...twins('verifyEach', kernel, (list, options, run) => {
      const settings = readSettings(options, 'verify');
      const items = readItems(list, ['signature', 'message', 'publicKey'], VERIFY_SETTINGS);
      const rows = mapIndexed(items, 'items', (item) => verifyRow(item, settings));
      return run({ name: 'ecdsaVerify', rows, variant: site.variant(settings.flags), finish: isTrue });
    }),
    recoverPublicKey(signature, message, options) {
      const settings = readSettings(options, 'recover');
      const row = recoverRow([signature, message], settings);
      checkDigest(message, settings);
      const result = kernel.one('ecdsaRecover', row, site.encoded(encoding, settings.flags));
      if (!isBytes(result))
        throw badSignature(site, 'recovered', ', an id that leads to a key, and a low s if lowS is set');
      return result;
    },
    ...twins('recoverEach', kernel, (list, options, run) => {
      const settings = readSettings(options, 'recover');
      const rows = mapIndexed(readItems(list, ['signature', 'message'], VERIFY_SETTINGS), 'items', (item) =>
        recoverRow(item, settings),
      );
      return run({ name: 'ecdsaRecover', rows, variant: site.encoded(encoding, settings.flags), finish: orNull });
    }),
    convertSignature: (signature, options) => convertSignature(site, signature, options),
  };
}
