/** The guard holds Intel's steady MXCSR during an operation on secrets, and gives the caller's back. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { generate } from '../../native/generator/generate.ts';
import { writeGenerated } from '../../scripts/lib/compile.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { checksFolder } from '../native/driver.ts';
import { given } from '../support/suites.ts';

given(process.arch === 'x64', 'This is for x64').test('MXCSR', () => {
  const generated = writeGenerated(checksFolder('timing mode'), generate('x64', []).files);
  const [source, program] = [fromRoot('test', 'ct', 'timing_mode.c'), join(generated, 'program')];
  execFileSync('gcc', [
    '-O2',
    '-Wall',
    '-Wextra',
    '-Werror',
    '-I',
    generated,
    '-I',
    fromRoot('native'),
    source,
    '-o',
    program,
  ]);
  expect(execFileSync(program, { encoding: 'utf8' })).toBe('7f80 1fbf 7f80 ');
});
