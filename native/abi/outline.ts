/** The little that TypeScript needs of an operation. The build works it out, so that no bundle carries the declarations. */
import { bytesOf, FLAG, hasSecret, isMessage, isSecret, type Operation } from './frame.ts';

/** In place of a field's bytes. */
export const SIZE = { message: 0, secretMessage: -1 } as const;

/** `sums`: its items can be tested as one sum. */
export enum TRAIT {
  secretOutput = 1,
  folds = 2,
  padded = 4,
  sums = 8,
}

export type Outline = readonly [
  input: Readonly<Record<string, number>>,
  outputBytes: number,
  traits: number,
  /** Left out if it is the operation's place in its module's list. */
  code?: number,
];

export function outlineOf({ input, output, flags = 0, folds, padded }: Operation, ...code: [] | [number]): Outline {
  const sizes = Object.entries(input).map(([name, field]) => [
    name,
    isMessage(field) ? (isSecret(field) ? SIZE.secretMessage : SIZE.message) : field[1],
  ]);
  const traits =
    (hasSecret(output) ? TRAIT.secretOutput : 0) |
    (folds ? TRAIT.folds : 0) |
    (padded ? TRAIT.padded : 0) |
    (flags & FLAG.together ? TRAIT.sums : 0);
  return [Object.fromEntries(sizes), bytesOf(output), traits, ...code];
}
