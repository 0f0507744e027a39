/** The list that ends a run, from a small run of its own. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromRoot } from '../../scripts/lib/paths.ts';

const TESTS = `
  import { test } from 'vitest';
  import { given } from '../../../test/support/suites.ts';
  given(true, 'unused').test('runs', () => {});
  given(false, 'No tool').test('one', () => {});
  given(false, 'No tool').describe.each(['a', 'b'])('suite %s', () => {});
  test.skip('bare');`;

test('every skipped test is named at the end, under its reason', () => {
  const folder = fromRoot('build', 'tests', 'not-run');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'small.test.ts'), TESTS);
  writeFileSync(
    join(folder, 'vitest.config.ts'),
    `import { NotRun } from '../../../test/support/not-run.ts';
    export default { test: { reporters: ['dot', new NotRun()] } };`,
  );
  const vitest = fromRoot('node_modules', 'vitest', 'vitest.mjs');
  const output = execFileSync(process.execPath, [vitest, 'run'], { cwd: folder, encoding: 'utf8' });
  expect(output.trimEnd().split('\n').slice(-7)).toEqual([
    'Not run on this machine:',
    '  No tool:',
    ...['one', 'suite a', 'suite b'].map((name) => `    small.test.ts > ${name}`),
    '  Skipped with no reason given:',
    '    small.test.ts > bare',
  ]);
});
