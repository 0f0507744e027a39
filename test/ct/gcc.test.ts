/** The checks on what an install builds where there is no Clang. */
import { describe } from 'vitest';
import { BY_GCC } from '../native/builds.ts';
import { residueChecks } from './residue.ts';
import { traceChecks } from './trace.ts';
import { valgrindChecks } from './valgrind.ts';

describe.concurrent('valgrind', () => valgrindChecks(BY_GCC));
describe.concurrent.skipIf(process.arch !== 'x64')('traces (x64 only)', () => traceChecks(BY_GCC));
describe.concurrent('residue', () => residueChecks(BY_GCC));
