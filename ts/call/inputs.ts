/** The two ways in which a batch takes its items: as a list of objects, or as a list for each argument. */
import { mapIndexed, readItems, readLists } from './arguments.ts';
import type { Hedge } from './hedging.ts';

export interface Inputs {
  /** A single call has this many arguments before its options, and a batch has `batchArity`. */
  readonly arity: number;
  readonly batchArity: number;
  /** An error about one item calls it `label[i]`. */
  readonly label: string;
  /** A signature scheme has this if each item ends with some randomness, which may be secret. */
  readonly hedge?: Hedge;
  /**
   * Needs a batch's arguments, and the randomness for items that bring none. Gives each item's values, unchecked, in the
   * order of the single call's arguments.
   */
  read(given: unknown[], usualRandom: unknown): unknown[][];
}

export const inLists = (...names: string[]): Inputs => ({
  arity: names.length,
  batchArity: names.length,
  label: names.length === 1 ? names[0] : 'items',
  read(given) {
    const lists = readLists(names, given);
    return lists[0].map((first, i) => (names.length === 1 ? [first] : lists.map((list) => list[i])));
  },
});

/** An item may not have the properties in `refused`, since they would look as if they were read. */
export const inObjects = (fields: readonly string[], refused?: readonly string[], hedge?: Hedge): Inputs => ({
  arity: fields.length,
  batchArity: 1,
  label: 'items',
  hedge,
  read([items], usualRandom) {
    if (!hedge) return readItems(items, fields, refused);
    return mapIndexed(readItems(items, [...fields, hedge.name], refused), 'items', (values) => {
      const own = values[fields.length];
      values[fields.length] = own === undefined ? usualRandom : hedge.read ? hedge.read(own) : own;
      return values;
    });
  },
});
