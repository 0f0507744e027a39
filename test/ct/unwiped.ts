/** Builds of a family that wipe nothing, or have another header's fault. They show that the checks can fail. */
import { join } from 'node:path';
import { smallTableBytes } from '../../native/abi/frame.ts';
import type { Family } from '../../native/generator/family.ts';
import type { Kernels } from '../../scripts/lib/addon.ts';
import { type Compiler, compile, type Source, unitsIn, writeGenerated } from '../../scripts/lib/compile.ts';
import { generated as generate } from '../../scripts/lib/generated.ts';
import { fromRoot } from '../../scripts/lib/paths.ts';
import { linkWasm, mergeTextModules, wasmCompiler } from '../../scripts/lib/wasm.ts';
import { PORTABLE } from '../native/backends.ts';
import { checksFolder, withFlags } from '../native/driver.ts';

const HEADER = fromRoot('test', 'ct', 'unwiped.h');

const isEntryPoint = ({ path }: Source): boolean => path.endsWith('_schemes.c');

/** Only the entry points wipe, so the other objects are the release build's. */
async function compileUnwiped(
  compiler: Compiler,
  generated: string,
  units: readonly Source[],
  header = HEADER,
): Promise<string[]> {
  const others = units.filter((unit) => !isEntryPoint(unit));
  return [
    ...(await compile(withFlags(compiler, '-include', header), generated, units.filter(isEntryPoint), [header])),
    ...(await compile(compiler, generated, others)),
  ];
}

export async function unwipedKernels(compiler: Compiler, family: Family, header?: string): Promise<Kernels> {
  const target = compiler.target ?? PORTABLE.target;
  const output = await generate(target, [family]);
  const generated = writeGenerated(checksFolder(`${target}-${family.name}`), output.files);
  return { generated, objects: await compileUnwiped(compiler, generated, unitsIn(generated, output), header) };
}

export async function unwipedModule(family: Family): Promise<string> {
  const output = await generate('wasm', [family]);
  const generated = writeGenerated(checksFolder(`wasm-${family.name}`), output.files);
  const defined = [`-DFAMILY_CALL=${family.name}_call`, `-DSMALL_TABLE_BYTES=${smallTableBytes(family)}`];
  const entry = await compile(wasmCompiler(...defined), generated, [{ path: fromRoot('wasm', 'module.c') }]);
  const path = join(checksFolder(), `unwiped-${family.name}.wasm`);
  await linkWasm([...entry, ...(await compileUnwiped(wasmCompiler(), generated, unitsIn(generated, output)))], path);
  await mergeTextModules(path, generated, output);
  return path;
}
