/** The calls on keys, for every form of curve and for BIP 340. */
import { FLAG } from '../../native/abi/frame.ts';
import { checkBytes, copyOf, isBytes, lengthOf } from '../bytes.ts';
import { PERMIT, readBoolean, readOptions, refuseExtra, wantsUncompressed } from '../call/arguments.ts';
import type { CurveContext } from '../call/context.ts';
import { defineCall, named, type Settings } from '../call/define.ts';
import { inLists } from '../call/inputs.ts';
import { drawKey } from '../call/random.ts';
import { orNull } from '../call/results.ts';
import { badArgument } from '../errors.ts';
import { RepeatedKey } from '../runtime/key-tables.ts';
import { knownRow, type RequestOptions, type Result, type Row } from '../runtime/records.ts';
import type { Curve, KeyCall } from '../types.ts';
import { earningOn } from './earning.ts';
import { PreparedPublicKey, PreparedSecretKey, type PublicParts, secretParts } from './prepared-keys.ts';

/** What a form of curve says about its keys. A secret key is as long as a scalar. */
export interface Keys {
  readonly context: CurveContext;
  /** Names the curve to its prepared keys. */
  readonly owner: string;
  /** How to ask for a public key; and for an uncompressed one, which is then a prepared key's `expanded`. */
  readonly encodings: readonly [usual: RequestOptions, uncompressed?: RequestOptions];
  /** Where not every string of the right length is a secret key, the bits of a candidate. */
  readonly secretKeyBits?: number;
  /** Judges a candidate, where that costs less than its public key. */
  isSecretKey?(bytes: Uint8Array): boolean;
  /** Gives a caller's secret key, raw or prepared, as the ABI's field. A wrong length may throw if the item is `alone`. */
  secretField(key: unknown, alone?: boolean): Uint8Array | undefined;
  /** Gives the ABI's three fields for a signer's key, on the same terms. */
  signingFields(key: unknown, alone: boolean): Row;
  publicFields(parts: PublicParts): Row;
  /** Gives the rest of a prepared secret key. Throws if the bytes are no key. */
  expand(secretKey: Uint8Array): { expanded: Uint8Array; publicKey: Uint8Array };
  /** Checks a public key, and gives what it has worked out. */
  decode(bytes: Uint8Array, options?: RequestOptions): Result;
  /** Gives the usual encoding of a decoded key, where there are several. */
  encode?(decoded: Uint8Array): Uint8Array;
  /** Names the key in any error. */
  orThrow(result: Result): Uint8Array<ArrayBuffer>;
}

type Calls = Pick<Curve, KeyCall | 'utils' | 'backend'>;

export function keyCalls(keys: Keys): Calls {
  const { context, owner, encodings, secretKeyBits, isSecretKey } = keys;
  const { id, form, scalarBytes } = context;
  const earning = earningOn(context);
  const bits = secretKeyBits ?? 8 * scalarBytes;
  const statusOnly = context.options(FLAG.statusOnly, 0);
  const publicKeyOf = (secretKey: Uint8Array, options = encodings[0]): Result =>
    context.run(`${form}PublicKey`, [secretKey], options);
  const isKey = isSecretKey ?? ((bytes: Uint8Array) => !secretKeyBits || publicKeyOf(bytes, statusOnly) === true);

  function encodingOf(name: string, compressed: unknown, list?: unknown): Settings {
    const request = encodings[Number(wantsUncompressed(name, compressed, list))];
    if (request) return { request };
    throw badArgument(`${name} must be true: ${id} has one encoding; leave it out`);
  }

  const getPublicKey = defineCall(context, {
    operation: `${form}PublicKey`,
    inputs: inLists('secretKeys'),
    settings: (options) => encodingOf('options.compressed', readOptions(options, ['compressed']).compressed),
    row([key], { request }, alone) {
      const { expanded, publicKey } = secretParts(owner, key);
      // A prepared key knows the answer, and may have no seed to send.
      return expanded
        ? knownRow((request === encodings[0] ? publicKey : expanded)?.slice())
        : [keys.secretField(key, alone)];
    },
    value: keys.orThrow,
    item: orNull,
  });

  const { getPublicKeyAsync: _, ...publicKeyCalls } = named('getPublicKey', {
    ...getPublicKey,
    // Only on a Weierstrass curve could a number mean anything but an index.
    one: (key, compressed, list) =>
      getPublicKey.run([key], encodingOf("getPublicKey's compressed", compressed, form === 'weierstrass' ? list : [])),
  });

  return {
    ...publicKeyCalls,
    keygen(seed?: unknown) {
      refuseExtra('keygen', seed);
      return drawKey(context, bits, (secretKey) => {
        const publicKey = isSecretKey?.(secretKey) !== false && publicKeyOf(secretKey);
        return isBytes(publicKey) && { secretKey, publicKey: keys.orThrow(publicKey) };
      });
    },
    prepareSecretKey(bytes) {
      // One snapshot serves the kernel and the key. It has its own buffer, which the garbage collector never moves.
      const secretKey = new Uint8Array(new ArrayBuffer(scalarBytes));
      const fits = lengthOf(checkBytes('secretKey', bytes)) === scalarBytes;
      if (fits) secretKey.set(bytes);
      return new PreparedSecretKey(PERMIT, owner, { secretKey, ...keys.expand(fits ? secretKey : bytes) });
    },
    preparePublicKey(bytes, options) {
      const { precompute } = readOptions(options, ['precompute']);
      const startsWithTable = readBoolean('options.precompute', precompute);
      const given = keys.encode ? checkBytes('publicKey', bytes) : copyOf('publicKey', checkBytes('publicKey', bytes));
      const decoded = keys.orThrow(keys.decode(given));
      const parts = { publicKey: keys.encode?.(decoded) ?? given, decoded };
      const repeated = precompute === false ? undefined : new RepeatedKey(earning, keys.publicFields(parts));
      if (startsWithTable) repeated?.build(true);
      return new PreparedPublicKey(PERMIT, owner, { ...parts, repeated });
    },
    utils: Object.freeze<Calls['utils']>({
      randomSecretKey(seed?: unknown) {
        refuseExtra('randomSecretKey', seed);
        return drawKey(context, bits, (bytes) => isKey(bytes) && bytes);
      },
      isValidSecretKey: (bytes) => isBytes(bytes) && lengthOf(bytes) === scalarBytes && isKey(bytes),
      isValidPublicKey(bytes, extra?: unknown) {
        // noble's second argument is `zip215` on an Edwards curve, where false asks for what happens anyway.
        refuseExtra('isValidPublicKey', extra, form === 'weierstrass' ? undefined : false);
        return isBytes(bytes) && keys.decode(bytes, statusOnly) === true;
      },
    }),
    backend: () => context.module.backend(),
  };
}
