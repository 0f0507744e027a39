/** Private copies of rows, for a call that returns before it has used them. */
import { type Copies, checkAttached, lengthOf, noMemoryFor } from '../bytes.ts';
import { changed } from '../errors.ts';
import { type Layout, type Row, type RowKey, withKey } from './records.ts';

/** A part longer than this gets a copy of its own, which the items that have it in common share. */
const LONG_BYTES = 1024;

/** Snapshots take their bytes from one slab until it is full, since a buffer for each would cost more than a signature. */
const SLAB_BYTES = 32 * 1024;
let slab: Uint8Array | undefined;
let used = 0;

/** One array holds all the short parts, so that a long batch leaves the garbage collector few objects to visit. */
export class Snapshot {
  readonly #width: number;
  readonly #bytes: Uint8Array;
  /** For each field of each row: its length in `#bytes`, its own copy if it is long, or nothing. */
  readonly #parts: (number | Uint8Array | undefined)[];
  readonly #keys: (RowKey | undefined)[] | undefined;
  readonly #start: number;
  readonly #end: number;
  #part = 0;
  #position: number;

  /** `longCopies` is shared by a call's snapshots. Its owner wipes it. */
  constructor({ fields }: Layout, rows: readonly Row[], longCopies: Copies) {
    const width = fields.length;
    const parts = new Array<number | Uint8Array | undefined>(rows.length * width);
    let total = 0;
    for (let item = 0; item < rows.length; item++) {
      for (let i = 0; i < width; i++) {
        const part = rows[item][i];
        if (!part) continue;
        const length = lengthOf(part);
        if (length === 0) checkAttached(fields[i].name, part);
        if (length <= LONG_BYTES) total += length;
        parts[item * width + i] = length <= LONG_BYTES ? length : longCopies.of(fields[i].name, part);
      }
    }
    this.#width = width;
    this.#parts = parts;
    this.#keys = rows.some((row) => row.key) ? rows.map((row) => row.key) : undefined;
    if (!slab || used + total > slab.length) {
      try {
        slab = new Uint8Array(Math.max(total, SLAB_BYTES));
      } catch (cause) {
        throw noMemoryFor('the items', cause);
      }
      used = 0;
    }
    this.#bytes = slab;
    this.#start = this.#position = used;
    this.#end = used += total;
    for (let item = 0, position = this.#start; item < rows.length; item++) {
      for (let i = 0; i < width; i++) {
        const length = parts[item * width + i];
        if (typeof length !== 'number') continue;
        const part = rows[item][i] as Uint8Array;
        try {
          this.#bytes.set(part, position);
          // Another thread can grow a shared buffer, and the copy would then have run past its place.
          if (lengthOf(part) !== length) throw new RangeError();
        } catch {
          // No later snapshot has begun, so this also clears any overrun.
          slab.fill(0, this.#start);
          throw changed(fields[i].name);
        }
        position += length;
      }
    }
  }

  /** Gives the next row. */
  take(): Row {
    const key = this.#keys?.[this.#part / this.#width];
    const row = new Array<Uint8Array | undefined>(this.#width);
    for (let i = 0; i < row.length; i++) {
      const part = this.#parts[this.#part++];
      if (typeof part === 'number') this.#position += part;
      row[i] = typeof part === 'number' ? this.#bytes.subarray(this.#position - part, this.#position) : part;
    }
    return withKey(row, key);
  }

  wipe(): void {
    this.#bytes.fill(0, this.#start, this.#end);
  }
}
