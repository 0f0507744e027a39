const THREE_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 3, minimumSignificantDigits: 3 });

/** More digits would be noise. */
export const figure = (value: number): string => THREE_DIGITS.format(value);

export const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

const LIST = new Intl.ListFormat('en-GB');

export const listed = (words: Iterable<string>): string => LIST.format(words);

const CHOICE = new Intl.ListFormat('en-GB', { type: 'disjunction' });

export const alternatives = (words: Iterable<string>): string => CHOICE.format(words);

const MOST_NAMED = 4;

/** Names the first few, and counts the rest as so many of `noun`. */
export function shortList(names: readonly string[], noun: string): string {
  const rest = names.length - MOST_NAMED;
  return listed(rest > 0 ? [...names.slice(0, MOST_NAMED), counted(rest, noun)] : names);
}
