/**
 * The release build of the kernels that valgrind cannot run takes the same steps, through the same addresses, for
 * different secrets. Single-stepping is slow, so this takes one request for each method of each engine.
 */
import { describe, expect, test } from 'vitest';
import { type Family, families } from '../../native/generator/curves.ts';
import { buildKernels } from '../../scripts/lib/addon.ts';
import { inParallel } from '../../scripts/lib/process.ts';
import { expectSameAnswers, expectServed } from '../native/answers.ts';
import { type Backend, cpuHas, enginesFor, lacking, NATIVE, PORTABLE, usesIfma } from '../native/backends.ts';
import { RELEASE } from '../native/builds.ts';
import { type Case, casesFor, fewOf, labelOf, requestOf, secretCasesFor } from '../native/cases.ts';
import { type Checker, drive, linkDriver, type Subject, withFlags } from '../native/driver.ts';
import { lazy } from '../native/lazy.ts';
import type { Request } from '../native/request.ts';
import { methodOf, seeded, ZEROS } from '../native/samples.ts';
import { writeOperands } from './operands.ts';
import { DIVISION_LEAKS, FLOW_LEAKS, plantedRequest, plantedSubject } from './planted.ts';

const TRACE: Checker = {
  // Setting the trap flag pushes a word below the stack pointer.
  compiler: withFlags(RELEASE.gcc, '-mno-red-zone'),
  sources: ['ct/trace.c'],
  linkFlags: ['-static'],
};

const PLAIN: Checker = { compiler: RELEASE.gcc, sources: ['native/plain.c', 'ct/emulated.c'] };

/** Enough for sums to go by buckets. */
const MANY_ITEMS = 33;

/** A `rep` instruction takes a step for each byte. */
const GLIBC_TUNABLES = ['stosb', 'movsb'].map((name) => `glibc.cpu.x86_rep_${name}_threshold=0x1000000`).join(':');

async function tracer(name: string, subject: Subject, backend: Backend) {
  const driver = await linkDriver(`trace ${name}`, TRACE, subject);
  const env = { OPERANDS_FILE: await writeOperands(driver), GLIBC_TUNABLES };
  return async (requests: Request[]) => (await drive<{ trace: string }>([driver], backend, requests, env)).answers;
}

/** For each engine's method, the last of the smallest cases that use it: a scalar of zero is then among the secrets. */
function tracedCasesFor(family: Family, backend: Backend): Case[] {
  const chosen = new Map<string, Case>();
  for (const shape of secretCasesFor(family, backend).sort((a, b) => b.count - a.count)) {
    const method = methodOf(shape.name, shape.flags);
    if (!method || shape.stream) continue;
    for (const engine of enginesFor(backend, method, shape.count)) chosen.set(`${engine} ${method}`, shape);
  }
  return [...new Set(chosen.values())].map((shape) => ({ ...shape, spoiled: false }));
}

describe.each(Object.entries(RELEASE))('release objects from %s', (compilerName, compiler) => {
  const kernels = lazy(() => buildKernels(compiler));

  test.skipIf(process.arch !== 'x64')('traces show planted leaks', async () => {
    const subject = await plantedSubject(compiler, (await kernels()).generated);
    const trace = await tracer(`${compilerName} planted`, subject, PORTABLE);
    for (const leak of ['none', ...FLOW_LEAKS, ...DIVISION_LEAKS] as const) {
      const [first, second] = await trace([plantedRequest(leak, 2), plantedRequest(leak, 3)]);
      expect(first.trace !== second.trace, leak).toBe(leak !== 'none');
    }
  });

  for (const family of families) {
    const subject = async (): Promise<Subject> => ({ ...(await kernels()), entry: `${family.name}_call` });

    for (const backend of NATIVE.filter(usesIfma)) {
      const missing = lacking(backend, 'emulation');

      test(`${family.name}, ${backend.name} answers as portable does`, async ({ skip }) => {
        skip(missing.length > 0, `this CPU lacks ${missing}`);
        const driver = await linkDriver(`emulated ${compilerName} ${family.name}`, PLAIN, await subject());
        const cases = casesFor(family, backend, [MANY_ITEMS]);
        await expectSameAnswers(driver, backend, cpuHas('IFMA') ? cases : fewOf(cases, backend));
      });

      test(`${family.name}, ${backend.name} has one trace for all secrets`, async ({ skip }) => {
        skip(missing.length > 0, `this CPU lacks ${missing}`);
        const trace = await tracer(`${compilerName} ${family.name}`, await subject(), backend);
        await inParallel(tracedCasesFor(family, backend), async (shape) => {
          const answers = await trace([seeded('secret'), ZEROS].map((secret) => requestOf(shape, secret)));
          for (const answer of answers) {
            expectServed(shape, backend, answer);
            expect(answer.trace, labelOf(shape)).toBe(answers[0].trace);
          }
        });
      });
    }
  }
});
