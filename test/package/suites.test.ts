/** No test is left out of the suites, and no suite out of CI or the contributors' guide. */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createVitest } from 'vitest/node';
import { fromRoot, root } from '../../scripts/lib/paths.ts';
import { suites } from '../../vitest.config.ts';

const textOf = (path: string) => readFileSync(fromRoot(path), 'utf8');

test('every test file is in a suite', async () => {
  const found = new Set<string>();
  const vitest = await createVitest('test', {
    root,
    config: false,
    watch: false,
    projects: Object.entries(suites).flatMap(([suite, projects]) =>
      projects().map(({ test: { name, include, exclude } }) => ({
        test: { name: `${suite} ${name}`, include, exclude },
      })),
    ),
  });
  for (const { moduleId } of await vitest.globTestSpecifications()) found.add(moduleId);
  await vitest.close();
  const files = readdirSync(fromRoot('test'), { recursive: true }).filter((name) => name.endsWith('.test.ts'));
  expect([...found].sort()).toEqual(files.map((name) => fromRoot('test', name)).sort());
});

test('CONTRIBUTING.md lists every suite, and says truly when .ci/run runs it', () => {
  const whenRun = Object.fromEntries(Object.keys(suites).map((name) => [name, 'no']));
  for (const [, when, body] of textOf('.ci/run').matchAll(/^(\w+)_checks\(\) \{$(.*?)^\}/gms)) {
    const named = [...body.matchAll(/(?:suites|npm(?= test$)) (.+)/gm)].flatMap(([, names]) => names.split(' '));
    for (const name of named) whenRun[name] = when;
  }
  const rows = [...textOf('CONTRIBUTING.md').matchAll(/^\| `(\w+)` \| (usual|slow|no) \|/gm)];
  expect(Object.fromEntries(rows.map(([, name, when]) => [name, when]))).toEqual(whenRun);
});
