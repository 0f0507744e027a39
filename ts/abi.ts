/**
 * The byte-level contract between this layer and the kernels, the same for the addon and for wasm. The generator
 * prints the C side from it, and the constant-time and fuzz checks walk it.
 *
 * One buffer has three areas. The request is a header, `count` input records, the context, a key's table and then
 * messages.
 * The response is a word of engine bits and `count` output records, each led by its status. A message that does
 * not fit the request is pulled through the window instead, a block at a time.
 */

export const MOST_ITEMS = 256;
export const REQUEST_BYTES = 96 * 1024;
export const RESPONSE_BYTES = 68 * 1024;
export const WINDOW_BYTES = 32 * 1024;

/**
 * The header's 32-bit little-endian words. `length` counts the whole request. `curve` is a place in the family's list. A
 * `method` other than 0 picks one that is kept for comparison, in a build that has those.
 */
export const HEADER = {
  operation: 0,
  count: 1,
  flags: 2,
  length: 3,
  contextLength: 4,
  curve: 5,
  method: 6,
  tableLength: 7,
} as const;
export const HEADER_BYTES = 32;
export const RESPONSE_HEADER_BYTES = 8;

/** A message field is an offset in the request and a length, 32 bits each. This offset means: pull it. */
export const STREAMED = 0xffffffff;

/** In the table of a key that is prepared with `precompute`. */
export const KEY_TABLE_POINTS = 256;

export const FLAG = { prehash: 1, context: 2, zip215: 4, subtract: 8, basePoint: 16, affine: 32 } as const;
export const STATUS = {
  ok: 0,
  badPublicKey: 1,
  badScalar: 2,
  badSignature: 3,
  messageChanged: 4,
  badSecretKey: 5,
  retry: 6,
} as const;
/** Of a whole call. */
export const OUTCOME = { done: 0, malformed: 1, messageFailed: 2 } as const;

/** `flag` is one public byte. */
export type FieldKind = 'public' | 'secret' | 'flag' | 'message';
export type Fields = Readonly<Record<string, readonly [kind: FieldKind, bytes: number]>>;

export interface Operation {
  readonly input: Fields;
  readonly output: Fields;
  /** The flags that it reads. */
  readonly flags?: number;
  /** One output for all the inputs, not one for each. */
  readonly folds?: true;
  /** An input may be shorter than its field, whose rest is then zero. */
  readonly padded?: true;
}

/** By name. Their order gives their codes. */
export type Operations = Readonly<Record<string, Operation>>;

/** How a family differs from Curve25519's. */
export interface PairVariant {
  /** Bytes in an Edwards key or scalar, and in half a signature: one more than a coordinate's if the sign needs it. */
  readonly encodedSize?: number;
  readonly hasMontgomery?: boolean;
  /** Whether Edwards keys do ECDH in their Montgomery form, and can be converted to it. */
  readonly derivesByLadder?: boolean;
}

/** The operations of a family whose coordinates, Montgomery keys and Montgomery scalars take `size` bytes. */
export function operationsOf(
  size: number,
  { encodedSize = size, hasMontgomery = true, derivesByLadder = true }: PairVariant = {},
) {
  const secret = ['secret', size] as const;
  const bytes = ['public', size] as const;
  const seed = ['secret', encodedSize] as const;
  const encoded = ['public', encodedSize] as const;
  const signature = ['public', 2 * encodedSize] as const;
  const pair = ['public', 2 * size] as const;
  const secretPair = ['secret', 2 * size] as const;
  /** (X, Y, Z, T), or an affine pair and zeros. Additions are sent one at a time: `MOST_ITEMS` may not fit. */
  const sum = ['secret', 4 * size] as const;
  const flag = ['flag', 1] as const;
  const message = ['message', 8] as const;
  /** What signing derives from a secret key: a scalar, a nonce prefix and an Edwards public key. */
  const expanded = ['secret', 3 * encodedSize] as const;
  /** With `prepared`, only `expanded` is read; without, only `secretKey`. */
  const signingKey = { secretKey: secret, expanded, prepared: flag };
  /** With `prepared`, `x` is the decoded key's other coordinate. */
  const edwardsKey = { publicKey: encoded, x: bytes, prepared: flag };
  const variants = FLAG.prehash | FLAG.context;

  /** Of the first item. */
  const keyTable = {
    output: { table: ['public', 2 * size + (KEY_TABLE_POINTS + 1) * 24 * Math.ceil(size / 8)] },
    folds: true,
  } as const;

  const conversions = {
    edwardsToMontgomery: { input: edwardsKey, output: { u: bytes } },
    edwardsToMontgomerySecret: { input: { secretKey: seed }, output: { secretKey: secret } },
  } as const satisfies Operations;

  const montgomery = {
    montgomeryPublicKey: { input: { secretKey: secret }, output: { publicKey: bytes } },
    montgomeryPrepareSecret: { input: { secretKey: secret }, output: { expanded, publicKey: bytes } },
    montgomeryPreparePublic: { input: { publicKey: bytes }, output: {} },
    montgomeryDerive: { input: { secretKey: secret, publicKey: bytes }, output: { shared: secret } },
    montgomerySign: { input: { ...signingKey, random: ['secret', 64], message }, output: { signature } },
    montgomeryVerify: { input: { signature, publicKey: bytes, message }, output: {} },
    montgomeryKeyTable: { input: { publicKey: bytes }, ...keyTable },
    montgomeryCheckPoint: { input: { point: bytes }, output: {} },
    montgomeryMultiply: { input: { scalar: secret, point: secret }, output: { point: secret }, flags: FLAG.basePoint },
  } as const satisfies Operations;

  return {
    edwardsPublicKey: { input: { secretKey: seed }, output: { publicKey: encoded } },
    edwardsPrepareSecret: { input: { secretKey: seed }, output: { expanded, publicKey: encoded } },
    edwardsPreparePublic: { input: { publicKey: encoded }, output: { x: bytes } },
    edwardsDerive: { input: { secretKey: seed, ...edwardsKey }, output: { shared: derivesByLadder ? secret : seed } },
    edwardsSign: { input: { ...signingKey, secretKey: seed, message }, output: { signature }, flags: variants },
    edwardsVerify: { input: { signature, ...edwardsKey, message }, output: {}, flags: variants | FLAG.zip215 },
    edwardsKeyTable: { input: edwardsKey, ...keyTable },
    ...(derivesByLadder && conversions),
    edwardsDecode: { input: { encoded }, output: { point: pair } },
    edwardsCheckPoint: { input: { point: pair }, output: {} },
    edwardsAdd: {
      input: { left: sum, right: sum },
      output: { point: sum },
      flags: FLAG.subtract | FLAG.affine,
      padded: true,
    },
    edwardsMultiply: {
      input: { scalar: seed, point: secretPair },
      output: { point: secretPair },
      flags: FLAG.basePoint,
    },
    edwardsSumVartime: { input: { scalar: encoded, point: pair }, output: { point: pair }, folds: true },
    ...(hasMontgomery && montgomery),
  } as const satisfies Operations;
}

export type OperationName = keyof ReturnType<typeof operationsOf>;

export const bytesOf = (fields: Fields): number => Object.values(fields).reduce((sum, [, bytes]) => sum + bytes, 0);

export const hasSecret = (fields: Fields): boolean => Object.values(fields).some(([kind]) => kind === 'secret');
