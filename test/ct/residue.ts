/**
 * What a call leaves behind, outside its response, is the same for different secrets. So nothing that came from a
 * secret is there, in any form, and the guard wipes the stack deeply enough.
 */
import { expect, test } from 'vitest';
import type { Family } from '../../native/generator/family.ts';
import type { Kernels } from '../../scripts/lib/addon.ts';
import { expectRan, expectServed } from '../native/answers.ts';
import { type Backend, lacking, NATIVE, WASM } from '../native/backends.ts';
import { type Build, RELEASE } from '../native/builds.ts';
import { expectSome } from '../native/case-lists.ts';
import { type Case, labelOf, requestOf, secretVariantsOf } from '../native/cases.ts';
import { type Checker, drive, linkDriver } from '../native/driver.ts';
import { instantiate } from '../native/wasm.ts';
import { runnableCases } from './runnable.ts';

export const RESIDUE: Checker = { compiler: RELEASE.gcc, sources: ['ct/residue.c', 'ct/emulated.c'] };

const AREAS = ['stack', 'scratch', 'request', 'window', 'statics', 'registers'] as const;
export type Residue = Record<(typeof AREAS)[number], string> & { readonly depth: number };

/** For each case, the areas that differ between its secrets, and the bytes of stack that it touched. */
export async function nativeResidue(command: readonly string[], backend: Backend, cases: readonly Case[]) {
  expectSome(cases);
  const variants = cases.map((shape) => Object.values(secretVariantsOf(shape)));
  const { answers } = await drive<Residue>(command, backend, variants.flat());
  return cases.map((shape, i) => {
    const [usual, ...others] = answers.splice(0, variants[i].length);
    expectServed(shape, backend, usual);
    for (const other of others) expectRan(shape, backend, other);
    const areas = AREAS.filter((area) => others.some((other) => other[area] !== usual[area]));
    return { shape, areas, depth: usual.depth };
  });
}

/** One family to a program, since its static data is digested after every call. */
export const driverOf = (name: string, family: Family, kernels: Kernels): Promise<string> =>
  linkDriver(`${name} ${family.name}`, RESIDUE, { ...kernels, entry: `${family.name}_call` });

export function residueChecks({ name, families, kernels }: Build): void {
  for (const backend of NATIVE) {
    const missing = lacking(backend, 'emulation');
    if (missing.length > 0) test(backend.name, ({ skip }) => skip(`this CPU lacks ${missing}`));
  }

  test.for(families)('$name', async (family) => {
    const driver = await driverOf(`residue ${name}`, family, await kernels());
    const leftBehind: string[] = [];
    for (const backend of NATIVE) {
      // A kernel may add nothing to those before it, but the first has every operation.
      const cases = runnableCases([family], backend);
      if (cases.length === 0 && backend !== NATIVE[0]) continue;
      for (const { shape, areas, depth } of await nativeResidue([driver], backend, cases)) {
        if (areas.length > 0) leftBehind.push(`${backend.name}, ${labelOf(shape)}: ${areas}; ${depth} bytes deep`);
      }
    }
    expect(leftBehind).toEqual([]);
  });
}

/** For each case, the lowest address outside the response that differs between its secrets, or -1. */
export function wasmResidue(path: string, cases: readonly Case[]): { shape: Case; address: number }[] {
  expectSome(cases);
  const instance = instantiate(path);
  const tabled = cases.find((shape) => shape.tabled);
  if (tabled) {
    // The memory must not grow later. This request's last handle gets another serial number, so its table is not reused.
    const request = requestOf(tabled);
    request.bytes[request.bytes.length - 8] ^= 1;
    instance.call(request);
    instance.response.fill(0);
  }
  const { memory, response } = instance;
  const [before, usual] = [Buffer.from(memory), Buffer.from(memory)];
  return cases.map((shape) => {
    // From the same memory each time, so that a table's first use is covered too.
    before.set(memory);
    const addresses = Object.values(secretVariantsOf(shape)).flatMap((request, i) => {
      memory.set(before);
      const answer = { outcome: instance.call(request), response: response.subarray(0, request.responseLength) };
      (i === 0 ? expectServed : expectRan)(shape, WASM, answer);
      // The caller wipes a response that it has been given, and a failed call gives none.
      if (!shape.stream?.end) response.fill(0, 0, request.responseLength);
      if (i === 0) usual.set(memory);
      return memory.equals(usual) ? [] : [memory.findIndex((byte, at) => byte !== usual[at])];
    });
    return { shape, address: addresses.length > 0 ? Math.min(...addresses) : -1 };
  });
}
