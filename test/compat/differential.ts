/** Runs one call on an adapter and on the library that it stands for. */
import { hex } from '../support/bytes.ts';

/** Arrays as hex, and objects by their own members. */
export function plain(value: unknown): unknown {
  if (value instanceof Uint8Array) return `bytes ${hex(value)}`;
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value !== 'object' || value === null) return value;
  if ('toAffine' in value) return { point: value.toAffine() };
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, plain(member)]));
}

export function outcomeOf(call: () => unknown): { value?: unknown; error?: Error & { code?: string } } {
  try {
    return { value: plain(call()) };
  } catch (error) {
    return { error };
  }
}

export const describeCall = (name: string, inputs: unknown[]): string =>
  `${name}(${JSON.stringify(plain(inputs), (_, value) => (typeof value === 'bigint' ? `${value}n` : value))})`;

/** The usual inputs, and then each with one of them replaced by each of its others. */
export const oneAtATime = (...choices: unknown[][]): unknown[][] => {
  const usual = choices.map(([first]) => first);
  return [usual, ...choices.flatMap((each, i) => each.slice(1).map((other) => usual.with(i, other)))];
};

export const everyCombination = (...choices: unknown[][]): unknown[][] =>
  choices.reduce((lists, each) => lists.flatMap((list) => each.map((choice) => [...list, choice])), [[]]);
