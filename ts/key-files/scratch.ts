/** One call's copies of a file's bytes. The garbage collector never moves them, and they are wiped together. */

/** A buffer costs far more than a view of one, and a file may have thousands of keys. */
const SLAB_BYTES = 16 * 1024;

/** A wiped slab, which the next call takes. A getter may start a call within a call, and that one makes its own. */
let spare: ArrayBuffer | undefined;

export class Scratch {
  /** The slabs that are full. */
  readonly #slabs: Uint8Array[] = [];
  #buffer = spare ?? new ArrayBuffer(SLAB_BYTES);
  #used = 0;

  constructor() {
    spare = undefined;
  }

  /** Gives that many zeros. */
  allocate(length: number): Uint8Array {
    if (this.#used + length > this.#buffer.byteLength) {
      this.#slabs.push(new Uint8Array(this.#buffer));
      this.#buffer = new ArrayBuffer(Math.max(length, SLAB_BYTES));
      this.#used = 0;
    }
    this.#used += length;
    return new Uint8Array(this.#buffer, this.#used - length, length);
  }

  /** Nothing may be allocated, or read, after this. */
  wipe(): void {
    for (const slab of this.#slabs) slab.fill(0);
    new Uint8Array(this.#buffer, 0, this.#used).fill(0);
    if (this.#buffer.byteLength === SLAB_BYTES) spare = this.#buffer;
  }
}
