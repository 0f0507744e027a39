import { fromFirstMark } from '../encoding/characters.ts';
import { truncated } from '../refusals.ts';

/** The lines that are not blank, in turn, without the white space around them. */
export class Lines {
  readonly #text: string;
  #position = 0;
  /** Where the next line feed and the next carriage return are, once they have been looked for. */
  #feed = -1;
  #return = -1;
  /** That of the line that `next` last gave, from 1. */
  number = 0;

  constructor(text: string) {
    this.#text = text;
  }

  #find(character: string, from: number): number {
    const position = this.#text.indexOf(character, from);
    return position < 0 ? this.#text.length : position;
  }

  next(): string | undefined {
    while (this.#position < this.#text.length) {
      const start = this.#position;
      if (this.#feed < start) this.#feed = this.#find('\n', start);
      if (this.#return < start) this.#return = this.#find('\r', start);
      const end = Math.min(this.#feed, this.#return);
      this.#position = this.#feed === end + 1 ? end + 2 : end + 1;
      this.number++;
      const line = end > start && fromFirstMark(this.#text.slice(start, end)).trimEnd();
      if (line) return line;
    }
    return undefined;
  }

  /** Gives the next line of an entry that is not yet complete. `what` names that entry in the error. */
  nextOf(what: string): string {
    const line = this.next();
    if (line === undefined) throw truncated(what);
    return line;
  }
}
