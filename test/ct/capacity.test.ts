/** The largest batches fit in scratch memory, and in the wasm stack. Running out of either traps. */
import { describe, test } from 'vitest';
import { bytesOf, HEADER_BYTES, MOST_ITEMS, REQUEST_BYTES } from '../../ts/abi.ts';
import { expectServed } from '../native/answers.ts';
import { type Backend, KERNELS, lacking, WASM } from '../native/backends.ts';
import { RELEASE, SHIPPED } from '../native/builds.ts';
import { singlesOf } from '../native/case-lists.ts';
import { type Case, methodOf, requestOf, spoilerFor } from '../native/cases.ts';
import { type Checker, drive, everyFamily, linkDriver } from '../native/driver.ts';
import { lazy } from '../native/lazy.ts';
import { operationsIn } from '../native/request.ts';
import { sampleOf } from '../native/samples.ts';
import { LARGEST } from '../native/scope.ts';
import { type Site, sitesOf } from '../native/sites.ts';
import { instantiate, modulePath } from '../native/wasm.ts';

const PLAIN: Checker = { compiler: RELEASE.gcc, sources: ['native/plain.c'] };

/**
 * Each operation by each of its methods, and with its last set of flags. What is taken can depend on the items only
 * where they are public, so there they are also all bad, and all such as need the fallback.
 */
function largestCases(site: Site): Case[] {
  return operationsIn(site.family).flatMap(([name, operation]) => {
    const room = REQUEST_BYTES - HEADER_BYTES - (site.descriptor?.length ?? 0);
    const fitting = Math.floor(room / bytesOf(operation.input));
    const count = name.endsWith('Add') ? Math.min(MOST_ITEMS, fitting) : MOST_ITEMS;
    const singles = singlesOf(site, name).map((single): Case => ({ ...single, count }));
    const [plain] = singles;
    return [
      ...new Map(singles.map((shape) => [methodOf(shape), shape])).values(),
      ...(/^(signature|publicKey)$/.test(spoilerFor(plain)?.[0] ?? '') ? [{ ...plain, spoiled: 'all' } as const] : []),
      ...(sampleOf(name).cancelling ? [{ ...plain, flags: 0, cancelling: true }] : []),
    ];
  });
}

/** The widest lanes have the largest tables. Without lanes, sums go other ways. */
const BACKENDS: Backend[] = [
  ...new Set([
    KERNELS.findLast((backend) => lacking(backend, 'none').length === 0) as Backend,
    KERNELS.findLast(
      (backend) => lacking(backend, 'none').length === 0 && !backend.features.includes('AVX2'),
    ) as Backend,
  ]),
];

const driver = lazy(async () => linkDriver('plain', PLAIN, await everyFamily(RELEASE.clang, await SHIPPED.kernels())));

describe.concurrent.each(sitesOf(...LARGEST))(`${MOST_ITEMS} items on $name`, (site) => {
  const cases = largestCases(site);

  test.for(BACKENDS)('$name', async (backend) => {
    const requests = cases.map((shape) => requestOf(shape));
    const { answers } = await drive([await driver()], backend, requests);
    for (const [i, shape] of cases.entries()) expectServed(shape, backend, answers[i]);
  });

  test('wasm', () => {
    const { call, response } = instantiate(modulePath(site.family));
    for (const shape of cases) {
      const request = requestOf(shape);
      expectServed(shape, WASM, { outcome: call(request), response: response.subarray(0, request.responseLength) });
    }
  });
});
