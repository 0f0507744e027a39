/** The largest batches fit in scratch memory, and in the wasm stack. Running out of either traps. */
import { describe, expect, test } from 'vitest';
import { bytesOf, HEADER_BYTES, MOST_ITEMS, REQUEST_BYTES } from '../../native/abi/frame.ts';
import { buildKernels } from '../../scripts/lib/addon.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { expectServed } from '../native/answers.ts';
import { type Backend, cpuHas, KERNELS, lacking, WASM } from '../native/backends.ts';
import { RELEASE } from '../native/builds.ts';
import { singlesOf } from '../native/case-lists.ts';
import { type Case, methodOf, requestOf, spoilerFor } from '../native/cases.ts';
import { type Checker, drive, everyFamily, linkDriver } from '../native/driver.ts';
import { lazy } from '../native/lazy.ts';
import { operationsIn } from '../native/request.ts';
import { sampleOf } from '../native/samples.ts';
import { LARGEST } from '../native/scope.ts';
import { type Slot, slotsOf } from '../native/slots.ts';
import { wasmAnswer } from '../native/wasm.ts';
import { unwipedKernels } from './unwiped.ts';

const PLAIN: Checker = { compiler: RELEASE.gcc, sources: ['native/plain.c'] };

/**
 * Each operation by each of its methods, and with its last set of flags. What is taken can depend on the items only
 * where they are public, so there they are also all bad, and all such as need the fallback.
 */
function largestCases(slot: Slot): Case[] {
  return operationsIn(slot.family).flatMap(([name, operation]) => {
    const room = REQUEST_BYTES - HEADER_BYTES - (slot.descriptor?.length ?? 0);
    const fitting = Math.floor(room / bytesOf(operation.input));
    const count = /(Add|Map|Equal)$/.test(name) ? Math.min(MOST_ITEMS, fitting) : MOST_ITEMS;
    const singles = singlesOf(slot, name).map((single): Case => ({ ...single, count }));
    const [plain] = singles;
    return [
      ...new Map(singles.map((shape) => [methodOf(shape), shape])).values(),
      ...(/^(signature|publicKey)$/.test(spoilerFor(plain)?.[0] ?? '') ? [{ ...plain, spoiled: 'all' } as const] : []),
      ...(operation.tables ? [{ ...plain, keys: 'prepared', tabled: 'small' } as const] : []),
      ...(sampleOf(name).cancelling ? [{ ...plain, flags: 0, cancelling: true }] : []),
    ];
  });
}

const runs = (backend: Backend): boolean => lacking(backend, 'model').length === 0;

/** Each width of lanes has its own tables. Without lanes, sums go other ways. */
const BACKENDS = KERNELS.filter(
  (backend) =>
    backend.features.some((feature) => ['AVX2', 'NEON'].includes(feature)) ||
    backend === KERNELS.findLast((other) => runs(other) && !other.features.includes('AVX2')),
);

/** IFMA's tables are the largest, so where the CPU lacks it, its engines are built on the model of its instructions. */
const MODEL = fromRoot('test', 'support', 'ifma_model.h');
const COMPILER = cpuHas('IFMA')
  ? RELEASE.clang
  : { ...RELEASE.clang, featureFlags: { IFMA: [`-DIFMA_MODEL="${MODEL}"`, '-Wno-psabi', '-O1'] } };

const driver = lazy(async () =>
  linkDriver('plain', PLAIN, await everyFamily(RELEASE.clang, await buildKernels(COMPILER, LARGEST))),
);

describe.concurrent.each(slotsOf(...LARGEST))(`${MOST_ITEMS} items on $name`, (slot) => {
  const cases = largestCases(slot);

  test.for(BACKENDS)('$name', async (backend, { skip }) => {
    skip(!runs(backend), `this CPU lacks ${lacking(backend, 'model')}`);
    const requests = cases.map((shape) => requestOf(shape));
    const { answers } = await drive([await driver()], backend, requests);
    for (const [i, shape] of cases.entries()) expectServed(shape, backend, answers[i]);
  });

  test('wasm', () => {
    for (const shape of cases) expectServed(shape, WASM, wasmAnswer(slot.family, shape.name, requestOf(shape)));
  });
});

test('control: a kernel that takes too much scratch stops', async () => {
  const [family] = LARGEST;
  const kernels = await unwipedKernels(RELEASE.clang, family, fromRoot('test', 'ct', 'greedy.h'));
  const greedy = await linkDriver('greedy', PLAIN, { ...kernels, entry: `${family.name}_call` });
  const requests = largestCases(slotsOf(family)[0]).map((shape) => requestOf(shape));
  await expect(drive([greedy], KERNELS[0], requests)).rejects.toMatchObject({
    signal: expect.stringMatching(/ILL|TRAP/),
  });
});
