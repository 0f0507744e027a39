/** The README and the manual: their code runs, their commands and links exist, and the chart is current. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pages as generatedPages } from '../../bench/report/pages.ts';
import { fromRoot, root } from '../../scripts/lib/paths.ts';
import { typeErrorsOfPrograms } from '../released/declarations.ts';
import { claimsIn, falseClaimsOf } from '../support/claims.ts';

const textOf = (path: string): string => readFileSync(fromRoot(path), 'utf8');
const filesIn = (folder: string, ending: string): string[] =>
  readdirSync(fromRoot(folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);

/** TypeDoc checks the links of the reference, and its examples are those of the sources. */
const pages = [
  'README.md',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  'SECURITY.md',
  ...filesIn('docs', '.md').filter((path) => !path.includes('reference')),
];
const blocksIn = (path: string): string[] =>
  Array.from(textOf(path).matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code);

const examplesIn = (path: string): string[] =>
  Array.from(textOf(path).matchAll(/@example\n(.*?)\*\//gs), ([, code]) => code.replace(/^ *\* ?/gm, ''));

const examples = [
  ...pages.flatMap((path) => blocksIn(path).map((code, i) => ({ path, i, code }))),
  ...filesIn('ts', '.ts').flatMap((path) => examplesIn(path).map((code, i) => ({ path, i, code }))),
];

test.each(examples)('example $i of $path runs, and gives the values that it claims', ({ code }) => {
  expect(falseClaimsOf(code)).toEqual([]);
});

test('a false claim of any kind of value is found', () => {
  const code = `
    1 > 2; // false; this one holds
    'abc'; // 'ab…'
    const length = 33; // 32 bytes, which is prose
    2 > 1; // false
    const sum = 1n + 1n; // 3n
    console.log('abc'); // 'b…'
    [
      true, null
    ]; // [true, false]; in order
    for (const i of [1, 0]) i; // 0
    function unused() { 0; // null
    }`;
  expect(falseClaimsOf(code)).toEqual([
    '2 > 1 is true, not false',
    '1n + 1n is 2n, not 3n',
    "'abc' is 'abc', not 'b…'",
    expect.stringContaining('is [ true, null ], not [true, false]'),
    'i is 1, not 0',
    '0 is never reached, not null',
  ]);
});

/** Adds the casts that JavaScript has no way to write: for Node's address, and for a method that only some groups have. */
const withCasts = (code: string): string =>
  code
    .replace('server.address()', '($& as { port: number })')
    .replace(/received(?=\.isTorsionFree\?)/, '($& as { isTorsionFree?(): boolean })');

test("the examples compile under strict TypeScript, with the DOM's types", () => {
  const programs = Object.fromEntries(
    examples.map(({ path, i, code }) => [`${path.replaceAll('/', '-')}-${i}`, withCasts(code)]),
  );
  // The control shows that the compiler tells the two kinds of buffer apart.
  const control = 'declare const bytes: Uint8Array; new Blob([bytes]);';
  expect(typeErrorsOfPrograms(root, { ...programs, control })).toEqual([expect.stringMatching(/^control.*BlobPart/)]);
});

test('there are examples in the guides and in the declarations', () => {
  expect(examples.map(({ path }) => path)).toEqual(expect.arrayContaining(['docs/signing.md', 'ts/types.ts']));
});

test('the README has that one example, and it makes claims', () => {
  expect(blocksIn('README.md').map((code) => claimsIn(code).length > 0)).toEqual([true]);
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

test.each([...generatedPages()])('%s is what `npm run bench:docs` writes', (path, text) => {
  expect(textOf(path)).toBe(text);
});
