/** Hashes a row's message apart from its operation, a piece at a time, in turns with the calling thread's other work. */
import { STATE_BYTES } from '../../native/abi/operations/hash.ts';
import { changed } from '../errors.ts';
import type { FamilyModule, OperationName } from './module.ts';
import { type Layout, type Request, type RequestOptions, type Row, withKey } from './records.ts';
import { inHashingTurn } from './turns.ts';

export interface DigestPlan {
  /** Gives the hash after the scheme's prefix, if it has one. */
  readonly begin?: OperationName;
  readonly hash: number;
  /** The digest has this many bytes. */
  readonly length: number;
  /** The operation runs with these, once the digest is in place of the message. */
  readonly options: RequestOptions;
}

/** A piece of this size fits in a request. */
export const PIECE_BYTES = 64 * 1024;
const DIGEST_START = STATE_BYTES + 8;

/** Gives the options with which `hashUpdate` gives only the digest, which has that length. */
export const forDigest = (options: RequestOptions, length: number): RequestOptions => ({
  ...options,
  outputStart: DIGEST_START,
  outputBytes: length,
});

/** Gives the state after `piece`, with the digest so far behind it, and wipes the one before. A new hash has none. */
export function hashUpdate(
  module: FamilyModule,
  options: RequestOptions,
  state?: Uint8Array,
  piece?: Uint8Array,
): Uint8Array {
  const fields = [state?.subarray(0, STATE_BYTES), state?.subarray(STATE_BYTES, DIGEST_START), piece];
  const next = module.one('hashUpdate', fields, options) as Uint8Array;
  state?.fill(0);
  return next;
}

/** A hash that is under way. Its owner must `wipe` it, however the call ends. */
export interface Hashing {
  /** Takes at most `PIECE_BYTES`, and keeps no hold on them. */
  add(piece: Uint8Array): void;
  /** Gives the digest, once. */
  finish(): Uint8Array;
  wipe(): void;
}

/** Gives the row with another message, and without its prepared key. */
const withMessage = ({ messageField, fields }: Layout, row: Row, message?: Uint8Array): Row[number][] =>
  fields.map((_, i) => (i === messageField ? message : row[i]));

/** Finishes the hash, and gives the row with the digest in place of its message. */
export const withDigest = (layout: Layout, row: Row, hashing: Hashing): Row =>
  withKey(withMessage(layout, row, hashing.finish()), row.key);

/** Begins to hash the message of a request's one row, in its family's module. The row has the right lengths. */
export function inKernel(module: FamilyModule, { layout, rows: [row], options }: Request, plan: DigestPlan): Hashing {
  const { begin, hash, length } = plan;
  const hashing = { ...options, flags: 0, hash, outputBytes: undefined };
  let state =
    begin && (module.one(begin, withMessage(layout, row), { ...options, outputBytes: undefined }) as Uint8Array);
  return {
    add(piece) {
      state = hashUpdate(module, hashing, state, piece);
    },
    finish: () => hashUpdate(module, forDigest(hashing, length), state),
    wipe: () => state?.fill(0),
  };
}

/** Adds each piece of a plain array in a step of its own. Once `isOver`, nothing more is hashed. */
export async function addInTurns(add: Hashing['add'], bytes: Uint8Array, isOver: () => boolean): Promise<void> {
  for (let start = 0, end = bytes.length; start < (end || 1) && !isOver(); start += PIECE_BYTES)
    await inHashingTurn(() => {
      if (isOver()) return;
      if (bytes.length !== end) throw changed('source');
      add(bytes.subarray(start, start + PIECE_BYTES));
    });
}
