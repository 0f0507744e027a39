/** On ARM, the release objects take the same branches and addresses for different secrets, and leave none behind. */
import { describe, expect, test } from 'vitest';
import { buildKernels, crossCompiler } from '../../scripts/lib/addon.ts';
import { differingTraces } from '../ct/differing-traces.ts';
import { FLOW_LEAKS, plantedRequest, plantedSubject } from '../ct/planted.ts';
import { nativeResidue } from '../ct/residue.ts';
import { unwipedKernels } from '../ct/unwiped.ts';
import { type Backend, kernelsOn } from '../native/backends.ts';
import { newCasesFor } from '../native/case-lists.ts';
import { isSecret, labelOf } from '../native/cases.ts';
import { lazy } from '../native/lazy.ts';
import { EMULATED, LARGEST, UNWIPED } from '../native/scope.ts';
import { slotsOf } from '../native/slots.ts';
import { nonEmpty } from '../support/suites.ts';
import { ARM, ARM_TARGETS, armDriver, shippedFor } from './machines.ts';
import { tracerOf } from './tracing.ts';

const casesOf = (family, backend: Backend) => newCasesFor(slotsOf(family)[0], backend).filter(isSecret);

describe.concurrent.each(ARM_TARGETS)('%s', (target) => {
  const compiler = crossCompiler(ARM[target].platform);
  const kernels = kernelsOn(target);
  const tracer = lazy(async () => tracerOf('trace', target, await shippedFor(target)));

  test.for(kernels)(`traces of $name, ${EMULATED.length} families`, async (backend) => {
    const cases = EMULATED.flatMap((family) => casesOf(family, backend));
    expect(cases.length).toBeGreaterThan(0);
    expect(await differingTraces((await tracer()).trace, backend, cases)).toEqual([]);
  });

  test('traces show planted leaks', async () => {
    const { generated } = await shippedFor(target);
    const { trace } = await tracerOf('planted', target, await plantedSubject(compiler, generated));
    for (const leak of ['none', ...FLOW_LEAKS] as const) {
      const [first, second] = await trace(kernels[0], [plantedRequest(leak, 2), plantedRequest(leak, 3)]);
      expect(first.trace !== second.trace, leak).toBe(leak !== 'none');
    }
  });

  async function residue(name: string, family, built, backends: readonly Backend[]) {
    const driver = await armDriver(name, target, ['ct/residue.c'], { ...built, entry: `${family.name}_call` });
    const found = [];
    // A kernel has no cases of its own where it chooses the same engines as a leaner one.
    for (const backend of nonEmpty(backends.filter((each) => casesOf(family, each).length > 0)))
      found.push(...(await nativeResidue([ARM[target].qemu, driver], backend, casesOf(family, backend))));
    return found.filter(({ areas }) => areas.length > 0);
  }

  test.for([...new Set([...EMULATED, ...LARGEST])])('residue of $name', async (family) => {
    const left = await residue(`residue ${family.name}`, family, await buildKernels(compiler), kernels);
    expect(left.map(({ shape, areas, depth }) => `${labelOf(shape)}: ${areas}; ${depth} bytes deep`)).toEqual([]);
  });

  test('residue differs when nothing is wiped', async () => {
    const left = await residue('unwiped', UNWIPED[0], await unwipedKernels(compiler, UNWIPED[0]), [kernels.at(-1)]);
    expect(left.flatMap(({ areas }) => areas)).toEqual(
      expect.arrayContaining(['stack', 'scratch', 'request', 'registers']),
    );
  });
});
