import { fromFirstMark } from '../encoding/characters.ts';
import { truncated } from '../refusals.ts';

/** Gives the lines that are not blank, in turn, without the white space around them. */
export class Lines {
  readonly #lines: string[];
  /** This counts from 1, and is the number of the line that `next` last gave. */
  number = 0;

  constructor(text: string) {
    // A pattern would leave the text, which may hold a secret, in `RegExp.input`.
    this.#lines = text.replaceAll('\r\n', '\n').replaceAll('\r', '\n').split('\n');
  }

  next(): string | undefined {
    while (this.number < this.#lines.length) {
      const line = fromFirstMark(this.#lines[this.number++]).trimEnd();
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
