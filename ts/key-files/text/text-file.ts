/** The entries of a text file, in order. A key counts only where its format puts it, never in an option or a comment. */

import type { CurveError } from '../../core.ts';
import { fromFirstMark, matches } from '../encoding/characters.ts';
import { at, type Entry, entriesAt, type Reading } from '../entries.ts';
import { badFile, located, malformed, quoted, truncated } from '../refusals.ts';
import { Lines } from './lines.ts';
import { BEGIN, blockReader, checkNoRemains } from './pem.ts';
import { PUTTY_BEGIN, readPutty } from './putty.ts';
import { RFC_4716_BEGIN, RFC_4716_END, readRfc4716 } from './rfc4716.ts';
import { beginsWithOptions, holdsSshKey, lineEntries, noOwnKey, parseLine, revokedKeys } from './ssh-lines.ts';

export const buriedJwk = (): CurveError =>
  badFile('has a JWK amid other text', "pass the JWK alone; if a variable holds it, pass the variable's value");

/** In a .env file or in YAML, a # after a space begins a comment too. */
const hasBlockInComment = (line: string): boolean =>
  [' #', '\t#'].some((sign) => line.includes(sign) && line.includes(BEGIN, line.indexOf(sign)));

class TextFile {
  readonly #reading: Reading;
  readonly #readBlock: ReturnType<typeof blockReader>;
  readonly #entries: Entry[] = [];
  /** PEM is looked for in these lines, which follow the last of SSH's forms. They start at the line of that number. */
  #passage: string[] = [];
  #passageStart = 0;
  readonly #labels: string[] = [];
  #hasSshLines = false;
  /** The first passage that has more than PEM blocks starts at this line. */
  #strayLine: number | undefined;

  constructor(reading: Reading) {
    this.#reading = reading;
    this.#readBlock = blockReader(reading);
  }

  #add(place: string, read: () => readonly Entry[]): void {
    for (const entry of entriesAt(place, read)) this.#entries.push(entry);
  }

  /** Text outside PEM blocks is passed over, unless it has a sign of a key. */
  #passOver(text: string, isBesideBlock: boolean): void {
    if (text.includes(RFC_4716_END))
      throw malformed('it has the END line of an SSH2 public key, but not its BEGIN line');
    checkNoRemains(text, isBesideBlock);
    if (text.includes('"kty') || text.includes('kty\\"')) throw buriedJwk();
    if (holdsSshKey(text)) throw noOwnKey();
    if (fromFirstMark(text)) this.#strayLine ??= this.#passageStart;
  }

  #endPassage(): void {
    if (this.#passage.length === 0) return;
    const [before, ...blocks] = this.#passage.join('\n').split(BEGIN);
    this.#passage = [];
    at(`line ${this.#passageStart}`, () => this.#passOver(before, blocks.length > 0));
    for (const block of blocks) {
      const place = `PEM block ${this.#labels.length + 1}`;
      const { label, entries, after } = at(place, () => this.#readBlock(block));
      this.#labels.push(label);
      this.#add(place, () => entries);
      at(`the text after ${place}`, () => this.#passOver(after, true));
    }
  }

  /** Gives a reader for the one of SSH's forms that begins with this line, if any does. */
  #sshForm(line: string, lines: Lines): (() => Entry[]) | undefined {
    if (line === RFC_4716_BEGIN) return () => [readRfc4716(lines, this.#reading)];
    if (line.startsWith(PUTTY_BEGIN)) return () => [readPutty(line, lines, this.#reading)];
    const parsed = parseLine(line);
    if (!parsed && !beginsWithOptions(line)) return undefined;
    this.#hasSshLines = true;
    return () => {
      if (parsed) return lineEntries(parsed, this.#reading);
      throw noOwnKey();
    };
  }

  read(text: string): Entry[] {
    const lines = new Lines(text);
    let last = '';
    for (let line = lines.next(); line !== undefined; line = lines.next()) {
      last = line;
      if (line.startsWith('#')) continue;
      const read = this.#sshForm(line, lines);
      if (read) {
        this.#endPassage();
        this.#add(`line ${lines.number}`, read);
        last = '';
      } else if (hasBlockInComment(line)) {
        throw badFile(`at line ${lines.number} has a PEM block in a comment`, 'pass only the key that you mean');
      } else if (this.#passage.push(last) === 1) {
        this.#passageStart = lines.number;
      }
    }
    this.#endPassage();
    // To sshd, a carriage return is part of a comment.
    if (this.#hasSshLines && text.includes('\n') && matches(/[^\r\n]\r+[^\r\n]/, text))
      throw badFile('ends some of its SSH lines with a carriage return alone', 'end them all with a line feed');
    this.#checkWhole(text.endsWith('\n') || text.endsWith('\r') ? '' : last, lines.number);
    return this.#entries;
  }

  /** `unfinished` is the last line, if it has no line end. */
  #checkWhole(unfinished: string, number: number): void {
    const isCut = unfinished && [BEGIN, RFC_4716_BEGIN, PUTTY_BEGIN].some((begin) => begin.startsWith(unfinished));
    if (isCut && this.#entries.length > 0) throw truncated(`line ${number}`);
    if (this.#hasSshLines && this.#strayLine) throw located(noOwnKey(), `line ${this.#strayLine}`);
    if (this.#labels.length > 0 && this.#entries.length === 0 && !this.#hasSshLines)
      throw badFile(`has no key, but the PEM block ${quoted(this.#labels[0])}`, 'pass a key or a certificate');
  }
}

/** Gives no entries if the text has no sign of a key. */
export const textEntries = (text: string, reading: Reading): Entry[] =>
  revokedKeys(text, reading).concat(new TextFile(reading).read(text));
