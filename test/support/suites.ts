import { describe, expect, test } from 'vitest';
import { conformanceVectors } from './vectors.ts';

/** Vitest's `describe` and `test` if the condition holds. Otherwise each reports one skipped test, with the reason. */
export function given(condition: unknown, reasonIfNot: string) {
  if (condition) return { describe, test };
  const skipped = (title: string) => test(title, ({ skip }) => skip(reasonIfNot));
  skipped.each = (list) => (title: string) => test.for(list)(title, (_, { skip }) => skip(reasonIfNot));
  return { describe: skipped, test: skipped };
}

/** For `test.each`, which says nothing about an empty list. */
export function nonEmpty<Item>(list: Item[]): Item[] {
  expect(list, 'a list of cases').not.toHaveLength(0);
  return list;
}

/** Defines tests on a standard's vectors, or reports them skipped if the file is absent and may be. */
export function conformanceSuite(title: string, file: string, define: (vectors) => void): void {
  const vectors = conformanceVectors(file);
  given(vectors, "The standards' vectors were not found; set CURVELANES_VECTORS").describe(title, () =>
    define(nonEmpty(vectors)),
  );
}
