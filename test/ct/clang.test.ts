/** The checks on the objects that the addon links. */
import { describe } from 'vitest';
import { SHIPPED } from '../native/builds.ts';
import { residueChecks } from './residue.ts';
import { traceChecks } from './trace.ts';
import { valgrindChecks } from './valgrind.ts';

describe.concurrent('valgrind', () => valgrindChecks(SHIPPED));
describe.concurrent.skipIf(process.arch !== 'x64')('traces (x64 only)', () => traceChecks(SHIPPED));
describe.concurrent('residue', () => residueChecks(SHIPPED));
