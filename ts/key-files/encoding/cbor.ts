/** As much CBOR (RFC 8949) as a passkey needs. Only heads and labels steer the reading, never a value's bytes. */
import { MOST_LEVELS, malformed, tooDeep } from '../refusals.ts';
import { stringOf } from './characters.ts';
import { Cursor } from './cursor.ts';

export const MAJOR = { unsigned: 0, negative: 1, bytes: 2, text: 3, array: 4, map: 5, tag: 6, simple: 7 } as const;

const [FALSE, TRUE, BREAK] = [0xf4, 0xf5, 0xff];
/** In a first byte's low five bits: that 1, 2, 4 or 8 bytes follow, or that a break ends the item. */
const [ONE_BYTE, EIGHT_BYTES, INDEFINITE] = [24, 27, 31];

/** Any other kind of item is passed over, and is `null`. */
export type Value = number | string | boolean | Uint8Array | null;

export class CborReader extends Cursor {
  /** Reads a head, and gives its number. An indefinite length is infinite. */
  #head(): number {
    const first = this.number(1);
    const [major, low] = [first >> 5, first & 31];
    if (low < ONE_BYTE) return low;
    if (low === INDEFINITE && major >= MAJOR.bytes && major <= MAJOR.map) return Infinity;
    if (low > EIGHT_BYTES) throw malformed('a head is not CBOR');
    return this.number(1 << (low - ONE_BYTE));
  }

  /** Tells whether an item of `count` parts has another after `done` of them. */
  #hasMore(done: number, count: number): boolean {
    if (count !== Infinity || this.bytes[this.position] !== BREAK) return done < count;
    this.position++;
    return false;
  }

  /** Checks the next item and all within it. */
  skip(level: number): void {
    const major = this.bytes[this.position] >> 5;
    const number = this.#head();
    if (major < MAJOR.bytes || major === MAJOR.simple) return;
    if (major < MAJOR.array && number !== Infinity) {
      this.take(number);
      return;
    }
    if (level > MOST_LEVELS) throw tooDeep();
    const count = major === MAJOR.tag ? 1 : major === MAJOR.map ? 2 * number : number;
    for (let done = 0; this.#hasMore(done, count); done++) this.skip(level + 1);
  }

  #integer(): number {
    return this.bytes[this.position] >> 5 === MAJOR.unsigned ? this.#head() : -1 - this.#head();
  }

  /** Reads the next item of the outermost map. Bytes are a view, and are given only if they are `wanted`. */
  #value(wanted: boolean): Value {
    const first = this.bytes[this.position];
    if (first >> 5 <= MAJOR.negative) return this.#integer();
    if (wanted && first >> 5 === MAJOR.bytes && (first & 31) !== INDEFINITE) return this.take(this.#head());
    this.skip(2);
    return first === TRUE || first === FALSE ? first === TRUE : null;
  }

  #label(): Value {
    const first = this.bytes[this.position];
    if (first >> 5 !== MAJOR.text || (first & 31) >= ONE_BYTE) return this.#value(false);
    return stringOf(this.take(this.#head()));
  }

  /** Reads the outermost map, and keeps the members that have one of `labels`. */
  map(labels: readonly Value[]): Map<Value, Value> {
    const members = new Map<Value, Value>();
    for (let done = 0, count = this.#head(); this.#hasMore(done, count); done++) {
      const label = this.#label();
      const wanted = labels.includes(label);
      const value = this.#value(wanted);
      if (wanted && members.has(label)) throw malformed(`its CBOR has the label ${label} twice`);
      if (wanted) members.set(label, value);
    }
    return members;
  }
}

/** Writes a head in its shortest form, for a number below 256. */
export const head = (major: number, number: number): Uint8Array =>
  number < ONE_BYTE ? Uint8Array.of((major << 5) | number) : Uint8Array.of((major << 5) | ONE_BYTE, number);

export const integer = (value: number): Uint8Array =>
  value < 0 ? head(MAJOR.negative, -1 - value) : head(MAJOR.unsigned, value);
