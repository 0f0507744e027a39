/** The Weierstrass families' part of the contract in ts/abi.ts. */
import { FLAG, KEY_TABLE_POINTS, type Operations } from '../abi.ts';

/** With `prehash` the kernel hashes the message. The hash is SHA-256 unless these say SHA-1, -224, -384 or -512. */
export const WEIERSTRASS_FLAG = {
  compressed: 1 << 8,
  uncompressed: 1 << 9,
  /** Also where the cofactor is 1, which a custom curve has yet to prove. */
  checkOrder: 1 << 10,
  lowS: 1 << 11,
  recovered: 1 << 12,
  sha1: 1 << 13,
  wideHash: 1 << 14,
  truncatedHash: 1 << 15,
} as const;

/** How to read a public key. A prepared one is uncompressed, and its order has been checked. */
export const FORM = { compressed: 0, uncompressed: 1, prepared: 2, xOnly: 3 } as const;

/** Of RFC 6979's additional data: as much as a P-521 key has. */
export const MOST_ENTROPY_BYTES = 66;

/** Among a response's engine bits: the CPU's SHA instructions ran. */
export const SHA_INSTRUCTIONS_BIT = 0x4000_0000;
/** Likewise: a sum by buckets gave the answer. */
export const BUCKETS_BIT = 0x2000_0000;

/**
 * The header's `method`. The `chudnovsky` ones and `combMasked` need a = −3, the combs the base point, and `glvSac` an
 * endomorphism.
 */
export const COMPARED = {
  window: 1,
  complete: 2,
  completeWithJacobianDoublings: 3,
  chudnovsky: 4,
  chudnovskyMerged: 5,
  combMasked: 6,
  combComplete: 7,
  glvSac: 8,
} as const;

/**
 * For numbers of up to `size` bytes. They are big-endian and as wide as the curve's p or r, packed from the start of
 * their field; the rest of it is ignored, or zero. A point is x alone, unless a flag asks for an encoding.
 */
export function weierstrassOperations(size: number) {
  const secretKey = ['secret', size] as const;
  const flag = ['flag', 1] as const;
  const message = ['message', 8] as const;
  const encoded = ['public', 1 + 2 * size] as const;
  const pair = ['public', 2 * size] as const;
  const secretPair = ['secret', 2 * size] as const;
  /** (X, Y, Z), or an affine pair and zeros. Additions are sent one at a time: `MOST_ITEMS` may not fit. */
  const sum = ['secret', 3 * size] as const;
  const key = { publicKey: encoded, form: flag };
  const { compressed, uncompressed, checkOrder, lowS, recovered, sha1, wideHash, truncatedHash } = WEIERSTRASS_FLAG;
  const encodings = compressed | uncompressed;
  const ecdsa = FLAG.prehash | lowS | sha1 | wideHash | truncatedHash;

  return {
    weierstrassCheckSecret: { input: { secretKey }, output: {} },
    weierstrassKeyFromSeed: { input: { seed: ['secret', size + Math.ceil(size / 2)] }, output: { secretKey } },
    weierstrassPublicKey: { input: { secretKey }, output: { publicKey: encoded }, flags: encodings },
    weierstrassDecode: { input: key, output: { publicKey: encoded }, flags: encodings | checkOrder },
    /** Of the first item. */
    weierstrassKeyTable: { input: key, output: { table: ['public', 8 + KEY_TABLE_POINTS * 2 * size] }, folds: true },
    weierstrassDerive: { input: { secretKey, ...key }, output: { shared: ['secret', 1 + 2 * size] }, flags: encodings },
    weierstrassAdd: { input: { left: sum, right: sum }, output: { point: sum }, flags: FLAG.subtract | FLAG.affine },
    weierstrassMultiply: {
      input: { scalar: secretKey, point: secretPair },
      output: { point: secretPair },
      flags: FLAG.basePoint,
    },
    weierstrassSumVartime: { input: { scalar: ['public', size], point: pair }, output: { point: pair }, folds: true },
    /** The status `retry` asks for the same item again, with `skipped` one higher. */
    ecdsaSign: {
      input: { secretKey, entropy: ['secret', MOST_ENTROPY_BYTES], entropyBytes: flag, message, skipped: flag },
      output: { signature: encoded },
      flags: ecdsa | recovered,
    },
    ecdsaVerify: { input: { signature: encoded, ...key, message }, output: {}, flags: ecdsa | recovered },
    ecdsaRecover: { input: { signature: encoded, message }, output: { publicKey: encoded }, flags: ecdsa | encodings },
  } as const satisfies Operations;
}

/** secp256k1's. With `prepared`, `expanded` is the signer's public key, uncompressed. */
export function schnorrOperations(size: number) {
  const common = weierstrassOperations(size);
  const { secretKey, message } = common.ecdsaSign.input;
  const signature = ['public', 2 * size] as const;
  return {
    ...common,
    weierstrassTweak: { input: { left: secretKey, scalar: secretKey }, output: { secretKey }, flags: FLAG.subtract },
    schnorrSign: {
      input: { secretKey, expanded: ['secret', 1 + 2 * size], prepared: ['flag', 1], auxRand: ['secret', 32], message },
      output: { signature },
    },
    schnorrVerify: { input: { signature, ...common.weierstrassDecode.input, message }, output: {} },
  } as const satisfies Operations;
}

export type WeierstrassOperationName = keyof ReturnType<typeof schnorrOperations>;
