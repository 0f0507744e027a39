import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { conformanceVectors } from './vectors.ts';

const CREDITS = readFileSync(fromRoot('test', 'vectors', 'README.md'), 'utf8');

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

/** Defines tests on a standard's vectors, or reports them skipped if there is no folder of them. */
export function conformanceSuite(title: string, file: string, define: (vectors) => void): void {
  expect(CREDITS, 'test/vectors/README.md must say where each file comes from').toContain(`\`${file}.json\``);
  const vectors = conformanceVectors(file);
  given(vectors, "THE STANDARDS' VECTORS ARE MISSING; see test/vectors/README.md").describe(title, () =>
    define(nonEmpty(vectors)),
  );
}
