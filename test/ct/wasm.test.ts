/** The shipped wasm modules have no branch, address, `select` or division that depends on a secret. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { familyOf, wasmModulesOf } from '../../native/generator/families.ts';
import type { Family } from '../../native/generator/family.ts';
import { generate } from '../../native/generator/generate.ts';
import { compile, writeGenerated } from '../../scripts/lib/compile.ts';
import { generated as generatedFor } from '../../scripts/lib/generated.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { linkWasm, textModulesIn, wasmCompiler } from '../../scripts/lib/wasm.ts';
import { WASM } from '../native/backends.ts';
import { secretCasesIn } from '../native/case-lists.ts';
import { labelOf, requestOf } from '../native/cases.ts';
import { checksFolder, linkDriver } from '../native/driver.ts';
import { TRANSLATED } from '../native/scope.ts';
import { instantiate, modulePath } from '../native/wasm.ts';
import { DIVISION_LEAKS, FLOW_LEAKS, plantedSubject, SELECT_LEAKS } from './planted.ts';
import { expectNoLeak, reportedLeaks, underValgrind, VALGRIND } from './taint.ts';
import { translate } from './translate.ts';

/** With no families, this is only the ABI's constants. */
const generated = writeGenerated(checksFolder('generated'), generate('wasm', []).files);

async function provedIn(family: Family): Promise<string[]> {
  const output = await generatedFor('wasm', [family]);
  return textModulesIn(output).map((name) => output.files.get(name));
}

async function commandFor(name: string, wasm: string, proved?: string[]): Promise<string[]> {
  const checker = { ...VALGRIND, linkFlags: ['-lm'] };
  return underValgrind(
    await linkDriver(`valgrind wasm ${name}`, checker, await translate(name, wasm, generated, proved)),
  );
}

describe.skipIf(process.arch !== 'x64')('valgrind, wasm through wasm2c (x64 only)', () => {
  test('reports planted leaks', async () => {
    const compiler = wasmCompiler('-DFAMILY_CALL=planted_call');
    const entry = await compile(compiler, generated, [{ path: fromRoot('wasm', 'module.c') }]);
    const wasm = join(checksFolder(), 'planted.wasm');
    await linkWasm([...entry, ...(await plantedSubject(compiler, generated)).objects], wasm);
    const leaks = [...FLOW_LEAKS, ...DIVISION_LEAKS, ...SELECT_LEAKS];
    expect(await reportedLeaks(await commandFor('planted', wasm), WASM, leaks)).toEqual(leaks);
  });

  test('control: refuses floating point that was not proved, or that differs by one instruction', async () => {
    const family = familyOf('x25519');
    const [proved] = await provedIn(family);
    for (const others of [[], [proved.replace('f64x2.sub', 'f64x2.add')]])
      await expect(translate('unproved', modulePath(family), generated, others)).rejects.toThrow(
        'not what the generator proved',
      );
  });

  test.concurrent.for(TRANSLATED.flatMap(wasmModulesOf))('$module', async (family) => {
    const command = await commandFor(family.module, modulePath(family), await provedIn(family));
    const cases = secretCasesIn(family);
    const answers = await expectNoLeak(command, WASM, cases);
    // The translation is faithful: it gives the answers that the module gives in Node.
    const instance = instantiate(modulePath(family));
    for (const [i, { response }] of answers.entries()) {
      instance.call(requestOf(cases[i]));
      expect(response.equals(instance.response.subarray(0, response.length)), labelOf(cases[i])).toBe(true);
    }
  });
});
