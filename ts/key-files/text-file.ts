/** The entries of a text file, in order. A key counts only where its format puts it, never in an option or a comment. */
import { addAt, at, type Entry, type Reading } from './entries.ts';
import { parseJson } from './json.ts';
import { jwkAmid, jwkEntries, KEY_TYPE } from './jwk.ts';
import { BEGIN, blockReader, checkEndLine, checkNoCertificate, checkNoEnd, splitBlocks, textAfter } from './pem.ts';
import { PUTTY_BEGIN, readPutty } from './putty.ts';
import { badFile, quoted, truncated } from './refusals.ts';
import { checkNoSsh2End, RFC_4716_BEGIN, readRfc4716 } from './rfc4716.ts';
import {
  beginsWithOptions,
  hasKeyAmid,
  lineEntries,
  noOwnKey,
  parseLine,
  revokedKeys,
  SHORTEST_TYPE,
} from './ssh-lines.ts';
import { fromFirstMark, Lines } from './text.ts';

/** Whether all of it is JSON for JWKs. Other JSON may have PEM in a member. */
export function isJwkFile(text: string): boolean {
  const start = fromFirstMark(text);
  return start.startsWith('{') && (start.includes(KEY_TYPE) || !start.includes(BEGIN));
}

const isJwkArray = (start: string): boolean =>
  start.startsWith('[') && start.slice(1).trimStart().startsWith('{') && start.includes(KEY_TYPE);

class TextFile {
  readonly #reading: Reading;
  readonly #readBlock: ReturnType<typeof blockReader>;
  readonly #entries: Entry[] = [];
  /** The lines since the last of SSH's forms, in which PEM and JWKs are looked for, and the number of the first. */
  #passage: string[] = [];
  #passageStart = 0;
  readonly #labels: string[] = [];
  #hasSshLines = false;
  /** Where the first passage starts that has no key or, in a listing, has more than keys. */
  #strayLine: number | undefined;

  constructor(reading: Reading) {
    this.#reading = reading;
    this.#readBlock = blockReader(reading);
  }

  /** Text that is in no PEM block. */
  #readBetween(text: string, isBesideBlock: boolean): readonly Entry[] {
    checkNoEnd(text);
    checkNoSsh2End(text);
    const [entries, rest] = jwkAmid(text, this.#reading);
    if (hasKeyAmid(rest)) throw noOwnKey();
    if (isBesideBlock) checkNoCertificate(rest);
    if (this.#reading.isListing && fromFirstMark(rest)) this.#strayLine ??= this.#passageStart;
    return entries;
  }

  #endPassage(): void {
    if (this.#passage.length === 0) return;
    const [entries, count] = [this.#entries, this.#entries.length];
    const { before, blocks } = splitBlocks(this.#passage.join('\n'));
    this.#passage = [];
    addAt(entries, `line ${this.#passageStart}`, () => this.#readBetween(before, blocks.length > 0));
    for (const block of blocks) {
      const place = `PEM block ${this.#labels.push(block.label)}`;
      addAt(entries, place, () => this.#readBlock(block));
      at(place, () => checkEndLine(block));
      addAt(entries, `the text after ${place}`, () => this.#readBetween(textAfter(block), true));
    }
    if (blocks.length === 0 && entries.length === count) this.#strayLine ??= this.#passageStart;
  }

  /** How to read the one of SSH's forms that begins with this line, if any does. */
  #sshForm(line: string, lines: Lines): (() => Entry[]) | undefined {
    if (line === RFC_4716_BEGIN) return () => [readRfc4716(lines, this.#reading)];
    if (line.startsWith(PUTTY_BEGIN) && !line.includes('%')) return () => [readPutty(line, lines, this.#reading)];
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
    for (let given = lines.next(); given !== undefined; given = lines.next()) {
      last = fromFirstMark(given);
      if (last === '' || last[0] === '#') continue;
      const read = last.length >= SHORTEST_TYPE.length && this.#sshForm(last, lines);
      if (read) {
        this.#endPassage();
        addAt(this.#entries, `line ${lines.number}`, read);
        last = '';
      } else if (this.#passage.push(last) === 1) {
        this.#passageStart = lines.number;
      }
    }
    this.#endPassage();
    // To sshd, a carriage return is part of a comment.
    if (this.#hasSshLines && text.includes('\n') && /[^\r\n]\r+[^\r\n]/.test(text))
      throw badFile('ends some of its SSH lines with a carriage return alone', 'end them all with a line feed');
    this.#checkWhole(text.endsWith('\n') || text.endsWith('\r') ? '' : last, lines.number);
    return this.#entries;
  }

  /** `unfinished` is the last line, if it has no line end. */
  #checkWhole(unfinished: string, number: number): void {
    const isCut = unfinished && [BEGIN, RFC_4716_BEGIN, PUTTY_BEGIN].some((begin) => begin.startsWith(unfinished));
    if (isCut && this.#entries.length > 0) throw truncated(`line ${number}`);
    if (this.#hasSshLines && this.#strayLine)
      at(`line ${this.#strayLine}`, () => {
        throw noOwnKey();
      });
    if (this.#labels.length > 0 && this.#entries.length === 0 && !this.#hasSshLines)
      throw badFile(
        `has no key, but the PEM block ${quoted(this.#labels[0])}`,
        this.#labels[0] === 'PKCS7'
          ? 'take its certificates out: openssl pkcs7 -print_certs'
          : 'pass a key or a certificate',
      );
  }
}

/** Nothing, if the text has no sign of a key. */
export function textEntries(text: string, reading: Reading): Entry[] | undefined {
  const start = fromFirstMark(text);
  if (isJwkFile(start) || isJwkArray(start)) return jwkEntries(parseJson(start), reading);
  const entries = revokedKeys(text, reading).concat(new TextFile(reading).read(text));
  return entries.length > 0 ? entries : undefined;
}
