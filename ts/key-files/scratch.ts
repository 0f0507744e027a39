/** One call's copies of a file's bytes. The garbage collector never moves them, and they are wiped together. */

/** A buffer costs far more than a view of one, and a file may have thousands of keys. */
const SLAB_BYTES = 16 * 1024;

export class Scratch {
  readonly #slabs: Uint8Array[] = [];
  #buffer = new ArrayBuffer(0);
  #used = 0;

  /** That many zeros. */
  allocate(length: number): Uint8Array {
    if (this.#used + length > this.#buffer.byteLength) {
      this.#buffer = new ArrayBuffer(Math.max(length, SLAB_BYTES));
      this.#slabs.push(new Uint8Array(this.#buffer));
      this.#used = 0;
    }
    this.#used += length;
    return new Uint8Array(this.#buffer, this.#used - length, length);
  }

  wipe(): void {
    for (const slab of this.#slabs) slab.fill(0);
  }
}
