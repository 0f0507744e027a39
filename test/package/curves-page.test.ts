import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { curves } from '../../native/generator/curves.ts';
import { PAGE_PATH, page } from '../../scripts/curves/page.ts';

const text = readFileSync(PAGE_PATH, 'utf8');

test('docs/curves.md is current', () => {
  expect(text, 'run: npm run curves:page').toBe(page());
});

test('docs/curves.md lists each curve once', () => {
  const listed = [...text.matchAll(/^\| `(\w+)` \| (?:Weierstrass|Edwards|Montgomery) /gm)].map(([, id]) => id);
  expect(listed.sort()).toEqual(curves.map(({ id }) => id).sort());
});
