/** SEC 1's keys, ECDH, ECDSA and recovery, and RFC 6979's nonces, written from those documents. A refusal is null. */
import { createHash, createHmac } from 'node:crypto';
import { concat, fromBigEndian } from '../bytes.ts';
import { type Signature, writeSignature } from './signature-formats.ts';
import type { Affine, Point, WeierstrassGroup } from './weierstrass.ts';

interface Options {
  readonly prehash?: boolean;
  readonly hash?: string;
  readonly format?: string;
  readonly lowS?: boolean;
  readonly extraEntropy?: Uint8Array;
}

export type EcdsaReference = ReturnType<typeof ecdsaReference>;

export function ecdsaReference({
  r: order,
  Fp,
  Fr,
  base,
  multiply,
  add,
  lift,
  inSubgroup,
  encode,
  decode,
}: WeierstrassGroup) {
  const defaultHash = Fr.bits <= 256 ? 'sha256' : Fr.bits <= 384 ? 'sha384' : 'sha512';

  const isScalar = (k: bigint) => k > 0n && k < order;

  /** RFC 6979's bits2int. */
  const leftmostBits = (bytes: Uint8Array) => fromBigEndian(bytes) >> BigInt(Math.max(0, 8 * bytes.length - Fr.bits));

  const scalarOfMessage = (message: Uint8Array, { prehash = true, hash = defaultHash }: Options = {}) =>
    leftmostBits(prehash ? createHash(hash).update(message).digest() : message) % order;

  /** RFC 6979, sections 3.2 and 3.6: the first candidate in range, and how many came before it. */
  function nonce(secretKey: Uint8Array, e: bigint, { hash = defaultHash, extraEntropy }: Options = {}) {
    const seed = concat(secretKey, Fr.toBytes(e), extraEntropy || new Uint8Array(0));
    let K = new Uint8Array(createHash(hash).digest().length);
    let V = K.map(() => 1);
    const mac = (...parts: Uint8Array[]) =>
      createHmac(hash, K)
        .update(concat(...parts))
        .digest();
    const stir = (...parts: Uint8Array[]) => {
      K = mac(V, ...parts);
      V = mac(V);
    };
    stir(Uint8Array.of(0), seed);
    stir(Uint8Array.of(1), seed);
    for (let retries = 0; ; retries++) {
      let T = new Uint8Array(0);
      while (8 * T.length < Fr.bits) {
        V = mac(V);
        T = concat(T, V);
      }
      const k = leftmostBits(T);
      if (isScalar(k)) return { k, retries };
      stir(Uint8Array.of(0));
    }
  }

  const signatureAt = (R: Affine, s: bigint): Signature => ({
    r: R.x % order,
    s,
    id: Number(2n * (R.x / order) + (R.y & 1n)),
  });

  /** The other valid signature with the same r. */
  const mirror = ({ r, s, id }: Signature): Signature => ({ r, s: order - s, id: id ^ 1 });
  const isHigh = ({ s }: Signature) => s > order >> 1n;
  const lower = (signature: Signature) => (isHigh(signature) ? mirror(signature) : signature);

  function signatureOf(message: Uint8Array, secretKey: Uint8Array, options: Options = {}): Signature {
    const e = scalarOfMessage(message, options);
    const { k } = nonce(secretKey, e, options);
    const signature = signatureAt(base(k), Fr.divide(e + base(k).x * fromBigEndian(secretKey), k));
    return options.lowS === false ? signature : lower(signature);
  }

  /** The key under which r and s, with this R, sign e. */
  const keyFor = (R: Point, { r, s }: Signature, e: bigint): Point =>
    add(multiply(Fr.divide(s, r), R), base(Fr.divide(-e, r)));

  const inRange = ({ r, s }: Signature) => isScalar(r) && isScalar(s);
  const write = (signature: Signature, format?: string) => writeSignature(signature, Fr.size, format);

  return {
    ...{ defaultHash, scalarOfMessage, nonce, signatureAt, signatureOf, mirror, isHigh, lower, keyFor, write },
    lengths: { secretKey: Fr.size, publicKey: 1 + Fp.size, signature: 2 * Fr.size, sharedSecret: Fp.size },
    secretKeyFrom: (bytes: Uint8Array) => Fr.toBytes(1n + (fromBigEndian(bytes) % (order - 1n))),
    scalarsOf: (secretKey: Uint8Array) => (isScalar(fromBigEndian(secretKey)) ? [fromBigEndian(secretKey)] : null),
    getPublicKey: (secretKey: Uint8Array, compressed = true) => encode(base(fromBigEndian(secretKey)), compressed),

    deriveSecret(secretKey: Uint8Array, publicKey: Uint8Array): Uint8Array | null {
      const Q = decode(publicKey);
      return Q ? Fp.toBytes(multiply(fromBigEndian(secretKey), Q).x) : null;
    },

    sign: (message: Uint8Array, secretKey: Uint8Array, options: Options = {}) =>
      write(signatureOf(message, secretKey, options), options.format),

    /** Takes a high s, and reads no recovery id. */
    verifies(signature: Signature, e: bigint, Q: Affine): boolean {
      if (!inRange(signature)) return false;
      const R = add(base(Fr.divide(e, signature.s)), multiply(Fr.divide(signature.r, signature.s), Q));
      return R !== null && R.x % order === signature.r;
    },

    recover(signature: Signature, e: bigint): Point {
      const R = inRange(signature) && lift(signature.r + BigInt(signature.id >> 1) * order, BigInt(signature.id & 1));
      return R && inSubgroup(R) ? keyFor(R, signature, e) : null;
    },
  };
}
