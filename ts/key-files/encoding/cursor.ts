/** A position in some bytes, which never passes their end. The readers of CBOR and of SSH's strings build on it. */
import { truncated } from '../refusals.ts';

export class Cursor {
  protected position = 0;

  /** `what` names the bytes in an error. */
  constructor(
    protected readonly bytes: Uint8Array,
    readonly what: string,
  ) {}

  get isDone(): boolean {
    return this.position === this.bytes.length;
  }

  /** Gives a view of the next bytes. */
  take(length: number): Uint8Array {
    if (length > this.bytes.length - this.position) throw truncated(this.what);
    this.position += length;
    return this.bytes.subarray(this.position - length, this.position);
  }

  /** Reads a big-endian number. */
  number(length: number): number {
    return this.take(length).reduce((value, byte) => 256 * value + byte, 0);
  }
}
