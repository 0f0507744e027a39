/** Private copies of rows, for a call that returns before it has used them. */

import { checkAttached, copyOf, lengthOf, noMemoryFor } from './bytes.ts';
import { changed } from './errors.ts';
import type { Layout, Row } from './records.ts';

/** A part longer than this gets a copy of its own, which the items that have it in common share. */
const LONG_BYTES = 1024;

/** One array holds all the short parts, so that a long batch leaves the garbage collector few objects to visit. */
export class Snapshot {
  readonly #width: number;
  #bytes = new Uint8Array();
  /** For each field of each row: its length in `#bytes`, its own copy if it is long, or nothing. */
  readonly #parts: (number | Uint8Array | undefined)[] = [];
  #part = 0;
  #position = 0;

  /** `longCopies` is by original, and is shared by a call's snapshots. Its owner wipes it. */
  constructor({ fields }: Layout, rows: readonly Row[], longCopies: Map<Uint8Array, Uint8Array>) {
    this.#width = fields.length;
    try {
      this.#copy(fields, rows, longCopies);
    } catch (error) {
      this.wipe();
      throw error;
    }
  }

  #copy(fields: Layout['fields'], rows: readonly Row[], longCopies: Map<Uint8Array, Uint8Array>): void {
    let total = 0;

    for (const row of rows) {
      for (let i = 0; i < fields.length; i++) {
        const part = row[i];
        const length = part && lengthOf(part);
        if (part && length === 0) checkAttached(fields[i].name, part);
        const isLong = part && (length as number) > LONG_BYTES;
        if (isLong && !longCopies.has(part)) longCopies.set(part, copyOf(fields[i].name, part));
        this.#parts.push(isLong ? longCopies.get(part) : length);
        if (length && !isLong) total += length;
      }
    }
    try {
      // With a buffer of its own, which the garbage collector never moves.
      this.#bytes = new Uint8Array(new ArrayBuffer(total));
    } catch (cause) {
      throw noMemoryFor('the items', cause);
    }
    let position = 0;
    this.#parts.forEach((length, index) => {
      if (typeof length !== 'number') return;
      const i = index % fields.length;
      const part = rows[(index - i) / fields.length][i] as Uint8Array;
      try {
        this.#bytes.set(part, position);
        // Another thread can grow a shared buffer, and the copy would then have run past its place.
        if (lengthOf(part) !== length) throw new RangeError();
      } catch {
        throw changed(fields[i].name);
      }
      position += length;
    });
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
