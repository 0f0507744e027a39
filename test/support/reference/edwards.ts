/** RFC 8032, ZIP 215 and the Edwards schemes of docs/schemes.md in BigInt, written from those documents. A refusal is null. */
import type { MontgomeryRow } from '../../../native/generator/curves.ts';
import { concat, toBytes, toNumber } from '../bytes.ts';
import { bitsOf, type Group } from './group.ts';
import { label, sha512, shake256 } from './hashes.ts';
import { clamp, keyExchange } from './key-exchange.ts';

interface Options {
  readonly ph?: boolean;
  readonly context?: Uint8Array;
  readonly zip215?: boolean;
}

const EMPTY = new Uint8Array(0);

/** The parameters of RFC 8032 section 3, and on a standard curve RFC 7748's map to its Montgomery partner. */
function suiteOf(id: string, { r, h, size, F }: Group) {
  const c = bitsOf(h) - 1;
  const hash = shake256(2 * size);
  const standard = {
    ed25519: {
      n: 254,
      hash: sha512,
      prehash: sha512,
      tag: label('SigEd25519 no Ed25519 collisions'),
      pureHasNoDom: true,
      uOf: ({ y }) => F.div(1n + y, 1n - y),
    },
    ed448: { n: 447, hash, prehash: shake256(64), tag: label('SigEd448'), uOf: ({ x, y }) => F.div(y * y, x * x) },
  };
  return { c, ...(standard[id] ?? { n: bitsOf(r) + c - 2, hash, prehash: hash, tag: label(`SigEd${id}`, 0) }) };
}

export function edwardsReference(id: string, group: Group, partner?: MontgomeryRow) {
  const { r, h, size, F, modR, base, decode, signatureOf } = group;
  const { c, n, hash, prehash, tag, pureHasNoDom, uOf } = suiteOf(id, group);

  function dom({ ph, context = EMPTY }: Options): Uint8Array {
    if (pureHasNoDom && !ph && context.length === 0) return EMPTY;
    return concat(tag, Uint8Array.of(ph ? 1 : 0, context.length), context);
  }

  const hashToScalar = (...parts: Uint8Array[]) => toNumber(hash(...parts)) % r;
  const scalarOf = (seed: Uint8Array) => clamp(hash(seed).subarray(0, size), c, n);
  const getPublicKey = (seed: Uint8Array) => base(scalarOf(seed)).toBytes();
  const signed = (message: Uint8Array, { ph }: Options) => (ph ? prehash(message) : message);
  const challenge = (R: Uint8Array, A: Uint8Array, message: Uint8Array, options: Options) =>
    hashToScalar(dom(options), R, A, signed(message, options));

  const respond = (nonce: bigint, a: bigint, R: Uint8Array, A: Uint8Array, message: Uint8Array, options = {}) =>
    signatureOf(R, modR(nonce + challenge(R, A, message, options) * a));

  function validKey(publicKey: Uint8Array) {
    const point = decode(publicKey);
    return point?.isSmallOrder() === false ? point : undefined;
  }

  function throughPartner() {
    const montgomery = keyExchange(partner);
    const toMontgomerySecret = (seed: Uint8Array) => toBytes(scalarOf(seed), montgomery.size);
    const agree = (seed: Uint8Array, point) =>
      montgomery.deriveSecret(toMontgomerySecret(seed), toBytes(uOf(point), montgomery.size));
    const toMontgomery = (publicKey: Uint8Array) => toBytes(uOf(decode(publicKey)), montgomery.size);
    return { secretSize: montgomery.size, agree, conversions: { toMontgomerySecret, toMontgomery } };
  }

  const direct = (seed: Uint8Array, point) =>
    toBytes(F.toNumber(point.clearCofactor().multiply(scalarOf(seed) / h).y), size);
  const { secretSize, agree, conversions } = uOf ? throughPartner() : { secretSize: size, agree: direct };

  return {
    lengths: { secretKey: size, publicKey: size, signature: 2 * size, sharedSecret: secretSize },
    /** Whether no context differs from an empty one, which is then refused. */
    pureHasNoDom: pureHasNoDom === true,
    ...conversions,
    /** A valid secret key, for any bytes of its length. */
    secretKeyFrom: (bytes: Uint8Array) => bytes,
    isValidPublicKey: (publicKey: Uint8Array) => validKey(publicKey) !== undefined,
    getPublicKey,
    /** The signature of a signer who may misreport R and A. */
    respond,

    deriveSecret(seed: Uint8Array, publicKey: Uint8Array): Uint8Array | null {
      const point = validKey(publicKey);
      return point ? agree(seed, point) : null;
    },

    sign(message: Uint8Array, seed: Uint8Array, options: Options = {}): Uint8Array {
      const nonce = hashToScalar(dom(options), hash(seed).subarray(size), signed(message, options));
      return respond(nonce, scalarOf(seed), base(nonce).toBytes(), getPublicKey(seed), message, options);
    },

    verify(signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array, options: Options = {}): boolean {
      const [encodedR, S] = [signature.subarray(0, size), toNumber(signature.subarray(size))];
      const [R, A] = [decode(encodedR, options.zip215), options.zip215 ? decode(publicKey, true) : validKey(publicKey)];
      if (signature.length !== 2 * size || !R || !A || S >= r) return false;
      const k = challenge(encodedR, publicKey, message, options);
      return base(S * h).equals(R.clearCofactor().add(A.clearCofactor().multiply(k)));
    },
  };
}
