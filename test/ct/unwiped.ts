/** Builds of the kernels that wipe nothing. They show that the wiping checks can fail, and how deep the stack goes. */
import { join } from 'node:path';
import { type Family, families } from '../../native/generator/curves.ts';
import { generate } from '../../native/generator/generate.ts';
import type { Kernels } from '../../scripts/lib/addon.ts';
import { type Compiler, compile, type Source, unitsIn, writeGenerated } from '../../scripts/lib/compile.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { linkWasm, wasmCompiler } from '../../scripts/lib/wasm.ts';
import { PORTABLE } from '../native/backends.ts';
import { checksFolder, withFlags } from '../native/driver.ts';

const HEADER = fromRoot('test', 'ct', 'unwiped.h');

const isEntryPoint = ({ path }: Source): boolean => path.endsWith('_schemes.c');

/** Only the entry points wipe, so the other objects are the release build's. */
async function compileUnwiped(compiler: Compiler, generated: string, units: readonly Source[]): Promise<string[]> {
  const others = units.filter((unit) => !isEntryPoint(unit));
  return [
    ...(await compile(withFlags(compiler, '-include', HEADER), generated, units.filter(isEntryPoint), [HEADER])),
    ...(await compile(compiler, generated, others)),
  ];
}

export async function unwipedKernels(compiler: Compiler, { generated }: Kernels): Promise<Kernels> {
  const units = unitsIn(generated, generate(PORTABLE.target, families));
  return { generated, objects: await compileUnwiped(compiler, generated, units) };
}

export async function unwipedModule(family: Family): Promise<string> {
  const output = generate('wasm', [family]);
  const generated = writeGenerated(checksFolder(`wasm-${family.name}`), output.files);
  const units = [{ path: fromRoot('wasm', 'module.c') }, ...unitsIn(generated, output)];
  const path = join(checksFolder(), `unwiped-${family.name}.wasm`);
  await linkWasm(await compileUnwiped(wasmCompiler(`-DFAMILY_CALL=${family.name}_call`), generated, units), path);
  return path;
}
