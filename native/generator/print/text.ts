/** Pieces of C shared by the printers. */
import { hex, toLimbs, wordOffsets } from '../integers.ts';

const BANNER = 'Made by native/generator from its curve table and formulas. Do not edit.';

export type Lines = string | readonly Lines[];

const joinLines = (lines: Lines): string =>
  typeof lines === 'string'
    ? lines
    : lines
        .map(joinLines)
        .filter((_, i) => lines[i] === '' || lines[i].length > 0)
        .join('\n');

export const file = (...lines: Lines[]): string => `${joinLines([`/* ${BANNER} */`, ...lines])}\n`;

export const textModule = (lines: Lines): string => `${joinLines([`;; ${BANNER}`, lines])}\n`;

export const block = (head: string, body: readonly string[], tail = ''): string =>
  `${head} {\n${body.map((line) => `  ${line}\n`).join('')}}${tail}\n`;

/** Prints a static constant, whose initializer has these lines. */
export const constant = (declaration: string, lines: readonly string[]): string =>
  block(`static const ${declaration} =`, lines, ';');

export const defines = (values: Readonly<Record<string, string | number>>): string[] =>
  Object.entries(values).map(([name, value]) => `#define ${name} ${value}`);

export const wordList = (words: readonly bigint[]): string => `{${words.map(hex).join(', ')}}`;

/** Prints an initializer for a `number`. */
export const numberLiteral = (value: bigint, words: number): string =>
  `{${wordList(toLimbs(value, wordOffsets(words)))}}`;
