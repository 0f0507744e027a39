/**
 * The bytes that pass between TypeScript and the kernels, the same for the addon and for wasm. The generator prints
 * the C side from this folder, and the constant-time and fuzz checks walk it.
 *
 * One buffer has three areas. The request is a header, `count` input records, the context, messages and last any
 * handles. The response is a word of engine bits and `count` output records, each led by its status. A message that
 * does not fit the request is pulled through the window instead, a block at a time.
 */

/** The longer tables here are enums, since a bundler puts their numbers in place of their names. This lists any table. */
export const membersOf = (table: object): [name: string, value: number][] =>
  Object.entries(table).filter(([, value]) => typeof value === 'number');

export const MOST_ITEMS = 256;
export const REQUEST_BYTES = 96 * 1024;
/** The most additional data that RFC 6979 takes here, which is as much as a P-521 key has. */
export const MOST_ENTROPY_BYTES = 66;
export const RESPONSE_BYTES = 68 * 1024;
export const WINDOW_BYTES = 32 * 1024;

/**
 * The header's 32-bit little-endian words. `length` counts the whole request, and `curve` is a place in the family's
 * list. `hash` is one of `HASH`, or 0. Nothing reads `spare`.
 */
export enum HEADER {
  operation = 0,
  count = 1,
  flags = 2,
  length = 3,
  contextLength = 4,
  curve = 5,
  spare = 6,
  tableLength = 7,
  hash = 8,
}
export const HEADER_BYTES = 36;
export const RESPONSE_HEADER_BYTES = 8;

/** A message field is an offset in the request and a length, 32 bits each. This offset means: pull it. */
export const STREAMED = 0xffffffff;

/**
 * A request has a handle for every item or for none, in its last `tableLength` bytes. A handle names the table of the
 * item's public key by three words: a slot, a serial number, and the table's bytes, which are 0 if it has none. If the
 * host does not have that serial number in the slot, it puts a blank table there, and the kernel fills it. The kernel
 * reads a table only for the key that it was filled from, so no handle can change an answer.
 */
export const HANDLE_BYTES = 12;
export const MOST_TABLES = 64 * 1024;
export const MOST_TABLE_BYTES = 2 * 1024 * 1024;

/** In a key's small table. */
export const KEY_TABLE_POINTS = 256;

/** A table with more bytes than this is a wide one. */
export const smallTableBytes = ({ size, coordinates }: Pick<FamilyShape, 'size' | 'coordinates'>): number =>
  (KEY_TABLE_POINTS + 1) * (coordinates - 1) * 8 * Math.ceil(size / 8);

/** What a message is expanded to, at most: two elements of P-521's field. */
export const MOST_UNIFORM_BYTES = 196;

/** Among a response's engine bits: the CPU's SHA instructions ran; a sum by buckets gave the answer. */
export const SHA_INSTRUCTIONS_BIT = 0x4000_0000;
export const BUCKETS_BIT = 0x2000_0000;
/** A multiplication of the base point added its terms in affine pairs. */
export const AFFINE_PAIRS_BIT = 0x1000_0000;
/** SHA-384 or SHA-512 ran with AVX2. */
export const VECTOR_SHA_BIT = 0x0800_0000;
/** The first item that had a table had a small one, or a wide one. */
export const SMALL_TABLE_BIT = 0x0400_0000;
export const WIDE_TABLE_BIT = 0x0200_0000;

export enum FLAG {
  prehash = 1,
  context = 2,
  zip215 = 4,
  subtract = 8,
  basePoint = 16,
  affine = 32,
  compressed = 64,
  uncompressed = 128,
  /** Also where the cofactor is 1, which a custom curve has yet to prove. */
  checkOrder = 256,
  lowS = 512,
  recovered = 1024,
  /** The message has been hashed already: with `prehash` alone, and otherwise, to verify, after the scheme's prefix. */
  digest = 2048,
  /** Where signatures would be tested as one sum and then one by one: `retry` if the sum fails; or leave it out. */
  together = 4096,
  apart = 8192,
  /** A map to a curve takes one field element and not two, and an addition takes one point. */
  single = 16384,
  /** A map gives the Montgomery partner's u. */
  montgomery = 32768,
  /** Twice the multiple: decaf448's generator is twice the curve's. */
  doubled = 65536,
  /** Ed25519's equation must hold without the cofactor, and R may not have small order. */
  cofactorless = 262144,
  /** The caller wants to know only whether the item is refused. */
  statusOnly = 524288,
}

/** The guard refuses a request that has any other bit among its flags. */
export const KNOWN_FLAGS = /* @__PURE__ */ (() => membersOf(FLAG).reduce((all, [, flag]) => all | flag, 0))();

export const HASH = { sha1: 1, sha224: 2, sha256: 3, sha384: 4, sha512: 5, shake256: 6, sm3: 7 } as const;

/** A status has one bit for each reason to refuse an item. The caller reports the lowest that is set. */
export enum STATUS {
  ok = 0,
  badSecretKey = 1,
  badScalar = 2,
  badPublicKey = 4,
  badSignature = 8,
  messageChanged = 16,
  retry = 32,
}

/** Of a whole call. */
export const OUTCOME = { done: 0, malformed: 1, messageFailed: 2 } as const;

/** A `flag` is one public byte. The length of a `secretMessage` is public, and an operation reads it only once. */
export type FieldKind = 'public' | 'secret' | 'flag' | 'message' | 'secretMessage';
export type Field = readonly [kind: FieldKind, bytes: number];
export type Fields = Readonly<Record<string, Field>>;

export const open = (bytes: number): Field => ['public', bytes];
export const secret = (bytes: number): Field => ['secret', bytes];
export const BYTE: Field = ['flag', 1];
export const MESSAGE_FIELD_BYTES = 8;
export const MESSAGE: Field = ['message', MESSAGE_FIELD_BYTES];
export const SECRET_MESSAGE: Field = ['secretMessage', MESSAGE_FIELD_BYTES];

export interface Operation {
  readonly input: Fields;
  readonly output: Fields;
  /** The flags that it reads. */
  readonly flags?: number;
  /** The header must name one of these. */
  readonly hashes?: readonly (keyof typeof HASH)[];
  /** The bits of its status that may depend on a secret. The taint check allows no others. */
  readonly declassifies?: number;
  /** One output for all the inputs, not one for each. */
  readonly folds?: true;
  /** An input may be shorter than its field, whose rest is then zero. The caller checks its length. */
  readonly padded?: true;
  /** Its items may have tables, as this form's `KeyTable` operation makes them from the fields from `publicKey` on. */
  readonly tables?: 'weierstrass' | 'edwards' | 'montgomery';
}

/** By name. Their order gives their codes. */
export type Operations = Readonly<Record<string, Operation>>;

/** What the sizes of a family's records follow from. */
export interface FamilyShape {
  /** Bytes in a coordinate. */
  readonly size: number;
  /** Bytes in a scalar, and in an encoded Edwards point: one more than a coordinate's if the sign needs it. */
  readonly scalarSize: number;
  /** Of a projective point. */
  readonly coordinates: 3 | 4;
  readonly hashes: NonNullable<Operation['hashes']>;
}

export const bytesOf = (fields: Fields): number => Object.values(fields).reduce((sum, [, bytes]) => sum + bytes, 0);

export const isMessage = ([kind]: Field): boolean => kind === 'message' || kind === 'secretMessage';
export const isSecret = ([kind]: Field): boolean => kind === 'secret' || kind === 'secretMessage';
export const hasSecret = (fields: Fields): boolean => Object.values(fields).some(isSecret);

/** Such an operation is wiped after, and joins every check of constant time. */
export const handlesSecrets = ({ input, output }: Operation): boolean => hasSecret(input) || hasSecret(output);
