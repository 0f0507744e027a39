/** The residue check on the shipped wasm, and its controls. */
import { describe, expect, test } from 'vitest';
import { wasmModulesOf } from '../../native/generator/families.ts';
import { type Backend, PORTABLE, WASM } from '../native/backends.ts';
import { RELEASE } from '../native/builds.ts';
import { briefCasesFor, isIn, secretCasesIn } from '../native/case-lists.ts';
import { type Case, isSecret, labelOf } from '../native/cases.ts';
import { CHECKED, UNWIPED } from '../native/scope.ts';
import { slotsOf } from '../native/slots.ts';
import { modulePath } from '../native/wasm.ts';
import { driverOf, nativeResidue, wasmResidue } from './residue.ts';
import { unwipedKernels, unwipedModule } from './unwiped.ts';

test('control: a list of no cases fails', () => {
  expect(() => wasmResidue(modulePath(CHECKED[0]), [])).toThrow('no cases');
});

test.for(CHECKED.flatMap(wasmModulesOf))('residue, wasm module $module', (module) => {
  const leftBehind = wasmResidue(modulePath(module), secretCasesIn(module)).filter(({ address }) => address >= 0);
  expect(leftBehind.map(({ shape, address }) => `${labelOf(shape)}: from address ${address}`)).toEqual([]);
});

describe.each(UNWIPED)('residue differs when nothing is wiped, on $name', (family) => {
  const casesOn = (backend: Backend): Case[] => briefCasesFor(slotsOf(family)[0], backend).filter(isSecret);

  test('natively', async () => {
    const driver = await driverOf('unwiped', family, await unwipedKernels(RELEASE.clang, family));
    const left = await nativeResidue([driver], PORTABLE, casesOn(PORTABLE));
    expect(left.flatMap(({ areas }) => areas)).toEqual(
      expect.arrayContaining(['stack', 'scratch', 'request', 'registers']),
    );
  });

  test('in wasm', async () => {
    const left = wasmResidue(
      await unwipedModule(family),
      casesOn(WASM).filter((shape) => isIn(family, shape)),
    );
    expect(left.filter(({ address }) => address < 0).map(({ shape }) => labelOf(shape))).toEqual([]);
  });
});
