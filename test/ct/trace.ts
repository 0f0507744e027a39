/**
 * The release objects take the same branches, through the same addresses, for different secrets. Unlike valgrind, this
 * runs AVX-512 and the SHA instructions, and sees divisions.
 */
import { expect, test } from 'vitest';
import { type Backend, lacking, NATIVE, PORTABLE, usesIfma } from '../native/backends.ts';
import { type Build, RELEASE } from '../native/builds.ts';
import { usesSha } from '../native/cases.ts';
import { type Checker, drive, everyFamily, linkDriver, type Subject, withFlags } from '../native/driver.ts';
import { lazy } from '../native/lazy.ts';
import type { Request } from '../native/request.ts';
import { cpuHasShaInstructions } from '../support/machine.ts';
import { differingTraces } from './differing-traces.ts';
import { DIVISION_LEAKS, FLOW_LEAKS, LANE_LEAKS, plantedRequest, plantedSubject } from './planted.ts';
import { runnableCases } from './runnable.ts';
import { COPY_ADDRESS, makeTraced } from './traced-copy.ts';

const TRACE: Checker = {
  compiler: withFlags(RELEASE.gcc, `-DCOPY_ADDRESS=${COPY_ADDRESS}`),
  sources: ['ct/trace.c', 'ct/emulated.c'],
  linkFlags: ['-no-pie'],
};

async function tracer(name: string, subject: Subject) {
  const driver = await linkDriver(`trace ${name}`, TRACE, subject);
  const env = { TRACED_COPY: await makeTraced(driver, subject.objects) };
  return async (backend: Backend, requests: Request[]) =>
    (await drive<{ trace: string }>([driver], backend, requests, env)).answers;
}

export function traceChecks({ name, compiler, families, kernels }: Build): void {
  const traceAll = lazy(async () => tracer(name, await everyFamily(compiler, await kernels())));

  for (const backend of NATIVE.toReversed()) {
    test(`${backend.name}, ${families.length} families`, async ({ skip, annotate }) => {
      const missing = lacking(backend, 'emulation');
      skip(missing.length > 0, `this CPU lacks ${missing}`);
      if (lacking(backend, 'none').length > 0) await annotate('IFMA is emulated, so only a few cases run');
      expect(await differingTraces(await traceAll(), backend, runnableCases(families, backend))).toEqual([]);
    });
  }

  test('take in the SHA instructions', ({ skip }) => {
    skip(!cpuHasShaInstructions(), 'this CPU lacks the SHA instructions');
    expect(NATIVE.some((backend) => runnableCases(families, backend).some((shape) => usesSha(shape, backend)))).toBe(
      families.some(({ hashes }) => hashes.includes('sha256')),
    );
  });

  const planted = lazy(async () =>
    tracer(`${name} planted`, await plantedSubject(compiler, (await kernels()).generated)),
  );
  const hasAvx512 = NATIVE.some((backend) => usesIfma(backend) && lacking(backend, 'emulation').length === 0);

  test.for(['none', ...FLOW_LEAKS, ...DIVISION_LEAKS, ...LANE_LEAKS] as const)(
    'planted leak: %s',
    async (leak, { skip }) => {
      skip(!hasAvx512 && LANE_LEAKS.some((each) => each === leak), 'this CPU lacks AVX-512');
      const [first, second] = await (await planted())(PORTABLE, [plantedRequest(leak, 2), plantedRequest(leak, 3)]);
      expect(first.trace !== second.trace).toBe(leak !== 'none');
    },
  );
}
