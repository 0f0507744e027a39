/** The README and the manual: their code runs, their commands and links exist, and the chart is current. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CHART, chart } from '../../bench/chart/svg.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { inNode } from '../support/child.ts';

const textOf = (path: string): string => readFileSync(fromRoot(path), 'utf8');
const pages = [
  'README.md',
  ...readdirSync(fromRoot('docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];
const blocksIn = (path: string): string[] =>
  Array.from(textOf(path).matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code);

/** A statement whose comment begins with a verdict must have that value. */
const CLAIM = /^(.*); \/\/ (true|\[true\]).*$/gm;

test.each([
  'README.md',
  'docs/api.md',
  'docs/key-files.md',
  'docs/migrating.md',
  'docs/protocols.md',
  'docs/servers.md',
  'docs/weierstrass.md',
])('the example in %s runs', (path) => {
  const [code] = blocksIn(path);
  const claims = Array.from(code.matchAll(CLAIM), ([, , value]) => JSON.parse(value));
  const script = `const seen = [];\n${code.replace(CLAIM, 'seen.push($1);')}\nconsole.log(JSON.stringify(seen));`;
  expect(inNode(script)).toEqual(claims);
});

test('the README has that one example, and it makes claims', () => {
  expect(blocksIn('README.md')).toEqual([expect.stringMatching(new RegExp(CLAIM.source, 'm'))]);
});

describe.each(pages)('%s', (path) => {
  test('names only commands that exist', () => {
    const named = Array.from(textOf(path).matchAll(/npm (?:run (?:-s )?|(?=test|start))([\w:]+)/g), ([, name]) => name);
    expect(Object.keys(JSON.parse(textOf('package.json')).scripts)).toEqual(expect.arrayContaining(named));
  });

  test('has no broken link', () => {
    const anchorsOf = (page: string): string[] =>
      Array.from(textOf(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\p{L}\d _-]/gu, '')
          .replaceAll(' ', '-'),
      );
    const broken = Array.from(textOf(path).matchAll(/\w[`)']?\]\((?!https:)([\w./-]*\.\w+)?(?:#([\w-]+))?\)/g)).filter(
      ([, file, anchor]) => {
        const target = file ? join(dirname(path), file) : path;
        return !existsSync(fromRoot(target)) || (anchor && !anchorsOf(target).includes(anchor));
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});

test("the README's chart is what `npm run bench:chart` draws", () => {
  expect(readFileSync(CHART, 'utf8')).toBe(chart());
});
