/** Hashes a row's message apart from its operation, a piece at a time, in turns with the calling thread's other work. */
import { STATE_BYTES } from '../../native/abi/operations/hash.ts';
import { changed } from '../errors.ts';
import type { FamilyModule, OperationName } from './module.ts';
import { type Layout, type RequestOptions, type Row, withKey } from './records.ts';
import { inHashingTurn, isTurnOver } from './turns.ts';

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

/**
 * All messages together may hash this many more bytes before one must queue for a step of its own. So short chunks do
 * not each wait, and a clock that stands still cannot keep a turn going.
 */
let allowance = 0;
/** A shorter chunk counts as this long, or a source of empty ones would hold the thread. */
const LEAST_COST_BYTES = 512;

/** The hash of one row's message so far. Its owner must `wipe` it, however the call ends. */
export class Digest {
  #state: Uint8Array = new Uint8Array(DIGEST_START);
  readonly #absorb: (piece?: Uint8Array) => void;
  readonly #isOver: () => boolean;
  /** Gives the row, with the digest as its message. */
  readonly finish: () => Row;

  /** The row has the right lengths. Once `isOver`, nothing more is hashed. */
  constructor(
    module: FamilyModule,
    { messageField, fields }: Layout,
    options: RequestOptions,
    { begin, hash, length }: DigestPlan,
    row: Row,
    isOver: () => boolean,
  ) {
    const withMessage = (message?: Uint8Array) => fields.map((_, i) => (i === messageField ? message : row[i]));
    const hashing = { ...options, flags: 0, hash, outputBytes: undefined };
    if (begin) this.#state = module.one(begin, withMessage(), { ...options, outputBytes: undefined }) as Uint8Array;
    this.#isOver = isOver;
    this.#absorb = (piece) => {
      this.#state = hashUpdate(module, hashing, this.#state, piece);
    };
    this.finish = () => {
      this.#absorb();
      return withKey(withMessage(this.#state.slice(DIGEST_START, DIGEST_START + length)), row.key);
    };
  }

  async update(chunk: Uint8Array): Promise<void> {
    for (let start = 0, end = chunk.length; start < (end || 1) && !this.#isOver(); start += PIECE_BYTES) {
      const cost = Math.max(LEAST_COST_BYTES, Math.min(PIECE_BYTES, end - start));
      const hashPiece = (available: number): void => {
        if (this.#isOver()) return;
        if (chunk.length !== end) throw changed('source');
        allowance = available - cost;
        this.#absorb(chunk.subarray(start, start + PIECE_BYTES));
      };
      if (cost <= allowance && !isTurnOver()) hashPiece(allowance);
      else await inHashingTurn(() => hashPiece(PIECE_BYTES));
    }
  }

  wipe(): void {
    this.#state.fill(0);
  }
}
