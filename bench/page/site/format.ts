const THREE_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 3, minimumSignificantDigits: 3 });

/** More digits would be noise. */
export const figure = (value: number): string => THREE_DIGITS.format(value);

export const times = (ratio: number): string => `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

const LIST = new Intl.ListFormat('en-GB');

export const listed = (words: Iterable<string>): string => LIST.format(words);
