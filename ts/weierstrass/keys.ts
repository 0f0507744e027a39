/** The calls on keys, which ECDSA and BIP 340 share. */
import { mapIndexed, PERMIT, readBoolean, readList, readOptions, refuseExtra } from '../arguments.ts';
import { twins } from '../batch.ts';
import { checkBytes, isBytes } from '../bytes.ts';
import { CurveError } from '../errors.ts';
import { PreparedPublicKey, PreparedSecretKey, secretParts } from '../keys.ts';
import { drawKey } from '../random.ts';
import { orNull } from '../results.ts';
import type { Schnorr } from '../types.ts';
import { FORM } from './abi.ts';
import { BYTES, type Encoding, type Site } from './site.ts';

type Calls = Omit<Schnorr, 'id' | 'lengths' | 'Point' | `${'sign' | 'verify'}${'' | 'Each' | 'EachAsync'}`>;

/** Reads a `compressed` argument. `map` gives an index and its array there, which ask for nothing. */
export function encodingOf(site: Site, name: string, compressed: unknown, list?: unknown): Encoding {
  const isIndex = typeof compressed === 'number' && Array.isArray(list);
  if (compressed === undefined || isIndex || readBoolean(name, compressed)) return site.keyEncoding;
  if (site.keyEncoding !== 'xOnly') return 'uncompressed';
  throw new CurveError('INVALID_ARGUMENT', `${name} must be true: schnorr has one encoding; leave it out`);
}

/** A shorter encoding of an uncompressed point. */
export function reencode(uncompressed: Uint8Array, encoding: Encoding): Uint8Array {
  if (encoding === 'uncompressed') return uncompressed.slice();
  const bytes = uncompressed.slice(Number(encoding === 'xOnly'), (uncompressed.length + 1) / 2);
  if (encoding === 'compressed') bytes[0] = 2 | (uncompressed[uncompressed.length - 1] & 1);
  return bytes;
}

export function keyCalls(site: Site): Calls {
  const { kernel, owner, scalarBytes, keyEncoding } = site;
  const firstByteMask = 0xff >> (8 * scalarBytes - site.scalarBits);

  const isValidSecretKey = (bytes: unknown): boolean =>
    isBytes(bytes) && kernel.one('weierstrassCheckSecret', [site.secretField(bytes)], site.variant(0)) === true;

  function randomSecretKey(seed?: unknown): Uint8Array {
    refuseExtra('randomSecretKey', seed);
    return drawKey(scalarBytes, (bytes) => {
      bytes[0] &= firstByteMask;
      return isValidSecretKey(bytes) && bytes;
    });
  }

  function publicKeyOf(key: unknown, encoding: Encoding): Uint8Array {
    const { expanded } = secretParts(owner, key);
    if (expanded) return reencode(expanded, encoding);
    return site.orThrow(kernel.one('weierstrassPublicKey', [site.secretField(key)], site.encoded(encoding)));
  }

  const decode = (bytes: Uint8Array): ReturnType<typeof kernel.one> =>
    kernel.one('weierstrassDecode', site.publicFields(bytes), site.encoded('uncompressed'));

  return {
    keygen(seed?: unknown) {
      refuseExtra('keygen', seed);
      const secretKey = randomSecretKey();
      return { secretKey, publicKey: publicKeyOf(secretKey, keyEncoding) };
    },
    getPublicKey: (key, compressed?: unknown, list?: unknown) =>
      publicKeyOf(key, encodingOf(site, 'compressed', compressed, list)),
    ...twins('getPublicKeyEach', kernel, (secretKeys, options, run) => {
      const encoding = encodingOf(site, 'options.compressed', readOptions(options, ['compressed']).compressed);
      const keys = readList('secretKeys', secretKeys);
      const rows = mapIndexed(keys, 'secretKeys', (key) => [site.secretField(key)]);
      const known = keys.map((key) => (isBytes(key) ? undefined : publicKeyOf(key, encoding)));
      return run({ name: 'weierstrassPublicKey', rows, known, variant: site.encoded(encoding), finish: orNull });
    }),

    prepareSecretKey(bytes) {
      // One snapshot serves the kernel and the key. It has its own buffer, which the garbage collector never moves.
      const secretKey = new Uint8Array(new ArrayBuffer(scalarBytes));
      secretKey.set(site.secretField(checkBytes('secretKey', bytes)) ?? []);
      const expanded = publicKeyOf(secretKey, 'uncompressed');
      return new PreparedSecretKey(PERMIT, owner, { secretKey, expanded, publicKey: reencode(expanded, keyEncoding) });
    },
    preparePublicKey(bytes, options) {
      const precompute = readBoolean('options.precompute', readOptions(options, ['precompute']).precompute);
      const decoded = site.orThrow(decode(checkBytes('publicKey', bytes)));
      const table = precompute
        ? site.orThrow(kernel.one('weierstrassKeyTable', [decoded, BYTES[FORM.prepared]], site.variant(0)))
        : undefined;
      return new PreparedPublicKey(PERMIT, owner, { publicKey: reencode(decoded, keyEncoding), decoded, table });
    },

    utils: Object.freeze<Calls['utils']>({
      randomSecretKey,
      isValidSecretKey,
      isValidPublicKey(bytes, compressed?: unknown) {
        refuseExtra('isValidPublicKey', compressed);
        return isBytes(bytes) && isBytes(decode(bytes));
      },
    }),
    backend: () => kernel.backend(),
  };
}
