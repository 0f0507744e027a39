import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromRoot } from '../../scripts/lib/paths.ts';

test('every source that docs/papers.md names exists', () => {
  const text = readFileSync(fromRoot('docs', 'papers.md'), 'utf8');
  const paths = [...text.matchAll(/`(\w+\/[^`\s]+)`/g)].map(([, path]) => path);
  expect(paths).toContain('native/engine/montgomery/ladder.h');
  expect(paths.filter((path) => !existsSync(fromRoot(path)))).toEqual([]);
});
