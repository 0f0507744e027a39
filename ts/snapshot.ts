/** Private copies of rows, for a call that returns before it has used them. */
import { checkAttached, copyOf, lengthOf, noMemoryFor } from './bytes.ts';
import { changed } from './errors.ts';
import type { Layout, Row } from './records.ts';

/** A part longer than this gets a copy of its own, which the items that have it in common share. */
const LONG_BYTES = 1024;

/** One array holds all the short parts, so that a long batch leaves the garbage collector few objects to visit. */
export class Snapshot {
  readonly #width: number;
  readonly #bytes: Uint8Array;
  /** For each field of each row: its length in `#bytes`, its own copy if it is long, or nothing. */
  readonly #parts: (number | Uint8Array | undefined)[];
  #part = 0;
  #position = 0;

  /** `longCopies` is by original, and is shared by a call's snapshots. Its owner wipes it. */
  constructor({ fields }: Layout, rows: readonly Row[], longCopies: Map<Uint8Array, Uint8Array>) {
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
        else if (!longCopies.has(part)) longCopies.set(part, copyOf(fields[i].name, part));
        parts[item * width + i] = length <= LONG_BYTES ? length : longCopies.get(part);
      }
    }
    this.#width = width;
    this.#parts = parts;
    try {
      // With a buffer of its own, which the garbage collector never moves.
      this.#bytes = new Uint8Array(new ArrayBuffer(total));
    } catch (cause) {
      throw noMemoryFor('the items', cause);
    }
    for (let item = 0, position = 0; item < rows.length; item++) {
      for (let i = 0; i < width; i++) {
        const length = parts[item * width + i];
        if (typeof length !== 'number') continue;
        const part = rows[item][i] as Uint8Array;
        try {
          this.#bytes.set(part, position);
          // Another thread can grow a shared buffer, and the copy would then have run past its place.
          if (lengthOf(part) !== length) throw new RangeError();
        } catch {
          this.wipe();
          throw changed(fields[i].name);
        }
        position += length;
      }
    }
  }

  /** The next `count` rows. */
  take(count: number): Row[] {
    const next = (): Uint8Array | undefined => {
      const part = this.#parts[this.#part++];
      if (typeof part !== 'number') return part;
      this.#position += part;
      return this.#bytes.subarray(this.#position - part, this.#position);
    };
    const rows: Row[] = [];
    while (rows.length < count) {
      const row: (Uint8Array | undefined)[] = [];
      while (row.length < this.#width) row.push(next());
      rows.push(row);
    }
    return rows;
  }

  wipe(): void {
    this.#bytes.fill(0);
  }
}
