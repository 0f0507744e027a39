/**
 * What a call leaves behind, outside its response, is the same for different secrets. So nothing that came from a
 * secret is there, in any form.
 */
import { describe, expect, test } from 'vitest';
import { type Family, families } from '../../native/generator/curves.ts';
import { buildKernels, type Kernels } from '../../scripts/lib/addon.ts';
import { expectServed } from '../native/answers.ts';
import { type Backend, cpuHas, lacking, NATIVE, usesIfma, WASM } from '../native/backends.ts';
import { RELEASE } from '../native/builds.ts';
import { type Case, fewOf, labelOf, requestOf, secretCasesFor } from '../native/cases.ts';
import { type Checker, drive, linkDriver } from '../native/driver.ts';
import { lazy } from '../native/lazy.ts';
import type { Request } from '../native/request.ts';
import { seeded } from '../native/samples.ts';
import { instantiate, modulePath } from '../native/wasm.ts';
import { unwipedKernels, unwipedModule } from './unwiped.ts';

const RESIDUE: Checker = { compiler: RELEASE.gcc, sources: ['ct/residue.c', 'ct/emulated.c'] };

const AREAS = ['stack', 'scratch', 'request', 'window', 'statics', 'registers'] as const;
type Residue = Record<(typeof AREAS)[number], string> & { readonly depth: number };

const twoRequests = (shape: Case): Request[] => ['one', 'another'].map((seed) => requestOf(shape, seeded(seed)));

/** For each case, the areas that differ between its two secrets, and the bytes of stack that it touched. */
async function nativeResidue(driver: string, backend: Backend, cases: readonly Case[]) {
  const { answers } = await drive<Residue>([driver], backend, cases.flatMap(twoRequests));
  return cases.map((shape, i) => {
    const [one, another] = answers.slice(2 * i, 2 * i + 2);
    expectServed(shape, backend, one);
    return { areas: AREAS.filter((area) => one[area] !== another[area]), depth: one.depth };
  });
}

describe.each(Object.entries(RELEASE))('residue, release objects from %s', (compilerName, compiler) => {
  const kernels = lazy(() => buildKernels(compiler));
  const unwiped = lazy(async () => unwipedKernels(compiler, await kernels()));

  for (const family of families) {
    const driverOf = (name: string, build: () => Promise<Kernels>) =>
      lazy(async () =>
        linkDriver(`${name} ${compilerName} ${family.name}`, RESIDUE, {
          ...(await build()),
          entry: `${family.name}_call`,
        }),
      );
    const [driver, control] = [driverOf('residue', kernels), driverOf('unwiped', unwiped)];

    for (const backend of NATIVE) {
      test(`${family.name}, ${backend.name}`, async ({ skip, annotate }) => {
        const missing = lacking(backend, 'emulation');
        skip(missing.length > 0, `this CPU lacks ${missing}`);
        const all = secretCasesFor(family, backend);
        const cases = usesIfma(backend) && !cpuHas('IFMA') ? fewOf(all, backend) : all;
        const drivers = [await driver(), await control()];
        const [real, left] = await Promise.all(drivers.map((path) => nativeResidue(path, backend, cases)));

        const deepest = (single: boolean): number =>
          Math.max(...left.filter((_, i) => (cases[i].count === 1) === single).map(({ depth }) => depth));
        await annotate(`bytes of stack: ${deepest(true)} for one item, ${deepest(false)} for a batch`);
        expect(
          left.flatMap(({ areas }) => areas),
          'the control',
        ).toEqual(expect.arrayContaining(['stack', 'scratch', 'request']));
        const leftBehind = real.flatMap(({ areas }, i) => areas.map((area) => `${labelOf(cases[i])}: ${area}`));
        expect(leftBehind).toEqual([]);
      });
    }
  }
});

/** For each case, the addresses outside the response that differ between its two secrets. */
function wasmResidue(path: string, family: Family): { shape: Case; addresses: number[] }[] {
  const instance = instantiate(path);
  const { memory, response } = instance;
  return secretCasesFor(family, WASM).map((shape) => {
    const requests = twoRequests(shape);
    // From the same memory each time, so that a table's first use is covered too.
    const before = Buffer.from(memory);
    const [one, another] = requests.map((request) => {
      memory.set(before);
      expectServed(shape, WASM, {
        outcome: instance.call(request),
        response: response.subarray(0, request.responseLength),
      });
      // The caller wipes a response that it has been given, and a failed call gives none.
      if (!shape.stream?.end) response.fill(0, 0, request.responseLength);
      return Buffer.from(memory);
    });
    const addresses: number[] = [];
    if (!one.equals(another)) for (let i = 0; i < one.length; i++) if (one[i] !== another[i]) addresses.push(i);
    return { shape, addresses };
  });
}

describe.each(families)('residue, wasm module of $name', (family) => {
  test('is the same for different secrets', () => {
    const leftBehind = wasmResidue(modulePath(family), family).filter(({ addresses }) => addresses.length > 0);
    expect(leftBehind.map(({ shape, addresses }) => `${labelOf(shape)}: from address ${addresses[0]}`)).toEqual([]);
  });

  test('differs when nothing is wiped', async ({ annotate }) => {
    const left = wasmResidue(await unwipedModule(family), family);
    expect(left.filter(({ addresses }) => addresses.length === 0).map(({ shape }) => labelOf(shape))).toEqual([]);
    // The stack comes first in memory and grows down.
    const lowest = (single: boolean): number =>
      Math.min(...left.filter(({ shape }) => (shape.count === 1) === single).map(({ addresses }) => addresses[0]));
    await annotate(`lowest address of a secret: ${lowest(true)} for one item, ${lowest(false)} for a batch`);
  });
});
