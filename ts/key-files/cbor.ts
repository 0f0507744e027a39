/** As much CBOR (RFC 8949) as a COSE key needs. Only heads steer the reading, never a string's bytes. */
import { MOST_LEVELS, malformed, tooDeep, truncated } from './refusals.ts';

export const MAJOR = { unsigned: 0, negative: 1, bytes: 2, text: 3, array: 4, map: 5, tag: 6, simple: 7 } as const;

const [FALSE, TRUE, BREAK] = [0xf4, 0xf5, 0xff];
/** In a first byte's low five bits: that 1, 2, 4 or 8 bytes follow, or that a break ends the item. */
const [ONE_BYTE, EIGHT_BYTES, INDEFINITE] = [24, 27, 31];

/** Any other kind of item is passed over, and is `null`. */
export type Value = number | boolean | Uint8Array | null;

export class CborReader {
  readonly #bytes: Uint8Array;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isDone(): boolean {
    return this.#position === this.#bytes.length;
  }

  /** Gives the position before. */
  #advance(length: number): number {
    if (length > this.#bytes.length - this.#position) throw truncated('its CBOR');
    this.#position += length;
    return this.#position - length;
  }

  /** Reads a head, and gives its number. An indefinite length is infinite. */
  #head(): number {
    const first = this.#bytes[this.#advance(1)];
    const [major, low] = [first >> 5, first & 31];
    if (low < ONE_BYTE) return low;
    if (low === INDEFINITE && major >= MAJOR.bytes && major <= MAJOR.map) return Infinity;
    if (low > EIGHT_BYTES) throw malformed('a head is not CBOR');
    let value = 0;
    for (let i = this.#advance(1 << (low - ONE_BYTE)); i < this.#position; i++) value = 256 * value + this.#bytes[i];
    return value;
  }

  /** Whether an item of `count` parts has another after `done` of them. */
  #hasMore(done: number, count: number): boolean {
    if (count !== Infinity || this.#bytes[this.#position] !== BREAK) return done < count;
    this.#position++;
    return false;
  }

  /** Checks the next item and all within it. It allocates nothing. */
  skip(level: number): void {
    const major = this.#bytes[this.#position] >> 5;
    const number = this.#head();
    if (major < MAJOR.bytes || major === MAJOR.simple) return;
    if (major < MAJOR.array && number !== Infinity) {
      this.#advance(number);
      return;
    }
    if (level > MOST_LEVELS) throw tooDeep();
    const count = major === MAJOR.tag ? 1 : major === MAJOR.map ? 2 * number : number;
    for (let done = 0; this.#hasMore(done, count); done++) this.skip(level + 1);
  }

  #integer(): number {
    return this.#bytes[this.#position] >> 5 === MAJOR.unsigned ? this.#head() : -1 - this.#head();
  }

  /** The next item of the outermost map. Bytes are a view, and are given only if they are `wanted`. */
  #value(wanted: boolean): Value {
    const first = this.#bytes[this.#position];
    if (first >> 5 <= MAJOR.negative) return this.#integer();
    if (wanted && first >> 5 === MAJOR.bytes && (first & 31) !== INDEFINITE)
      return this.#bytes.subarray(this.#advance(this.#head()), this.#position);
    this.skip(2);
    return first === TRUE || first === FALSE ? first === TRUE : null;
  }

  /** Reads the outermost map, and keeps the members that have one of `labels`. */
  map(labels: readonly number[]): Map<number, Value> {
    const members = new Map<number, Value>();
    for (let done = 0, count = this.#head(); this.#hasMore(done, count); done++) {
      const label = this.#value(false) as number;
      const wanted = labels.includes(label);
      const value = this.#value(wanted);
      if (wanted && members.has(label)) throw malformed(`its CBOR has the label ${label} twice`);
      if (wanted) members.set(label, value);
    }
    return members;
  }
}

/** In its shortest form, for a number below 256. */
export const head = (major: number, number: number): Uint8Array =>
  number < ONE_BYTE ? Uint8Array.of((major << 5) | number) : Uint8Array.of((major << 5) | ONE_BYTE, number);

export const integer = (value: number): Uint8Array =>
  value < 0 ? head(MAJOR.negative, -1 - value) : head(MAJOR.unsigned, value);
