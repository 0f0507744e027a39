/** Hashes a row's message apart from its operation, a piece at a time, in turns with the calling thread's other work. */
import { STATE_BYTES } from '../../native/abi/operations/hash.ts';
import { changed } from '../errors.ts';
import { inHashingTurn } from './executor.ts';
import type { FamilyModule, OperationName } from './module.ts';
import type { Layout, RequestOptions, Row } from './records.ts';

export interface DigestPlan {
  /** Gives the hash after the scheme's prefix, if it has one. */
  readonly begin?: OperationName;
  readonly hash: number;
  /** Of the digest. */
  readonly length: number;
  /** For the operation, with the digest in place of the message. */
  readonly options: RequestOptions;
}

/** It fits in a request. */
const PIECE_BYTES = 64 * 1024;
export const DIGEST_START = STATE_BYTES + 8;

/** Gives the state after `piece`, with the digest so far behind it, and wipes the one before. A new state is zeros. */
export function hashUpdate(
  module: FamilyModule,
  options: RequestOptions,
  state: Uint8Array,
  piece?: Uint8Array,
): Uint8Array {
  const fields = [state.subarray(0, STATE_BYTES), state.subarray(STATE_BYTES, DIGEST_START), piece];
  const next = module.one('hashUpdate', fields, options) as Uint8Array;
  state.fill(0);
  return next;
}

/** The row, which has the right lengths, with the digest of `chunks` as its message. Once `isOver`, any row will do. */
export async function digestRow(
  module: FamilyModule,
  { messageField, fields }: Layout,
  options: RequestOptions,
  { begin, hash, length }: DigestPlan,
  row: Row,
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  isOver: () => boolean,
): Promise<Row> {
  const withMessage = (message?: Uint8Array): Row => fields.map((_, i) => (i === messageField ? message : row[i]));
  const hashing = { ...options, flags: 0, hash, outputBytes: undefined };
  let state: Uint8Array = new Uint8Array(DIGEST_START);

  try {
    if (begin)
      state = await inHashingTurn(
        () => module.one(begin, withMessage(), { ...options, outputBytes: undefined }) as typeof state,
      );
    for await (const chunk of chunks) {
      // An empty chunk takes a turn too, or a source of them would hold the thread.
      for (let start = 0, end = chunk.length; start < (end || 1) && !isOver(); start += PIECE_BYTES) {
        await inHashingTurn(() => {
          if (chunk.length !== end) throw changed('source');
          state = hashUpdate(module, hashing, state, chunk.subarray(start, start + PIECE_BYTES));
        });
      }
    }
    state = await inHashingTurn(() => hashUpdate(module, hashing, state));
    return withMessage(state.slice(DIGEST_START, DIGEST_START + length));
  } finally {
    state.fill(0);
  }
}
